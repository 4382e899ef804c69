package model

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/assettest"
	"footfall/assets/assettest/puppet"
)

// roles lists the roles that have a clip of the model's own, and those clips.
func roles(m *Model) string {
	var list []string
	for role := range anim.Roles {
		if i, ok := m.Rig.ClipFor(role); ok {
			list = append(list, role.String()+"="+m.Rig.Clips()[i].Name)
		}
	}
	return strings.Join(list, " ")
}

func puppetFiles(d puppet.Design, settings string, clips ...puppet.Clip) fstest.MapFS {
	files := fstest.MapFS{"a.glb": {Data: puppet.New(d).File(clips...)}}
	if settings != "" {
		files["a.footfall.json"] = &fstest.MapFile{Data: []byte(`{"version":1,` + settings + `}`)}
	}
	return files
}

func TestClipFilesAreFoundAndTravel(t *testing.T) {
	p := puppet.New(puppet.Plain())
	files := puppetFiles(p.Design, `"clips":["moves\\Stroll.glb"]`, puppet.Gait("Walk", 1, 0), puppet.Idle("Idle"))
	for name, data := range map[string][]byte{
		"moves/Stroll.glb":         p.ClipFile(puppet.Gait("mixamo.com", 1.2, 0)),
		"Animations/Breathe.GLB":   p.ClipFile(puppet.Idle("Take 001")),
		"Animations/Hurry.glb":     puppet.New(puppet.Random(2)).ClipFile(puppet.Gait("mixamo.com", 3.5, 0)),
		"Animations/._Hurry.glb":   []byte("macOS"),
		"Animations/cut.glb":       []byte("glTF"),
		"Animations/Jump.fbx":      []byte("Kaydara FBX"),
		"Animations/passwords.txt": []byte("not a clip"),
	} {
		files[name] = &fstest.MapFile{Data: data}
	}
	m := mustLoad(t, files, "a.glb")
	if got := roles(m); got != "idle=Idle walk=Stroll run=Hurry" {
		t.Errorf("roles are %s", got)
	}
	if all := strings.Join(m.Warnings, "\n"); len(m.Warnings) != 2 || !strings.Contains(all, "cut.glb") || !strings.Contains(all, "FBX") {
		t.Errorf("warnings are %q", m.Warnings)
	}
	sent := fstest.MapFS{}
	for _, name := range m.Files {
		sent[name] = &fstest.MapFile{Data: m.Content(name)}
	}
	guest := mustLoad(t, sent, "a.glb")
	var want, got anim.Pose
	m.Rig.Pose(anim.State{Speed: 3, Phase: 0.4}, &want)
	guest.Rig.Pose(anim.State{Speed: 3, Phase: 0.4}, &got)
	if len(sent) != 6 || guest.Hash != m.Hash || !slices.Equal(got.Skin(), want.Skin()) {
		t.Errorf("from %q a guest gets another character: %s", m.Files, roles(guest))
	}
	sent["animations/Hurry2.glb"] = sent["animations/Hurry.glb"]
	delete(sent, "animations/Hurry.glb")
	if mustLoad(t, sent, "a.glb").Hash == m.Hash {
		t.Error("a clip file's name, which may choose its role, is not in the hash")
	}
}

