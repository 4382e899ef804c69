package profile

// skillBits are the same in Quake and Quake II.
func skillBits() edit {
	return rule{bit(256, "not_easy"), bit(512, "not_normal"), bit(1024, "not_hard"), bit(2048, "not_deathmatch")}.apply
}

func quakeClasses() table {
	t := table{}
	t.add("worldspawn", usually("gravity", ""), discTrack)
	t.add("info_player_start info_player_coop info_player_deathmatch info_null info_notnull path_corner")
	t.add("info_teleport_destination", nudge(0, 0, 27))
	t.ignore("info_intermission info_player_start2 testplayerstart air_bubbles misc_teleporttrain " +
		"viewthing misc_noisemaker func_group func_detail func_episodegate trigger_setskill")
	t.add("func_bossgate", rough, is("func_wall"))
	t.add("event_lightning")
	quakeMovers(t)
	quakeTriggers(t)
	quakeScenery(t)
	quakeItems(t)
	quakeMonsters(t)
	quakeMods(t)
	t.also("item_spikes item_cells item_weapon item_sigil trigger_onlyregistered", rough)
	return t
}

func quakeMovers(t table) {
	t.add("func_door", usually("speed", "100"), usually("wait", "3"), usually("lip", "8"), usually("dmg", "2"),
		bit(1, "start_open"), bit(4, "dont_link"), bit(8, "gold_key"), unlessBit(8, bit(16, "silver_key")), bit(32, "toggle"),
		when(func(e *entity) bool { return e.number("sounds") == 0 }, on("silent")))
	t.add("func_door_secret", usually("wait", "5"), usually("dmg", "2"), set("speed", "50"),
		bit(1, "open_once"), bit(2, "first_left"), bit(4, "first_down"), bit(8, "no_shoot"), bit(16, "always_shoot"))
	t.add("func_button", usually("speed", "40"), usually("wait", "1"), usually("lip", "4"))
	t.add("func_plat", usually("speed", "150"), set("dmg", "1"), drop("lip", "wait"), bit(1, "low_trigger"))
	t.add("func_train", usually("speed", "100"), usually("dmg", "2"),
		when(func(e *entity) bool { return e.number("sounds") == 0 }, on("silent")))
	t.add("func_wall func_illusionary", drop("angle", "angles"))
	t.add("func_detail_illusionary", is("func_illusionary"))
}

func quakeTriggers(t table) {
	brushless := func(e *entity) bool { return e.get("model") == "" } // placed only to be used
	t.add("trigger_once", bit(1, "no_touch"), when(brushless, is("trigger_relay"), on("once")))
	t.add("trigger_multiple", usually("wait", ""), bit(1, "no_touch"), when(brushless, is("trigger_relay")))
	t.add("trigger_secret", bit(1, "no_touch"))
	t.add("trigger_onlyregistered", is("trigger_once"), drop("message"))
	t.add("trigger_relay")
	t.add("trigger_counter", usually("count", "2"), bit(1, "no_message"))
	t.add("trigger_hurt", usually("dmg", "5"), set("wait", "1"))
	t.add("trigger_push", usually("speed", "1000"), scaled("speed", "speed", 10), set("limit", "2000"), bit(1, "once"), drop("target"))
	t.add("trigger_teleport", bit(1, "player_only"), bit(2, "silent"))
	t.add("trigger_monsterjump", usually("speed", "200"), usually("height", "200"))
	t.add("trigger_changelevel")
}

func quakeScenery(t table) {
	t.add("light", bit(1, "start_off"))
	t.add("light_fluoro", is("light"), bit(1, "start_off"))
	t.add("light_fluorospark", is("light"))
	t.add("light_globe", is("light_lamp"))
	t.add("light_torch_small_walltorch", is("light_torch"))
	t.add("light_flame_large_yellow light_flame_small_yellow light_flame_small_white", is("light_flame"))
	quakeAmbience(t)
	t.add("misc_explobox misc_explobox2", is("misc_explobox"), nudge(16, 16, 0), set("health", "20"), set("dmg", "160"))
	spikes := rule{ifBit(1, set("dmg", "18")), ifBit(2, set("dmg", "15"), set("speed", "600"))}.apply
	t.add("trap_spikeshooter", spikes, drop("wait"))
	t.add("trap_shooter", is("trap_spikeshooter"), spikes, usually("wait", "1"))
	t.add("misc_fireball", usually("speed", "1000"))
}

func quakeItems(t table) {
	// These have their origin at a corner.
	corner := nudge(16, 16, 0)
	t.add("item_health", corner, ifBit(1, is("item_health_small"), set("amount", "15"), set("limit", "100")), ifBit(2, is("item_health_mega")))
	for class, ammo := range map[string][3]string{
		"item_shells":  {"item_shells", "10", "20"},
		"item_spikes":  {"item_bullets", "25", "50"},
		"item_cells":   {"item_bullets", "20", "40"},
		"item_rockets": {"item_rockets", "5", "10"},
	} {
		t.add(class, corner, is(ammo[0]), set("amount", ammo[1]), ifBit(1, set("amount", ammo[2])))
	}
	t.add("item_weapon", corner, is("item_bullets"), ifBit(1, is("item_shells")), ifBit(2, is("item_rockets")))
	t.add("item_armor1", armour("100", "100"))
	t.add("item_armor2", armour("150", "150"))
	t.add("item_armorinv", armour("200", "200"))
	t.add("item_key1", is("item_key_silver"))
	t.add("item_key2", is("item_key_gold"))
	t.add("item_sigil", is("item_token"))
	t.add("item_artifact_super_damage", is("item_quad"))
	t.add("item_artifact_invulnerability", is("item_invulnerability"))
	t.add("item_artifact_invisibility", is("item_invisibility"))
	t.add("item_artifact_envirosuit", is("item_suit"))
	t.add("weapon_supershotgun", is("weapon_shotgun"))
	t.add("weapon_nailgun weapon_supernailgun weapon_lightning", is("weapon_rifle"))
	t.add("weapon_grenadelauncher weapon_rocketlauncher")
}

func armour(amount, limit string) edit {
	return rule{is("item_armour"), set("amount", amount), set("limit", limit)}.apply
}

func quakeMonsters(t table) {
	ambush := bit(1, "ambush")
	t.monsters("gunner", "monster_army=30 monster_enforcer=80", ambush)
	t.monsters("melee", "monster_knight=75", ambush)
	t.monsters("hound", "monster_dog=25 monster_demon1=300 monster_tarbaby=80 monster_fish=25", ambush)
	t.monsters("grenadier", "monster_ogre=200 monster_ogre_marksman=200", ambush)
	t.monsters("warden", "monster_hell_knight=250", ambush, on("compact"))
	t.monsters("heavy", "monster_shalrath=400", ambush)
	t.monsters("brute", "monster_shambler=600", ambush)
	t.monsters("colossus", "monster_oldone=1000", ambush)
	t.monsters("colossus", "monster_boss=1000", on("boss"), ifHas("targetname", on("trigger_spawn")))
	t.monsters("wasp", "monster_wizard=80", ambush)
	// A zombie's first flag nails it to a wall, as an ornament.
	t.monsters("grenadier", "monster_zombie=60", bit(2, "ambush"), ifBit(1, is("info_null")))
}
