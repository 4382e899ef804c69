package profile

import "strings"

// quake2Classes starts from Quake's, since Quake levels are often built in this format.
func quake2Classes() table {
	t := quakeClasses()
	t.ignore("info_player_intermission target_earthquake target_splash " +
		"target_temp_entity target_lightramp target_string " +
		"target_character func_clock misc_banner misc_deadsoldier misc_insane " +
		"misc_gib_head misc_gib_arm misc_gib_leg misc_satellite_dish misc_strogg_ship misc_viper misc_bigviper " +
		"misc_blackhole light_mine1 light_mine2")
	t.add("point_combat", is("path_corner"))
	t.add("path_corner", bit(1, "teleport"))
	t.ignore("misc_ctf_banner misc_ctf_small_banner misc_model")
	quake2Movers(t)
	quake2Triggers(t)
	quake2Items(t)
	t.also("func_conveyor func_object point_combat item_adrenaline item_ancient_head item_power_screen item_power_shield "+
		"item_silencer item_bandolier item_pack item_breather", rough)
	flags := rule{bit(1, "ambush"), bit(2, "trigger_spawn"), rename("deathtarget", "death_target")}.apply
	t.monsters("gunner", "monster_soldier_light=20 monster_soldier=30 monster_soldier_ss=40 monster_infantry=100 monster_medic=300", flags)
	t.monsters("melee", "monster_berserk=240", flags)
	t.monsters("hound", "monster_mutant=300 monster_parasite=175 monster_flipper=50", flags)
	t.monsters("grenadier", "monster_gunner=175", flags)
	t.monsters("warden", "monster_brain=300", flags, on("compact"))
	t.monsters("heavy", "monster_chick=175", flags)
	t.monsters("brute", "monster_gladiator=400 monster_tank=750 monster_tank_commander=1000", flags)
	t.monsters("colossus", "monster_supertank=1500 monster_jorg=3000", flags)
	t.monsters("wasp", "monster_flyer=50 monster_floater=200 monster_hover=240", flags)
	t.monsters("flyer", "monster_boss2=2000", flags)
	return t
}

func quake2Movers(t table) {
	door := rule{
		usually("speed", "100"), usually("wait", "3"), usually("dmg", "2"), on("dont_link"),
		bit(1, "start_open"), bit(4, "crusher"), bit(8, "no_monsters"), bit(32, "toggle"),
		when(func(e *entity) bool { return e.number("sounds") == 1 }, on("silent")),
	}.apply
	t.add("func_door", door, usually("lip", "8"), on("hurries"))
	t.add("func_door_rotating", door, usually("distance", "90"), drop("angle", "angles"), bit(2, "reverse"), axis(64, 128))
	t.add("func_door_secret", usually("wait", "5"), usually("dmg", "2"), set("speed", "50"),
		bit(1, "always_shoot"), bit(2, "first_left"), bit(4, "first_down"))
	t.add("func_water", usually("speed", "25"), usually("wait", "-1"), usually("lip", "0"), bit(1, "start_open"),
		when(func(e *entity) bool { return e.number("wait") < 0 }, on("toggle")))
	t.add("func_button", usually("speed", "40"), usually("wait", "3"), usually("lip", "4"),
		when(func(e *entity) bool { return e.get("targetname") != "" }, on("no_touch")))
	t.add("func_plat", usually("speed", "200"), usually("lip", "8"), usually("dmg", "2"), bit(1, "low_trigger"))
	t.add("func_train", usually("speed", "100"), usually("dmg", "100"), bit(1, "start_on"), bit(2, "toggle"), ifBit(4, set("dmg", "0")))
	t.add("func_rotating", usually("speed", "100"), usually("dmg", "2"),
		bit(1, "start_on"), bit(2, "reverse"), axis(4, 8), bit(16, "touch_pain"), bit(32, "stop"))
	t.add("func_wall", ifBit(7, on("toggle"), unlessBit(4, on("start_off"))), drop("angle"))
	t.add("func_conveyor", is("func_wall"))
	t.add("func_object", is("func_wall"), bit(1, "start_off"))
	t.add("func_explosive", is("func_breakable"), usually("health", "100"), bit(1, "trigger_spawn"),
		unlessBit(1, when(func(e *entity) bool { return e.get("targetname") != "" }, on("trigger_only"))))
	t.add("func_areaportal")
	t.add("func_killbox", is("trigger_hurt"), on("on_use"), set("dmg", "100000"), on("no_protection"))
	t.add("misc_explobox", usually("health", "10"), usually("dmg", "150"))
}

