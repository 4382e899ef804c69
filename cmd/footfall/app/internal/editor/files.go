// Package editor sets TrenchBroom up for the game.
package editor

import (
	"bytes"
	_ "embed" // for gameConfig
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"path/filepath"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"footfall/assets/builtin"
	"footfall/net/sim"
)

//go:embed GameConfig.cfg
var gameConfig []byte

// Files returns a game configuration, by name within its folder. Its profiles run
// the program at a path.
func Files(program string, classes []sim.Class) (map[string][]byte, error) {
	program = filepath.ToSlash(program)
	files := map[string][]byte{
		"GameConfig.cfg":          gameConfig,
		"Footfall.fgd":            definitions(classes),
		"CompilationProfiles.cfg": profileFile(compileAndRun(program)),
		"GameEngineProfiles.cfg": profileFile(engineProfile{Name: "Play, and reload on save", Path: program,
			Parameters: `--game "${GAME_DIR_PATH}" +map "${MAP_BASE_NAME}.map"`}),
		"Icon.png": label("Ff", color.RGBA{214, 110, 50, 255}, 32),
	}
	// TrenchBroom adds a configuration's assets folder to whichever game is open.
	for name, colour := range toolTextures() {
		files["assets/textures/"+name+".png"] = label(name, colour, 96)
	}
	textures, err := fs.Glob(builtin.FS(), "textures/*.png")
	for _, name := range textures {
		if files["assets/"+name], err = fs.ReadFile(builtin.FS(), name); err != nil {
			break
		}
	}
	return files, err
}

type compileProfile struct {
	Name    string `json:"name"`
	WorkDir string `json:"workdir"`
	Tasks   []task `json:"tasks"`
}

type task struct {
	Type       string `json:"type"`
	Target     string `json:"target,omitempty"`
	Tool       string `json:"tool,omitempty"`
	Parameters string `json:"parameters,omitempty"`
	MustWork   bool   `json:"treatNonZeroResultCodeAsError,omitempty"`
}

type engineProfile struct {
	Name       string `json:"name"`
	Path       string `json:"path"`
	Parameters string `json:"parameters"`
}

// compileAndRun works on an export, which holds the changes that are not saved yet.
// Nothing is quoted, since some versions of TrenchBroom pass quotes on to the tool.
func compileAndRun(program string) compileProfile {
	const export, compiled = "${MAP_BASE_NAME}-compile.map", "${MAP_BASE_NAME}.bsp"
	return compileProfile{Name: "Compile and run", WorkDir: "${MAP_DIR_PATH}", Tasks: []task{
		{Type: "export", Target: "${WORK_DIR_PATH}/" + export},
		{Type: "tool", Tool: program, Parameters: "compile " + export + " " + compiled, MustWork: true},
		{Type: "delete", Target: "${WORK_DIR_PATH}/" + export},
		{Type: "tool", Tool: program, Parameters: "+map " + compiled},
	}}
}

func profileFile[T compileProfile | engineProfile](profile T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // TrenchBroom does not read \u escapes
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(struct { // nothing here can fail to encode
		Version  int `json:"version"`
		Profiles []T `json:"profiles"`
	}{1, []T{profile}})
	return out.Bytes()
}

// toolTextures are the names that only the compiler understands, and the game never draws.
func toolTextures() map[string]color.RGBA {
	return map[string]color.RGBA{
		"clip": {150, 40, 40, 255}, "playerclip": {150, 40, 110, 255}, "monsterclip": {100, 40, 150, 255},
		"ladder": {40, 120, 60, 255}, "skip": {90, 90, 90, 255}, "hint": {130, 130, 30, 255},
		"trigger": {190, 110, 20, 255}, "origin": {30, 100, 160, 255},
	}
}

// label returns a PNG of a word on a square.
func label(word string, colour color.RGBA, side int) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect.Inset(1), image.NewUniform(colour), image.Point{}, draw.Src)
	face := basicfont.Face7x13
	pen := font.Drawer{Dst: picture, Src: image.White, Face: face, Dot: fixed.P((side-face.Advance*len(word))/2, side/2+4)}
	pen.DrawString(word)
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // a buffer cannot fail
	return out.Bytes()
}
