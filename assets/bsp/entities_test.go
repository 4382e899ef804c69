package bsp

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

func TestEntityText(t *testing.T) {
	long := strings.Repeat("x", 1<<16)
	for text, value := range map[string]string{
		`{"message" "http://a {b} // c"}`:                       "http://a {b} // c",
		`{"message" "one\ntwo"}`:                                "one\ntwo",
		`{"wad" "c:\new\quake.wad"}`:                            `c:\new\quake.wad`,
		"{\"path\" \"c:\\id1\\\"\r\n\"a\" \"b\"}":               `c:\id1\`,
		`{"message" "say \"hi\" twice"}`:                        `say "hi" twice`,
		`{"message" "say \"hi\""}`:                              `say "hi"`,
		`{"target" "" "classname" "x"}`:                         "",
		`{"a" "` + long + `"}`:                                  long,
		"// note\r{ // more\rangle 45\r}":                       "45",
		"\ufeff// note\r\n{ // more\r\nangle 90\r\n}\x00junk {": "90",
	} {
		entities, err := ParseEntities(text)
		if err != nil || len(entities) != 1 || entities[0][0].Value != value {
			t.Errorf("%.60q gave %.60q, %v", text, entities, err)
		}
	}
}

func TestKeysIgnoreCaseAndNumbersMayHaveExponents(t *testing.T) {
	entities, err := ParseEntities(`{"Origin" "1e2 -2.5E-1 nan" "ClassName" "light"}`)
	if err != nil {
		t.Fatal(err)
	}
	want(t, "class", entities[0].Class(), "light")
	want(t, "origin", vector(entities[0].Get("origin")), mgl32.Vec3{100, -0.25, 0})
}

func TestEntityErrorsNameTheLine(t *testing.T) {
	for text, message := range map[string]string{
		"{\n\"a\" \"b\"\n": "line 3: an entity lacks its closing brace",
		"{\n\"a\" \"b\n}":  "line 2: a quote is never closed",
		"{}\n\nword":       `line 3: expected { but found "word"`,
		"{ \"a\" }":        `line 1: the key "a" has no value`,
	} {
		_, err := ParseEntities(text)
		want(t, "error", fmt.Sprint(err), message)
	}
}

func TestEntitiesComeBackAsWritten(t *testing.T) {
	pair := rapid.Custom(func(t *rapid.T) Pair {
		return Pair{rapid.StringMatching(`[a-l_]{1,8}`).Draw(t, "key"), rapid.StringMatching(`[a-z{}/\\ \n*]{0,12}`).Draw(t, "value")}
	})
	rapid.Check(t, func(t *rapid.T) {
		written, text := Dict(rapid.SliceOfN(pair, 1, 5).Draw(t, "pairs")), "{\n"
		for _, p := range written {
			text += `"` + p.Key + `" "` + p.Value + "\"\n"
		}
		if read, err := ParseEntities(text + "}"); err != nil || !reflect.DeepEqual(read, []Dict{written}) {
			t.Fatalf("read %q, %v", read, err)
		}
	})
}

func FuzzParseEntities(f *testing.F) {
	f.Add(sampleEntities)
	f.Add("// note\n{ \"message\" \"a\\n\\\"b\\\"\" fog \"1 2 3 4 5\" }")
	f.Fuzz(func(t *testing.T, text string) {
		entities, err := ParseEntities(text)
		if err != nil {
			checkOneLine(t, err.Error())
		}
		for _, e := range entities {
			fog := parseFog(e)
			finite(t, "fog and sun", fog.Density, fog.Colour.Len(), parseSun(e).Len())
		}
	})
}

func TestTheFormsOfFog(t *testing.T) {
	grey := mgl32.Vec3{0.3, 0.3, 0.3}
	for _, c := range []struct {
		world Dict
		fog   Fog
	}{
		{Dict{{"fog", "0.5"}}, Fog{0.5 / 64, grey}},
		{Dict{{"_fog", "0.5 .25 .5 1"}}, Fog{0.5 / 64, mgl32.Vec3{0.25, 0.5, 1}}},
		{Dict{{"fog", "0.5 255 0 0 1 0 8192"}}, Fog{0.5 / 64, mgl32.Vec3{1, 0, 0}}},
		{Dict{{"fog_density", "0.5"}, {"fog_colour", "0 1 0"}}, Fog{0.5 / 64, mgl32.Vec3{0, 1, 0}}},
		{Dict{{"fog", "200 1460 0 0 0"}}, Fog{Density: 0.001}},
		{Dict{{"fog", "1 1 1"}}, Fog{}},
		{Dict{{"fog", "thick"}}, Fog{}},
	} {
		if got := parseFog(c.world); !mgl32.FloatEqualThreshold(got.Density, c.fog.Density, 1e-4) || got.Colour != c.fog.Colour {
			t.Errorf("%v gave %v, want %v", c.world, got, c.fog)
		}
	}
}
