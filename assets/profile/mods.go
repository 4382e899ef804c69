package profile

// quakeMods adds the common classes of the mission packs and of the larger mods:
// Quoth, Arcane Dimensions, Copper and progs_dump. Their spawn flags differ from
// one to the next, and so are not read.
func quakeMods(t table) {
	t.ignore("misc_model mapobject_custom misc_corpse misc_smoke misc_spark misc_sparks misc_drip misc_particle misc_particles " +
		"misc_particle_stream func_particlefield misc_shake func_earthquake trigger_fog trigger_fogblend target_fogblend " +
		"target_autosave trigger_cdtrack trigger_changemusic info_command info_command_server info_command_spawn trigger_command " +
		"info_rotate func_rotate_entity func_rotate_door func_rotate_train rotate_object path_rotate func_movewall " +
		"func_laser trigger_ladder item_backpack misc_textbook trigger_entitystate info_screenshake")
	t.add("play_sound_triggered", rough, ambient("noise"), playsOnce, usually("volume", ""), drop("wait", "random"))
	t.add("misc_teleporter_dest", is("info_teleport_destination"))
	numberedTeams(t)
	t.add("info_target", is("info_notnull"))
	t.add("func_detail_wall func_detail_fence", is("func_wall"), drop("angle", "angles"))
	t.add("func_togglewall", rough, is("func_wall"), on("toggle"), drop("angle", "angles"))
	t.add("func_breakable func_explobox func_explosive", rough, is("func_breakable"), usually("health", "20"))
	t.add("func_bob func_fall", rough, is("func_wall"), drop("angle", "angles"))
	t.add("func_train2", rough, is("func_train"), usually("speed", "100"))
	t.add("trigger_void", is("trigger_hurt"), set("dmg", "100000"), set("wait", "0.1"), on("no_protection"))
	t.add("trigger_setgravity", rough, is("trigger_gravity"), func(e *entity) { e.setNumbers("gravity", e.number("gravity")/100) }, usually("gravity", "1"))
	t.add("target_relay info_trigger target_print", rough, is("trigger_relay"))
	t.add("func_multi_exploder func_exploder trigger_explode play_explosion", rough, is("target_explosion"))
	t.add("light_candle light_lantern light_postlight light_tubelight", rough, is("light"))
	t.add("item_armor_shard", armour("5", "200"))
	t.add("item_health_vial", is("item_health_small"))
	t.add("item_lava_spikes item_plasma", rough, is("item_bullets"), nudge(16, 16, 0))
	t.add("item_multi_rockets", rough, is("item_rockets"), nudge(16, 16, 0))
	t.add("item_artifact_wetsuit", rough, is("item_suit"))
	t.add("weapon_laser_gun weapon_plasmagun", is("weapon_rifle"))
	t.add("weapon_proximity_gun", is("weapon_grenadelauncher"))
	t.add("weapon_upgrade_ssg", is("weapon_shotgun"))
	t.ignore("weapon_mjolnir weapon_hammer weapon_axe weapon_upgrade_axe")
	t.monsters("gunner", "monster_defender=100 monster_eliminator=120 monster_army_plasma=45 monster_dcrossbow=75 monster_pyro=100 monster_scourge=300")
	t.monsters("melee", "monster_sword=150 monster_zombiek=60 monster_dfury=250 monster_dguard=75")
	t.monsters("hound", "monster_gremlin=100 monster_eel=60 monster_spider=30 monster_voreling=40 monster_vorling=40 monster_scorpion=80")
	t.monsters("grenadier", "monster_army_grenade=45 monster_ogre_flak=200 monster_hogre=300 monster_mummy=500")
	t.monsters("warden", "monster_death_guard=150 monster_death_lord=400", on("compact"))
	t.monsters("heavy", "monster_army_rocket=45")
	t.monsters("brute", "monster_drole=500 monster_gug=1200 monster_golem=500 monster_minotaur=500")
	t.monsters("colossus", "monster_armagon=2000")
	t.monsters("wasp", "monster_bob=100 monster_gaunt=120 monster_gargoyle=120 monster_lostsoul=30 monster_jim=50")
	t.monsters("flyer", "monster_wrath=400 monster_wraith=200")
}

// nexuiz adds the classes of Nexuiz and Xonotic, whose maps are in Quake III's
// format. They take over some of Quake's names.
func nexuiz(t table) {
	item := func(classes string, edits ...edit) { t.add(classes, rule(edits).apply, quake3Item) }
	item("item_health_medium item_health25", is("item_health"))
	item("item_health1", is("item_health_small"))
	item("item_health100", is("item_health_mega"))
	item("item_armor_small item_armor1", armour("5", "200"))
	item("item_armor_medium", armour("25", "200"))
	item("item_armor_big", armour("50", "200"))
	item("item_armor_large item_armor_mega item_armor25", armour("100", "200"))
	item("item_strength", rough, is("item_quad"))
	item("item_invincible item_shield", rough, is("item_invulnerability"))
	item("item_shells item_bullets item_rockets")
	item("item_cells item_spikes item_minst_cells", rough, is("item_bullets"))
	item("weapon_supershotgun", is("weapon_shotgun"))
	item("weapon_uzi weapon_nex weapon_vortex weapon_minstanex weapon_vaporizer weapon_crylink weapon_hlac weapon_campingrifle "+
		"weapon_arc weapon_supernailgun", is("weapon_rifle"))
	item("weapon_electro weapon_mortar weapon_minelayer", is("weapon_grenadelauncher"))
	item("weapon_hagar weapon_devastator weapon_seeker weapon_fireball", is("weapon_rocketlauncher"))
	t.add("info_teleport_destination")
	t.add("func_wall func_illusionary func_ladder", drop("angle", "angles"))
	t.add("func_clientwall", is("func_wall"))
	t.add("func_clientillusionary", is("func_illusionary"))
	t.add("func_assault_destructible", rough, is("func_breakable"), usually("health", "100"))
	t.add("info_player_attacker info_player_defender info_player_race info_player_team3 info_player_team4", rough, is("info_player_deathmatch"), drop("target"))
	numberedTeams(t)
	t.add("trigger_delay", is("target_delay"), rename("wait", "delay"))
	t.add("trigger_heal", rough, is("trigger_hurt"), set("dmg", "-10"))
	t.ignore("weapon_laser weapon_blaster weapon_porto weapon_hook weapon_tuba item_fuel item_fuel_regen item_jetpack waypoint dom_team " +
		"ctf_team tdm_team item_flag_neutral misc_laser misc_gamemodel misc_clientmodel misc_models misc_follow func_pointparticles " +
		"func_sparks func_rain func_snow trigger_swamp trigger_impulse trigger_race_checkpoint onslaught_generator " +
		"onslaught_controlpoint onslaught_link target_objective target_objective_decrease target_assault_roundstart " +
		"target_assault_roundend func_assault_wall target_music trigger_music info_autoscreenshot _skybox _decal")
}
