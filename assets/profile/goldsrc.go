package profile

// goldSrcClasses starts from Quake's, since Quake levels are often built in this format.
func goldSrcClasses() table {
	t := quakeClasses()
	t.add("info_teleport_destination", nudge(0, 0, 37))
	t.add("info_target", is("info_notnull"))
	t.add("info_player_1_spawn", is("info_player_start"))
	t.add("info_player_2_spawn info_player_3_spawn info_player_4_spawn", is("info_player_coop"))
	t.add("light_spot light_environment", is("light"), bit(1, "start_off"))
	t.add("ambient_generic", ambient("message"), ifBit(32, is("info_null")), bit(16, "start_off"))
	t.add("path_corner", bit(2, "teleport"), ifBit(1, set("wait", "-1")), rename("message", "pathtarget"))
	t.add("path_track", is("path_corner"), rename("message", "pathtarget"))
	t.ignore("info_landmark info_node info_node_air infodecal info_texlights env_sprite env_glow env_beam env_laser " +
		"env_spark env_sound env_shake env_fade env_render env_bubbles env_shooter env_message env_global gibshooter " +
		"cycler cycler_sprite misc_model scripted_sequence scripted_sentence trigger_autosave trigger_transition " +
		"trigger_cdaudio trigger_camera func_friction func_monsterclip item_suit item_longjump weapon_crowbar")
	goldSrcMovers(t)
	goldSrcTriggers(t)
	goldSrcItems(t)
	ambush := bit(1, "ambush")
	t.monsters("gunner", "monster_human_grunt=50 monster_human_assassin=30 monster_alien_slave=30", ambush)
	t.monsters("melee", "monster_headcrab=10 monster_zombie=50 monster_houndeye=20", ambush)
	t.monsters("grenadier", "monster_bullchicken=40", ambush)
	t.monsters("heavy", "monster_alien_grunt=90 monster_gargantua=800", ambush)
	t.monsters("flyer", "monster_alien_controller=60", ambush)
	return t
}

func goldSrcMovers(t table) {
	door := rule{
		usually("speed", "100"), usually("dmg", "0"), usually("wait", "-1"), drop("health"),
		on("dont_link"), on("any_use"),
		bit(1, "start_open"), bit(8, "passable"), bit(32, "toggle"), bit(256, "use_only"), bit(512, "no_monsters"),
	}.apply
	t.add("func_door", door, usually("lip", "0"))
	t.add("func_door_rotating", door, bit(2, "reverse"), axis(64, 128), unlessBit(16, on("two_way")))
	t.add("func_water", door, usually("lip", "0"), func(e *entity) {
		e.set("liquid", map[float64]string{-3: "water", -4: "slime", -5: "lava"}[e.number("skin")])
	})
	button := rule{usually("speed", "40"), usually("wait", "1"), bit(32, "toggle"), unlessBit(256, on("no_touch"))}.apply
	t.add("func_button", button, usually("lip", "4"), bit(1, "dont_move"))
	t.add("func_rot_button momentary_rot_button", is("func_button"), button, on("dont_move"), drop("angle", "angles"))
	t.add("func_plat func_platrot", is("func_plat"), usually("speed", "150"), bit(1, "toggle"))
	train := rule{usually("speed", "100"), usually("dmg", "2"), on("toggle"), bit(8, "passable")}.apply
	t.add("func_train", train, on("by_centre"))
	t.add("func_tracktrain", is("func_train"), train, on("by_origin"))
	t.add("func_rotating", usually("speed", "100"), bit(1, "start_on"), bit(2, "reverse"), axis(4, 8), bit(32, "touch_pain"), bit(64, "passable"))
	t.add("func_pendulum", bit(8, "passable"), axis(64, 128))
	t.add("func_wall func_pushable func_healthcharger func_recharge func_tank", is("func_wall"), drop("angle", "angles"))
	t.add("func_conveyor", is("func_wall"), ifBit(2, is("func_illusionary")), drop("angle", "angles"))
	t.add("func_wall_toggle", is("func_wall"), on("toggle"), bit(1, "start_off"))
	t.add("func_breakable", usually("health", "1"), rename("explodemagnitude", "dmg"), bit(1, "trigger_only"),
		when(func(e *entity) bool { return e.number("material") == 7 }, on("trigger_only")))
	t.add("func_ladder")
}

func goldSrcTriggers(t table) {
	t.add("trigger_once trigger_multiple", usually("wait", ""), bit(1, "monsters"), bit(2, "not_players"), drop("angle", "angles"))
	state := func(e *entity) {
		// A relay that does not say turns its targets off.
		e.set("send", map[float64]string{0: "off", 1: "on", 2: "toggle"}[e.number("triggerstate")])
	}
	t.add("trigger_relay", state, bit(1, "once"))
	t.add("trigger_auto", is("trigger_always"))
	t.add("game_counter", is("trigger_counter"), rename("health", "count"), on("no_message"))
	t.add("multi_manager multisource")
	t.add("trigger_hurt", set("wait", "0.5"), func(e *entity) { e.setNumbers("dmg", e.number("dmg")/2) },
		bit(2, "start_off"), bit(8, "not_players"))
	t.add("trigger_push", usually("speed", "100"), on("wind"), bit(1, "once"), bit(2, "start_off"), drop("target"))
	t.add("trigger_teleport", drop("targetname"), on("silent"), unlessBit(1, on("player_only")), ifBit(2, on("not_players")))
	t.add("trigger_changelevel", ifBit(2, is("target_changelevel")))
	t.add("trigger_gravity")
	t.add("env_explosion", is("target_explosion"), rename("imagnitude", "dmg"), ifBit(1, drop("dmg")))
	t.add("game_text", is("trigger_relay"))
}

func goldSrcItems(t table) {
	t.add("item_healthkit", is("item_health"), set("amount", "15"))
	t.add("item_battery", armour("15", "100"))
	t.add("ammo_buckshot", is("item_shells"))
	t.add("ammo_9mmclip ammo_9mmar ammo_9mmbox ammo_glockclip ammo_mp5clip ammo_357 ammo_crossbow ammo_gaussclip", is("item_bullets"))
	t.add("ammo_rpgclip ammo_argrenades ammo_mp5grenades", is("item_rockets"))
	t.add("weapon_shotgun")
	t.add("weapon_9mmhandgun weapon_glock weapon_9mmar weapon_mp5 weapon_357 weapon_python weapon_crossbow weapon_gauss "+
		"weapon_egon weapon_hornetgun", is("weapon_rifle"))
	t.add("weapon_handgrenade weapon_satchel weapon_tripmine weapon_snark", is("weapon_grenadelauncher"))
	t.add("weapon_rpg", is("weapon_rocketlauncher"))
}