func TestAClipFileIsAddedToACharacter(t *testing.T) {
	p, folder := puppet.New(puppet.Plain()), t.TempDir()
	m := mustLoad(t, puppetFiles(p.Design, `"height":1.5`, puppet.Gait("Walk", 1, 0)), "a.glb")
	for name, c := range map[string]struct {
		clip     puppet.Clip
		want     string
		warnings int
	}{"Strut.glb": {puppet.Gait("", 1.3, 0), "walk=Strut", 0}, "Hello.glb": {puppet.Wave(""), "walk=Walk", 1}} {
		file := filepath.Join(folder, name)
		if err := os.WriteFile(file, p.ClipFile(c.clip), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := LoadFile(file); !errors.Is(err, ErrOnlyClips) {
			t.Errorf("alone, it gives %v", err)
		}
		with, err := m.WithClips(file)
		if err != nil {
			t.Fatal(err)
		}
		if roles(with) != c.want || len(with.Warnings) != c.warnings || mgl32.Abs(with.Rig.Scale()/m.Rig.Scale()-1) > 0.01 {
			t.Errorf("%s gives %s at scale %g, and %q", name, roles(with), with.Rig.Scale(), with.Warnings)
		}
	}
}

func TestBadSettingsForClipsAndMeshesAreNamed(t *testing.T) {
	for settings, want := range map[string]string{
		`"clips":["gone.glb"]`: "gone.glb", `"clips":["../up.glb"]`: "folder or below", `"clips":["a.footfall.json"]`: "not a .glb",
		`"clips":["a.glb"]`: "no clips", `"clips":"walk.glb"`: "cannot be a JSON string", `"hide":["Hat"]`: `no mesh "Hat"`,
		`"hide":["body"]`: "every mesh", `"grip":{"offset":[5,0,0]}`: "within a metre",
	} {
		if _, err := Load(FS(puppetFiles(puppet.Plain(), settings)), "a.glb"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", settings, err)
		}
	}
}

func TestAModelShowsOneGun(t *testing.T) {
	const gun = 44 // triangles
	bare := mustLoad(t, puppetFiles(puppet.Plain(), ""), "a.glb")
	for _, c := range []struct {
		holds    []string
		settings string
		shown    int
		armed    bool
	}{
		{[]string{"Pistol"}, "", 1, true},
		{[]string{"Pistol"}, `"hide":["pistol"]`, 0, false},
		{[]string{"Pistol"}, `"armed":false`, 1, false},
		{[]string{"Mug"}, "", 1, false},
		{[]string{"1H_Crossbow", "Knife", "Mug"}, "", 0, false},
		{[]string{"1H_Crossbow", "Knife", "Mug"}, `"hide":["Knife"]`, 2, true},
	} {
		d := puppet.Plain()
		d.Holds = c.holds
		m := mustLoad(t, puppetFiles(d, c.settings), "a.glb")
		if extra := m.Levels[0].Triangles - bare.Levels[0].Triangles; extra != gun*c.shown || m.Rig.Armed() != c.armed {
			t.Errorf("%q with %s has %d more triangles, and Armed is %v", c.holds, c.settings, extra, m.Rig.Armed())
		}
	}
}

func TestSettingsMoveTheGripAndStopBorrowing(t *testing.T) {
	hand := func(settings string) (*Model, anim.Matrix) {
		m := mustLoad(t, puppetFiles(puppet.Plain(), settings), "a.glb")
		var p anim.Pose
		m.Rig.Pose(anim.State{Stance: 1}, &p)
		return m, p.Hand()
	}
	_, usual := hand("")
	_, moved := hand(`"grip":{"offset":[0.1,0,-0.05],"angles":[0,90,0]}`)
	by, muzzle := moved.Point(mgl32.Vec3{}).Sub(usual.Point(mgl32.Vec3{})), moved.Vector(mgl32.Vec3{1, 0, 0})
	if by.Sub(mgl32.Vec3{0.1, 0, -0.05}).Len() > 1e-3 || muzzle[1] < 0.999 {
		t.Errorf("the grip moved by %v, and points along %v", by, muzzle)
	}
	if m, _ := hand(`"borrow":false`); m.Rig.Borrows(anim.RoleWalk) {
		t.Error("it still borrows")
	}
}

func TestTheCorpusCharactersGetTheirRoles(t *testing.T) {
	root := assettest.Corpus(t, "characters")
	read := func(name string) *fstest.MapFile {
		data, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		return &fstest.MapFile{Data: data}
	}
	const withClips = "idle=Breathing Idle walk=Walking run=Running sprint=Fast Run fall=Falling Idle"
	for name, want := range map[string]string{
		"unanimated/ual_no_clips.glb": withClips, "unanimated/quaternius_swat.glb": withClips, "unanimated/godette.vrm": withClips,
		"packed/robot_gltfpack_cc.glb": "idle=Idle walk=Walking run=Running sprint=Fast Run fall=Falling Idle jump=Jump fire=Punch death=Death",
		"animated/boxman.glb":          "idle=idle walk=Walking run=run sprint=sprint fall=falling",
	} {
		files := fstest.MapFS{"a.glb": read(name)}
		for _, clip := range []string{"Breathing Idle", "Dancing", "Falling Idle", "Fast Run", "Running", "Walking"} {
			files["animations/"+clip+".glb"] = read("clips/" + clip + ".glb")
		}
		if m := mustLoad(t, files, "a.glb"); roles(m) != want || len(m.Warnings) > 0 || !m.Rig.Blends() {
			t.Errorf("%s: %s, %q", name, roles(m), m.Warnings)
		}
	}
	gunner := mustLoad(t, fstest.MapFS{"a.glb": read("animated/quaternius_gunner.glb")}, "a.glb")
	if got := strings.ReplaceAll(roles(gunner), "CharacterArmature|", ""); !strings.HasPrefix(got, "idle=Idle walk=Walk run=Run fall") ||
		!gunner.Rig.Armed() || !gunner.Rig.Blends() || len(gunner.Warnings) > 0 {
		t.Errorf("the gunner: %s, %q", got, gunner.Warnings)
	}
}

func TestAPackWithoutNamesGivesThePlainClips(t *testing.T) {
	d := onDisk(assettest.Corpus(t, "models/humanoids/quaternius_ual/quaternius_ual.gltf"), nil)
	s, err := newFolder(d, d.name).readScene()
	if err != nil {
		t.Fatal(err)
	}
	var names, got []string
	for i := range s.Figure.Clips {
		names, s.Figure.Clips[i].Name = append(names, s.Figure.Clips[i].Name), "mixamo.com"
	}
	rig, err := anim.NewRig(&s.Figure, anim.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	for role := range anim.Roles {
		if i, ok := rig.ClipFor(role); ok {
			got = append(got, names[i])
		}
	}
	const want = "Idle_Loop Walk_Loop Jog_Fwd_Loop Sprint_Loop Jump_Loop Crouch_Idle_Loop Crouch_Fwd_Loop Pistol_Aim_Neutral Death01"
	if strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

func FuzzClipFile(f *testing.F) {
	d := puppet.Plain()
	d.Fingers, d.Naming = 0, puppet.VRM1
	files := puppetFiles(d, "")
	d.Naming, d.Axes = puppet.VRM0, 3
	f.Add(puppet.New(d).ClipFile(puppet.Gait("", 1.2, 90)))
	f.Fuzz(func(t *testing.T, data []byte) {
		files["animations/b.glb"] = &fstest.MapFile{Data: data}
		if m, err := Load(FS(files), "a.glb"); err == nil {
			checkSound(t, m)
		}
	})
}
