package profile

import (
	"cmp"
	"strings"
)

// quake3Modes reads the keys that leave an entity out of some modes. Co-op has what a free-for-all has.
func quake3Modes(e *entity) {
	listed := strings.ToLower(e.get("gametype"))
	lacks := func(name string) bool { return listed != "" && !strings.Contains(listed, name) }
	ifSet("notq3a", on("not_deathmatch"), on("not_coop"))(e)
	if e.number("notfree") != 0 || lacks("ffa") {
		rule{on("not_ffa"), on("not_coop")}.apply(e)
	}
	if e.number("notteam") != 0 || lacks("team") {
		e.set("not_tdm", "1")
	}
	if e.number("notteam") != 0 || lacks("ctf") {
		e.set("not_ctf", "1")
	}
}

func quake3Classes() table {
	t := table{}
	t.add("worldspawn", usually("gravity", ""), quake3Music)
	spawn := rule{is("info_player_deathmatch"), nudge(0, 0, 9), drop("target")}.apply
	t.add("info_player_start info_player_deathmatch", spawn)
	for _, team := range [...]string{"red", "blue"} {
		t.add("team_ctf_"+team+"spawn team_ctf_"+team+"player", spawn, set("base", team))
		t.add("team_ctf_"+team+"flag", flagOf(team))
	}
	t.add("info_null info_notnull path_corner")
	t.add("target_position", is("info_notnull"))
	t.add("misc_teleporter_dest", is("info_teleport_destination"))
	t.ignore("light lightjunior info_player_intermission info_camp target_location target_remove_powerups " +
		"target_score misc_model misc_portal_surface misc_portal_camera func_group item_botroam " +
		"team_ctf_neutralflag team_redobelisk team_blueobelisk team_neutralobelisk " +
		"dom_controlpoint domination_point runematch_spawn_point info_player_dd info_location info_intermission")
	quake3Movers(t)
	t.add("trigger_multiple", usually("wait", "0.5"), drop("angle", "angles"), quake3Team)
	t.add("target_laser", quakeLaser)
	t.add("trigger_always", usually("delay", "0.3"))
	t.add("trigger_push")
	t.add("trigger_teleport", drop("targetname"), ifBit(1, is("info_null")))
	t.add("trigger_hurt", usually("dmg", "5"), set("wait", "0.1"), ifBit(16, set("wait", "1")),
		bit(1, "start_off"), bit(8, "no_protection"))
	t.add("func_timer", usually("wait", "1"), bit(1, "start_on"), func(e *entity) {
		e.set("random", cmp.Or(e.get("random"), "1"))
		e.setNumbers("random", max(min(e.number("random"), e.number("wait")-0.1), 0))
	})
	t.add("target_print", is("trigger_relay"))
	t.add("target_relay", is("trigger_relay"), unlessBit(4, quake3Team), ifBit(4, is("target_random"), ifBit(3, rough)))
	t.add("target_delay", func(e *entity) { usually("delay", e.get("wait"))(e) })
	t.add("target_kill target_push target_give")
	// Many maps use one that leads nowhere as the far end of a trigger_teleport.
	t.add("target_teleporter", when(func(e *entity) bool { return e.get("target") == "" }, is("info_teleport_destination")))
	t.add("target_speaker", quake3Speaker)
	t.add("shooter_plasma", is("trap_spikeshooter"), set("dmg", "20"), set("speed", "2000"))
	t.add("shooter_rocket", is("trap_spikeshooter"), set("projectile", "rocket"), set("dmg", "100"), set("speed", "900"))
	t.add("shooter_grenade", is("trap_spikeshooter"), set("projectile", "grenade"), set("dmg", "100"), set("speed", "700"))
	quake3Items(t)
	nexuiz(t)
	t.also("holdable_medkit item_regen shooter_plasma", rough)
	return t
}

// quake3Team reads the flags that keep a trigger or a relay for one team.
func quake3Team(e *entity) {
	e.set("only_team", map[uint32]string{1: "red", 2: "blue"}[e.flags&3])
}

func quake3Movers(t table) {
	// There a wait of -1 is no wait at all.
	returns := when(func(e *entity) bool { return e.number("wait") < 0 }, set("wait", "0"))
	t.add("func_door", usually("speed", "400"), usually("wait", "2"), returns, set("reach", "120"), on("dont_link"), bit(1, "start_open"), bit(4, "crusher"))
	t.add("func_button", usually("speed", "40"), usually("wait", "1"), returns)
	t.add("func_plat", usually("speed", "200"), set("wait", "1"), on("rests_low"))
	t.add("func_train", usually("speed", "100"), on("start_on"), on("by_origin"))
	t.add("func_rotating", usually("speed", "100"), on("start_on"), axis(4, 8))
	t.add("func_static", is("func_wall"), drop("angle"))
	t.add("func_bobbing", usually("speed", "4"), rename("speed", "period"), axis(1, 2), drop("angle"))
	t.add("func_pendulum", usually("speed", "30"), rename("speed", "distance"), on("x_axis"), on("natural"))
}

// quake3Item is what all items have in common. One with a name waits to be used.
func quake3Item(e *entity) {
	rule{
		ifBit(1, on("suspended"), nudge(0, 0, -15)), ifSet("count", rename("count", "amount")),
		usually("wait", ""), on("respawns"), ifHas("targetname", on("trigger_spawn")),
	}.apply(e)
}

func quake3Items(t table) {
	item := func(classes string, edits ...edit) { t.add(classes, rule(edits).apply, quake3Item) }
	item("item_health_small item_health item_health_mega item_quad")
	item("item_health_large holdable_medkit", is("item_health"), set("amount", "50"))
	item("item_regen", is("item_health_mega"))
	item("item_armor_shard", armour("5", "200"))
	item("item_armor_jacket", armour("25", "200"))
	item("item_armor_combat", armour("50", "200"))
	item("item_armor_body", armour("100", "200"))
	item("item_invis", is("item_invisibility"))
	item("item_enviro", is("item_suit"))
	t.ignore("item_haste item_flight item_kamikaze holdable_teleporter holdable_kamikaze holdable_portal holdable_invulnerability " +
		"item_scout item_guard item_doubler item_ammoregen weapon_gauntlet weapon_grapplinghook")
	item("ammo_shells", is("item_shells"))
	item("ammo_bullets ammo_cells ammo_lightning ammo_nails ammo_nailgun ammo_belt ammo_chaingun", is("item_bullets"))
	item("ammo_slugs", is("item_cartridges"))
	item("ammo_rockets ammo_grenades ammo_bfg ammo_mines ammo_proxmine", is("item_rockets"))
	item("weapon_shotgun")
	item("weapon_machinegun weapon_plasmagun weapon_lightning weapon_chaingun weapon_nailgun", is("weapon_rifle"))
	item("weapon_railgun", is("weapon_marksman"))
	item("weapon_grenadelauncher weapon_prox_launcher weapon_proxmine", is("weapon_grenadelauncher"))
	item("weapon_rocketlauncher weapon_bfg", is("weapon_rocketlauncher"))
}
