package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/textfile"
)

const (
	settingsVersion  = 1
	maxSettingsBytes = 64 << 10
)

// settingsFile is the JSON beside a character that overrides what is found
// automatically. docs/characters.md describes it.
type settingsFile struct {
	Version int                `json:"version"`
	Height  float32            `json:"height,omitzero"`
	Plan    string             `json:"plan,omitzero"`
	Facing  *float32           `json:"facing,omitzero"`
	Roles   map[string]*string `json:"roles,omitzero"`
	Speeds  map[string]float32 `json:"speeds,omitzero"`
	Clips   []string           `json:"clips,omitzero"`
	Borrow  *bool              `json:"borrow,omitzero"`
	// Hide is nil where the file does not have it, and empty to hide nothing.
	Hide  []string `json:"hide,omitzero"`
	Armed *bool    `json:"armed,omitzero"`
	Grip  struct {
		Offset mgl32.Vec3 `json:"offset"`
		Angles mgl32.Vec3 `json:"angles"`
	} `json:"grip,omitzero"`
}

// clipName is what settings may call a clip by. One of the model's own has no file.
type clipName struct {
	name, file string
	seconds    float64
}

func settingsName(model string) string {
	return strings.TrimSuffix(model, path.Ext(model)) + ".footfall.json"
}

func readSettings(f *folder) (settingsFile, error) {
	data, err := f.read(settingsName(f.main))
	if errors.Is(err, fs.ErrNotExist) {
		return settingsFile{}, nil
	}
	if err != nil {
		return settingsFile{}, err
	}
	return decodeSettings(data)
}

func decodeSettings(data []byte) (file settingsFile, err error) {
	if len(data) > maxSettingsBytes {
		return file, fmt.Errorf("larger than the limit of %d kB", maxSettingsBytes>>10)
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return file, err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&file)
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case file.Version > settingsVersion:
		return file, fmt.Errorf("version %d needs a newer Footfall", file.Version)
	case isSyntax:
		return file, fmt.Errorf("line %d is not plain JSON: %w", 1+strings.Count(text[:min(int(syntax.Offset), len(text))], "\n"), err)
	case isMistyped:
		return file, fmt.Errorf("%q cannot be a JSON %.40s", mistyped.Field, mistyped.Value)
	case err != nil && !errors.Is(err, io.EOF):
		return file, err
	case file.Version != settingsVersion:
		return file, fmt.Errorf(`it needs "version": %d`, settingsVersion)
	case file.Height != 0 && (file.Height < 0.25 || file.Height > 8):
		return file, errors.New("height must be from 0.25 to 8 metres")
	case file.Facing != nil && (*file.Facing < -360 || *file.Facing > 360):
		return file, errors.New("facing must be from -360 to 360 degrees")
	case !(file.Grip.Offset.Len() <= 1):
		return file, errors.New("the grip's offset must be within a metre of the palm")
	case !(file.Grip.Angles.Len() <= 720):
		return file, errors.New("the grip's angles must be from -360 to 360 degrees")
	}
	return file, nil
}

// resolve turns names into roles and the indices of clips.
func (file *settingsFile) resolve(clips []clipName) (anim.Settings, error) {
	s := anim.Settings{
		Height: file.Height, Facing: file.Facing, Grip: anim.Grip(file.Grip), Armed: file.Armed,
		Clips: map[anim.Role]int{}, Speeds: map[anim.Role]float32{},
	}
	for _, plan := range []anim.Plan{anim.Biped, anim.Quadruped, anim.Flyer} {
		if strings.EqualFold(strings.TrimSpace(file.Plan), plan.String()) {
			s.Plan = plan
		}
	}
	if file.Plan != "" && s.Plan == 0 {
		return s, fmt.Errorf("%.40q is not a plan: use biped, quadruped or flyer", file.Plan)
	}
	for _, name := range slices.Sorted(maps.Keys(file.Roles)) {
		role, err := roleNamed(name)
		if err != nil {
			return s, err
		}
		if s.Clips[role], err = clipNamed(clips, file.Roles[name]); err != nil {
			return s, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(file.Speeds)) {
		role, err := roleNamed(name)
		if err != nil {
			return s, err
		}
		s.Speeds[role] = file.Speeds[name]
		if s.Speeds[role] <= 0 || s.Speeds[role] > 1e9 {
			return s, fmt.Errorf("the speed of %s must be above 0, in the model's units a second", role)
		}
	}
	return s, nil
}

func roleNamed(name string) (anim.Role, error) {
	var known []string
	for role := range anim.Roles {
		if strings.EqualFold(name, role.String()) {
			return role, nil
		}
		known = append(known, role.String())
	}
	return 0, fmt.Errorf("%.40q is not a role: use %s", name, strings.Join(known, ", "))
}

// clipNamed takes a clip's name, its file's, or # and its index. It returns -1 for null.
func clipNamed(clips []clipName, name *string) (int, error) {
	if name == nil {
		return -1, nil
	}
	if i := slices.IndexFunc(clips, func(c clipName) bool { return c.name == *name }); i >= 0 {
		return i, nil
	}
	if i := slices.IndexFunc(clips, func(c clipName) bool { return strings.EqualFold(c.name, strings.TrimSpace(*name)) }); i >= 0 {
		return i, nil
	}
	longest := -1 // converters leave an empty take beside the real one
	for i, c := range clips {
		named := strings.EqualFold(c.file, *name) || strings.EqualFold(path.Base(c.file), *name)
		if c.file != "" && named && (longest < 0 || c.seconds > clips[longest].seconds) {
			longest = i
		}
	}
	if longest >= 0 {
		return longest, nil
	}
	if digits, ok := strings.CutPrefix(*name, "#"); ok {
		if i, err := strconv.Atoi(digits); err == nil && i >= 0 && i < len(clips) {
			return i, nil
		}
	}
	return 0, fmt.Errorf("there is no clip %.100q: footfall inspect lists them", *name)
}
