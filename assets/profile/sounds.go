package profile

import (
	"cmp"
	"fmt"
	"strings"
)

// ambient makes an ambient_sound of the file that a key names. For players who
// lack that, it picks the loop of ours that the name is most like, if any is.
func ambient(key string) edit {
	return func(e *entity) {
		file := e.get(key)
		if file == "" {
			e.set("classname", "info_null")
			return
		}
		rule{is("ambient_sound"), drop(key, "radius"), set("file", file), set("sound", loopLike(strings.ToLower(file)))}.apply(e)
	}
}

func loopLike(file string) string {
	for _, like := range [...][2]string{
		{"fire", "fire flame torch burn"}, {"drip", "drip"}, {"water", "water river bubbl lava slime rain"},
		{"wind", "wind storm"}, {"motor", "motor mach fan engine pump gear"}, {"hum", "hum comp buzz elec drone amb"},
	} {
		for word := range strings.FieldsSeq(like[1]) {
			if strings.Contains(file, word) {
				return like[0]
			}
		}
	}
	return "none"
}

// everywhere is for a sound that distance does not weaken.
func everywhere(e *entity) { e.set("radius", "-1") }

func quakeAmbience(t table) {
	for class, sound := range map[string][2]string{
		"comp_hum": {"comp1", "hum"}, "drone": {"drone6", "hum"}, "flouro_buzz": {"buzz1", "hum"}, "light_buzz": {"fl_hum1", "hum"},
		"drip": {"drip1", "drip"}, "suck_wind": {"suck1", "wind"}, "thunder": {"thunder1", "wind"},
		"swamp1": {"swamp1", "water"}, "swamp2": {"swamp2", "water"},
	} {
		t.add("ambient_"+class, is("ambient_sound"), set("file", "ambience/"+sound[0]+".wav"), set("sound", sound[1]), set("radius", "500"))
	}
	t.add("ambient_general ambient_generalpurpose ambient_custom_loop", ambient("noise"), usually("volume", ""))
}

// discTrack names the file that stands for the CD track in a worldspawn's key sounds.
func discTrack(e *entity) {
	if track := e.number("sounds"); track > 1 && track < 256 && e.get("music") == "" {
		e.set("music", fmt.Sprintf("music/track%02d", int(track)))
	}
}

// quake3Music keeps the second of two files, which is the one that repeats.
func quake3Music(e *entity) {
	if files := strings.Fields(e.get("music")); len(files) == 2 {
		e.set("music", files[1])
	}
}

// goldSrcSpeaker reads an ambient_generic, whose health is its volume out of ten.
func goldSrcSpeaker(e *entity) {
	e.setNumbers("volume", e.number("health")/10)
	rule{
		ambient("message"), set("radius", "800"), ifBit(8, set("radius", "1250")), ifBit(2, set("radius", "500")), ifBit(1, everywhere),
		unlessBit(32, bit(16, "start_off")), ifBit(32, playsOnce, drop("wait", "random")),
	}.apply(e)
}

// playsOnce makes a target_speaker of what ambient has made.
func playsOnce(e *entity) { ifHas("file", is("target_speaker"), drop("sound"))(e) }

// quake2Speaker reads a target_speaker, whose volume and attenuation count only if it is no loop.
func quake2Speaker(e *entity) {
	ambient("noise")(e)
	if e.flags&3 != 0 {
		rule{drop("volume"), set("radius", "640"), bit(2, "start_off")}.apply(e)
		return
	}
	rule{playsOnce, usually("volume", ""), drop("wait", "random")}.apply(e)
	e.set("radius", cmp.Or(map[float64]string{-1: "-1", 2: "1080", 3: "410"}[e.number("attenuation")], "2080"))
}

// quake3Speaker reads a target_speaker. One that is no loop plays by itself if it has both a wait and a random.
func quake3Speaker(e *entity) {
	rule{
		ambient("noise"), drop("volume"), ifBit(4, everywhere), bit(2, "start_off"),
		unlessBit(3, playsOnce, bit(8, "private"), when(func(e *entity) bool { return e.number("random") == 0 }, drop("wait"))),
	}.apply(e)
}
