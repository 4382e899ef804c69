package model

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"footfall/anim"
	"footfall/assets/assettest"
)

// checkSound fails unless a model is safe to hand to assembly.
func checkSound(t *testing.T, m *Model) {
	t.Helper()
	skin := []anim.Matrix{{0: 1, 5: 1, 10: 1}}
	if m.Rig != nil {
		var p anim.Pose
		m.Rig.Pose(anim.State{Speed: 2, Phase: 0.3, Stance: 0.5, Pitch: 20, Crouch: 0.3, Air: 0.2}, &p)
		skin = p.Skin()
	}
	for n, level := range m.Levels {
		triangles := 0
		for i, mesh := range level.Meshes {
			triangles += len(mesh.Indices) / 3
			if mesh.Material != m.Meshes[i].Material || len(mesh.Indices) > 0 && int(slices.Max(mesh.Indices)) >= len(mesh.Vertices) {
				t.Fatalf("level %d, mesh %d has the wrong material or a stray index", n, i)
			}
			for _, v := range mesh.Vertices {
				at, _ := v.skinned(skin)
				sum := v.Weights[0] + v.Weights[1] + v.Weights[2] + v.Weights[3]
				if !(at.Len() < 1e5 && math.Abs(float64(sum-1)) < 1e-4 && math.Abs(float64(v.Normal.Len()-1)) < 1e-3 && v.UV.Len() < 1e6) {
					t.Fatalf("level %d: %+v goes to %v", n, v, at)
				}
			}
		}
		if triangles != level.Triangles || n > 0 && !(level.Error >= m.Levels[n-1].Error && triangles < m.Levels[n-1].Triangles) {
			t.Fatalf("level %d has %d triangles, says %d, and an error of %g", n, triangles, level.Triangles, level.Error)
		}
	}
}

func TestEveryModelInTheCorpus(t *testing.T) {
	root := assettest.Corpus(t, "models")
	roles := map[string]string{ // idle, walk, run, sprint and fall
		"quaternius_ual":     "Idle_Loop,Walk_Loop,Jog_Fwd_Loop,Sprint_Loop,Jump_Loop",
		"kenney_soldier":     "idle,walk,-,sprint,fall",
		"kenney_rigid":       "idle,walk,-,-,-",
		"gdquest_mannequiny": "idle,-,run,-,-",
		"quaternius_knight":  "HumanArmature|Idle,HumanArmature|Walking,HumanArmature|Run,-,-",
		"RobotExpressive":    "Idle,Walking,Running,-,-", "RobotExpressive_quantized": "Idle,Walking,Running,-,-",
		"CesiumMan": "-,,-,-,-", "Fox": "Survey,Walk,Run,-,-",
	}
	shallow, _ := filepath.Glob(filepath.Join(root, "*", "*.gl*"))
	deep, _ := filepath.Glob(filepath.Join(root, "*", "*", "*.gl*"))
	measured := 0
	for _, path := range append(shallow, deep...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			m, err := LoadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			checkSound(t, m)
			if want, ok := roles[m.Name]; ok {
				checkCharacter(t, m, want)
				measured += checkGaits(t, m, filepath.Join(root, "LOCOMOTION.tsv"))
			}
		})
	}
	if measured < 12 {
		t.Errorf("only %d gaits were compared", measured)
	}
}

func checkCharacter(t *testing.T, m *Model, roles string) {
	var names []string
	for role := anim.RoleIdle; role <= anim.RoleFall; role++ {
		names = append(names, "-")
		if i, ok := m.Rig.ClipFor(role); ok {
			names[len(names)-1] = m.Rig.Clips()[i].Name
		}
	}
	if got := strings.Join(names, ","); got != roles || len(m.Warnings) > 0 || !m.Rig.Blends() {
		t.Errorf("roles %s, warnings %q, blends %v", got, m.Warnings, m.Rig.Blends())
	}
	if want := map[string]float32{"CesiumMan": 90}[m.Name]; m.Rig.Facing() != want {
		t.Errorf("it faces %g", m.Rig.Facing())
	}
	if last := m.Levels[len(m.Levels)-1]; last.Triangles > 160 || last.Error > 0.2 {
		t.Errorf("the last level has %d triangles and is %g m out", last.Triangles, last.Error)
	}
}

// checkGaits compares heights, speeds and phases with the corpus's own, and
// returns how many it found there.
func checkGaits(t *testing.T, m *Model, path string) (compared int) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(strings.NewReader(string(data)))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		cell := func(name string) string { return row[slices.Index(rows[0], name)] }
		number := func(name string) float64 { x, _ := strconv.ParseFloat(cell(name), 64); return x }
		for _, c := range m.Rig.Clips() {
			if cell("model") != m.Name || cell("clip") != c.Name || c.Stride == 0 {
				continue
			}
			compared++
			speed, height := float64(c.Speed/m.Rig.Scale()), float64(anim.Height/m.Rig.Scale())
			speedSlack, phaseSlack := 0.04, 0.03
			if cell("confidence") == "rough" {
				speedSlack, phaseSlack = 0.12, 0.16 // guesses, from legs that hardly touch the floor
			}
			if math.Abs(speed/number("units_per_s")-1) > speedSlack || math.Abs(height/number("standing_height")-1) > 0.03 ||
				math.Abs(math.Remainder(float64(c.Phase)-number("plus_x_foot_forward_phase"), 1)) > phaseSlack {
				t.Errorf("%s: speed %.3g, height %.3g and phase %.2f against %q", c.Name, speed, height, c.Phase, row)
			}
		}
	}
	return compared
}

func TestSampleFile(t *testing.T) {
	path := assettest.Corpus(t, "models/assetgen/Animation_Node_00.gltf")
	rest, err := SampleFile(path, -1, 0)
	if err != nil {
		t.Fatal(err)
	}
	moved, err := SampleFile(path, 0, time.Second)
	if err != nil || moved.Joints[0] == rest.Joints[0] || math.Abs(moved.Joints[0][0]-moved.Centroid[0]) > 1e-6 {
		t.Errorf("a cube about its node gives %v, %v", moved, err)
	}
	if _, err := SampleFile(path, 1, 0); err == nil || !strings.Contains(err.Error(), "no clip 1") {
		t.Errorf("a clip past the end gives %v", err)
	}
}
