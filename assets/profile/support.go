package profile

import "strings"

// Support is how much is left of an entity's meaning after translation.
type Support uint8

// The degrees of Support.
const (
	Works Support = iota
	// Approximated is for one that something of ours stands in for.
	Approximated
	// Ignored is for one that is accepted, and does nothing.
	Ignored
)

// Support returns the class that an entity becomes, and how well that serves. get
// looks up its keys. Whether the game has such a class is the caller's to tell.
func (t *Translator) Support(get func(key string) string) (class string, s Support) {
	e := t.translate(get)
	theirs, ours := (&entity{original: get}).class(), e.get("classname")
	_, listed := t.classes[theirs]
	switch {
	case !listed:
	case ours == "info_null" && theirs != ours && !compiledIn(theirs):
		return ours, Ignored
	case e.rough, ours != theirs && (strings.HasPrefix(theirs, "weapon_") || strings.HasPrefix(theirs, "ammo_")):
		return ours, Approximated
	}
	return ours, Works
}

// compiledIn reports whether a class has done all its work by the time that the map is compiled.
func compiledIn(class string) bool {
	switch class {
	case "light", "lightjunior", "func_group", "func_detail", "info_texlights", "info_compile_parameters", "_skybox", "_decal":
		return true
	}
	return false
}

// rough marks a translation as Approximated.
func rough(e *entity) { e.rough = true }