func quake2Triggers(t table) {
	t.add("trigger_multiple", usually("wait", "0.2"), bit(1, "monsters"), bit(2, "not_players"), bit(4, "start_off"))
	t.add("trigger_once", ifBit(5, on("start_off")), bit(2, "not_players"))
	t.add("trigger_always", usually("delay", "0.2"))
	t.add("trigger_key", func(e *entity) { e.set("key", quake2Key(e.get("item"))) })
	t.add("trigger_hurt", usually("dmg", "5"), set("wait", "0.1"), ifBit(16, set("wait", "1")),
		bit(1, "start_off"), bit(8, "no_protection"))
	t.add("trigger_gravity")
	t.add("func_timer", usually("wait", "1"), bit(1, "start_on"))
	t.add("misc_teleporter")
	t.add("misc_teleporter_dest", is("info_teleport_destination"), nudge(0, 0, 10))
	t.add("target_changelevel", quake2MapName)
	t.add("target_secret", on("not_deathmatch"))
	t.add("target_spawner", is("monstermaker"), rename("target", "makes"), on("single"), drop("count"))
	t.add("target_laser", quakeLaser, ifBit(64, set("width", "16")), ifBit(32, set("colour", "255 140 30")), ifBit(16, set("colour", "255 230 60")),
		ifBit(8, set("colour", "70 110 255")), ifBit(4, set("colour", "60 255 60")), ifBit(2, set("colour", "255 40 30")))
	t.add("target_goal", is("trigger_relay"), on("once"), on("not_deathmatch"))
	t.add("target_help", rough, is("trigger_relay"), on("not_deathmatch"))
	t.add("trigger_elevator")
	t.add("target_crosslevel_trigger target_crosslevel_target", func(e *entity) { e.setNumbers("bits", float64(e.flags&0xff)) })
	t.add("trigger_push", usually("speed", "1000"), scaled("speed", "speed", 10), bit(1, "once"), drop("target"))
	t.add("target_explosion")
	t.add("target_blaster", is("trap_spikeshooter"), usually("dmg", "15"), usually("speed", "1000"))
	t.add("target_speaker", quake2Speaker)
}

// quake2MapName takes the map and the entrance out of the likes of "end.cin+*base2$start".
func quake2MapName(e *entity) {
	name := e.get("map")
	name, entrance, _ := strings.Cut(name[strings.LastIndex(name, "+")+1:], "$")
	e.set("entrance", entrance)
	if !strings.Contains(e.get("map"), "*") { // which starts a new unit
		e.set("same_unit", "1")
	}
	e.set("map", strings.TrimPrefix(name, "*"))
}

// quake2Key shares the game's many keys between our two.
func quake2Key(item string) string {
	switch item {
	case "key_blue_key", "key_data_cd", "key_pass", "key_power_cube":
		return "silver"
	}
	return "gold"
}

func quake2Items(t table) {
	item := func(classes string, edits ...edit) {
		t.add(classes, rule(edits).apply, bit(1, "trigger_spawn"))
	}
	t.add("item_health", set("amount", "10"))
	item("item_health_small", set("amount", "2"))
	item("item_health_large", is("item_health"))
	item("item_health_mega")
	item("item_adrenaline item_ancient_head", is("item_health"), set("amount", "100"))
	item("item_armor_shard", armour("2", "200"))
	item("item_armor_jacket", armour("25", "50"))
	item("item_armor_combat item_power_screen", armour("50", "100"))
	item("item_armor_body item_power_shield", armour("100", "200"))
	item("item_quad item_invulnerability")
	item("item_enviro item_breather", is("item_suit"))
	item("item_silencer", is("item_token"))
	item("ammo_shells", is("item_shells"))
	item("ammo_bullets ammo_cells item_bandolier item_pack", is("item_bullets"))
	item("ammo_slugs", is("item_cartridges"))
	item("ammo_rockets ammo_grenades", is("item_rockets"))
	item("weapon_shotgun weapon_supershotgun", is("weapon_shotgun"))
	item("weapon_machinegun weapon_chaingun weapon_hyperblaster", is("weapon_rifle"))
	item("weapon_railgun", is("weapon_marksman"))
	item("weapon_grenadelauncher")
	item("weapon_rocketlauncher weapon_bfg", is("weapon_rocketlauncher"))
	for key := range strings.FieldsSeq("key_blue_key key_red_key key_data_cd key_data_spinner key_pass key_power_cube " +
		"key_pyramid key_commander_head key_airstrike_target") {
		item(key, rough, is("item_key_"+quake2Key(key)))
	}
}

// numberedTeams adds the starts and flags that capture the flag has in Quake, Quake II and Nexuiz.
func numberedTeams(t table) {
	for class, team := range map[string]string{"team1": "red", "team2": "blue"} {
		t.add("info_player_"+class, is("info_player_deathmatch"), set("base", team))
		t.add("item_flag_"+class, flagOf(team))
	}
}
