package profile

// nightfireClasses starts from GoldSrc's, whose descendant its engine is. The
// keys and flags are assumed to be the same: no retail map has been tried.
func nightfireClasses() table {
	t := goldSrcClasses()
	t.add("info_ctfspawn", is("info_player_deathmatch"))
	t.ignore("misc_model item_generic item_genericfalling item_breakable item_grappletarget item_lasertarget item_locktarget " +
		"item_drivetarget item_model_follow item_ctfflag item_ctfbase info_ctfdetect gadget_nightvision " +
		"weapon_taser weapon_pda weapon_lighter weapon_qworm weapon_pen weapon_watch")
	t.add("item_armor_plate", armour("50", "200"))
	t.add("item_armor_vest", armour("200", "200"))
	t.add("item_scubasuit item_space_suit", is("item_suit"))
	t.add("weapon_frinesi", is("weapon_shotgun"))
	t.add("weapon_pp9 weapon_kowloon weapon_raptor weapon_mp9 weapon_mp9_silenced weapon_commando weapon_pdw90 "+
		"weapon_minigun weapon_l96a1 weapon_l96a1_winter weapon_up11 weapon_laserrifle weapon_ronin", is("weapon_rifle"))
	t.add("weapon_fraggrenade weapon_flashgrenade weapon_smokegrenade weapon_bondmine", is("weapon_grenadelauncher"))
	t.add("ammo_shotgun", is("item_shells"))
	t.add("ammo_p99 ammo_pp9 ammo_kowloon ammo_raptor ammo_mp9 ammo_commando ammo_pdw90 ammo_mini ammo_sniper ammo_up11 ammo_darts",
		is("item_bullets"))
	t.add("ammo_rocketlauncher ammo_grenadelauncher ammo_fraggrenade ammo_flashgrenade ammo_smokegrenade ammo_bondmine", is("item_rockets"))
	t.monsters("gunner", "enemy_generic=50")
	return t
}
