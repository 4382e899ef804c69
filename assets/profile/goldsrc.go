package profile

import (
	"cmp"
	"math"
	"strings"
)

// goldSrcClasses starts from Quake's, since Quake levels are often built in this format.
func goldSrcClasses() table {
	t := quakeClasses()
	t.add("info_teleport_destination", nudge(0, 0, 37))
	t.add("info_target", is("info_notnull"))
	t.add("info_player_1_spawn", is("info_player_start"))
	t.add("info_player_2_spawn info_player_3_spawn info_player_4_spawn", is("info_player_coop"))
	t.add("info_player_teamspawn i_p_t", is("info_player_deathmatch"), func(e *entity) {
		e.set("base", map[float64]string{1: "blue", 2: "red"}[e.number("team_no")])
	})
	t.add("light_spot light_environment", is("light"), bit(1, "start_off"))
	t.add("ambient_generic", goldSrcSpeaker)
	t.add("path_corner", bit(2, "teleport"), ifBit(1, set("wait", "-1")), bit(4, "fires_once"), rename("message", "pathtarget"))
	t.add("path_track", is("path_corner"), on("points"), bit(1, "disabled"), bit(2, "fires_once"), drop("wait"),
		rename("message", "pathtarget"), rename("netname", "dead_end"), unlessBit(4, rename("altpath", "branch")))
	t.add("info_landmark")
	t.ignore("info_node info_node_air info_texlights env_spark env_sound env_shake env_fade env_bubbles env_shooter env_message gibshooter " +
		"cycler misc_model trigger_autosave " +
		"trigger_cdaudio trigger_camera func_friction func_monsterclip item_suit item_longjump weapon_crowbar " +
		"env_blood env_funnel env_beverage env_rain env_snow env_fog cycler_weapon cycler_wreckage speaker target_cdaudio " +
		"player_weaponstrip player_loadsaved game_player_equip game_team_master game_team_set game_score game_zone_player game_end " +
		"func_traincontrols func_tankcontrols func_mortar_field func_buyzone func_bomb_target func_hostage_rescue func_vip_safetyzone " +
		"func_escapezone info_bomb_target info_hostage_rescue info_vip_start info_map_parameters info_compile_parameters " +
		"hostage_entity armoury_entity trigger_endsection item_airtank item_antidote item_security world_items weaponbox " +
		"monster_scientist monster_sitting_scientist monster_barney monster_gman monster_generic monster_furniture monster_cockroach " +
		"monster_rat monster_leech monster_barnacle monster_tentacle monster_flyer_flock monster_tripmine monster_osprey " +
		"monster_scientist_dead monster_barney_dead monster_hgrunt_dead monster_hevsuit_dead xen_plantlight xen_hair xen_tree " +
		"xen_spore_small xen_spore_medium xen_spore_large")
	goldSrcMovers(t)
	goldSrcTriggers(t)
	goldSrcItems(t)
	goldSrcOrnaments(t)
	goldSrcScripts(t)
	goldSrcMonsters(t)
	return t
}

func goldSrcMonsters(t table) {
	// A monster's origin is at its feet. Its TriggerTarget waits for its death, or for something in a fight.
	const onDeath = 4
	usual := rule{
		bit(1, "ambush"), nudge(0, 0, 36),
		when(func(e *entity) bool { return e.number("triggercondition") == onDeath }, rename("triggertarget", "death_target")),
		ifSet("triggercondition", rename("triggertarget", "alert_target")),
	}.apply
	t.add("monstermaker", rename("monstertype", "makes"), rename("netname", "child_name"), rename("monstercount", "count"),
		rename("m_imaxlivechildren", "limit"), bit(1, "start_on"), bit(4, "single"))
	t.monsters("gunner", "monster_human_grunt=50 monster_human_assassin=30 monster_alien_slave=30 monster_sentry=40 monster_grunt_repel=50", usual)
	t.monsters("melee", "monster_zombie=50", usual)
	t.monsters("hound", "monster_headcrab=10 monster_houndeye=20 monster_babycrab=3 monster_snark=2 monster_ichthyosaur=200", usual)
	t.monsters("grenadier", "monster_bullchicken=40", usual)
	t.monsters("warden", "monster_alien_grunt=90", usual)
	t.monsters("brute", "monster_bigmomma=1000", usual)
	t.monsters("colossus", "monster_gargantua=800", usual)
	t.monsters("wasp", "monster_alien_controller=60", usual)
	t.monsters("flyer", "monster_apache=250 monster_nihilanth=800", usual)
}

// goldSrcScripts keeps of a scene only what it fires, since nothing acts it out.
// It takes some time, as one that repeats may well target itself.
func goldSrcScripts(t table) {
	scene := rule{rough, is("trigger_relay"), usually("delay", "1"), drop("message")}.apply
	unnamed := func(e *entity) bool { return e.get("targetname") == "" }
	t.add("scripted_sequence aiscripted_sequence", scene, when(unnamed, is("trigger_always")), ifHas("targetname", unlessBit(4, on("once"))))
	t.add("scripted_sentence", scene, bit(1, "once"))
	t.add("trigger_changetarget", rename("m_isznewtarget", "new_target"))
}

func goldSrcMovers(t table) {
	const unbreakableGlass = 7
	door := rule{
		usually("speed", "100"), usually("dmg", "0"), usually("wait", "-1"), drop("health"),
		on("dont_link"), on("any_use"), on("fires_on_arrival"), rename("netname", "close_target"),
		bit(1, "start_open"), bit(8, "passable"), bit(32, "toggle"), bit(256, "use_only"), bit(512, "no_monsters"),
	}.apply
	// The key skin fills a door or an illusion with a liquid.
	liquid := func(e *entity) {
		if name := map[float64]string{-3: "water", -4: "slime", -5: "lava"}[e.number("skin")]; name != "" {
			rule{is("func_water"), set("liquid", name)}.apply(e)
		}
	}
	t.add("func_door func_water", door, usually("lip", "0"), liquid)
	t.add("func_illusionary", drop("angle", "angles"), liquid)
	t.add("func_door_rotating", door, bit(2, "reverse"), axis(64, 128), unlessBit(16, on("two_way")))
	button := rule{usually("speed", "40"), usually("wait", "1"), bit(32, "toggle"), unlessBit(256, on("no_touch")), on("unlatches")}.apply
	t.add("func_button", button, usually("lip", "4"), bit(1, "dont_move"))
	t.add("func_rot_button", rough, is("func_button"), button, on("dont_move"), drop("angle", "angles"))
	t.add("momentary_rot_button", usually("speed", "100"), unlessBit(16, drop("returnspeed")), bit(2, "reverse"), axis(64, 128))
	t.add("momentary_door", bit(1, "start_open"))
	t.add("func_plat func_platrot", is("func_plat"), usually("speed", "150"), set("dmg", "1"), ifBit(1, on("toggle"), on("on_lowers")), unlessBit(1, on("any_use")))
	train := rule{usually("speed", "100"), on("toggle"), bit(8, "passable")}.apply
	t.add("func_train", train, usually("dmg", "2"), on("by_centre"), on("any_use"))
	t.add("func_tracktrain", is("func_train"), train, usually("dmg", "0"), on("by_origin"), on("turns"), on("waits"), unlessBit(2, on("driven"), rough),
		ifSet("startspeed", on("start_on"), rename("startspeed", "speed")))
	t.add("func_rotating", usually("speed", "0"), usually("dmg", "0"), on("any_use"), bit(1, "start_on"), bit(2, "reverse"), axis(4, 8), bit(64, "passable"),
		ifBit(32, on("touch_pain"), scaled("speed", "dmg", 0.1)))
	t.add("func_pendulum", goldSrcSwing, usually("dmg", "0"), on("any_use"), unlessBit(1, on("start_off")), bit(8, "passable"), axis(64, 128))
	t.add("func_pushable func_healthcharger func_recharge func_tank func_tanklaser func_tankrocket func_tankmortar "+
		"func_guntarget func_trackchange func_trackautochange func_vehicle", rough, is("func_wall"), drop("angle", "angles"))
	t.add("func_wall", drop("angle", "angles"))
	t.also("func_pushable", ifBit(128, is("func_breakable"), usually("health", "1")))
	t.also("func_platrot", rough)
	t.add("func_conveyor", ifBit(3, is("func_wall"), drop("angle", "angles")), ifBit(2, is("func_illusionary")), unlessBit(3, usually("speed", "100")))
	t.add("func_wall_toggle", is("func_wall"), on("toggle"), bit(1, "start_off"), drop("angle", "angles"))
	t.add("func_breakable", usually("health", "1"), rename("explodemagnitude", "dmg"), bit(1, "trigger_only"),
		drop("angle", "angles"), goldSrcContents, unlessBit(1, bit(4, "weak"),
			// Running into it does a hundredth of the runner's speed in damage.
			ifBit(2, when(func(e *entity) bool { return e.number("health") <= 3 }, on("brittle")))),
		when(func(e *entity) bool { return e.number("material") == unbreakableGlass }, is("func_wall")))
	t.add("func_ladder")
}

// goldSrcSwing reads a pendulum, whose distance is from end to end, and whose speed sets its acceleration.
func goldSrcSwing(e *entity) {
	distance := e.number("distance")
	e.setNumbers("period", 4*math.Sqrt2*math.Abs(distance/cmp.Or(e.number("speed"), 100)))
	e.setNumbers("distance", distance/2)
	e.set("from_end", "1")
}

// goldSrcContents names the item that a breakable holds, which its key gives by number.
func goldSrcContents(e *entity) {
	items := strings.Fields("item_battery item_healthkit weapon_9mmhandgun ammo_9mmclip weapon_9mmar ammo_9mmar ammo_argrenades " +
		"weapon_shotgun ammo_buckshot weapon_crossbow ammo_crossbow weapon_357 ammo_357 weapon_rpg ammo_rpgclip ammo_gaussclip " +
		"weapon_handgrenade weapon_tripmine weapon_satchel weapon_snark weapon_hornetgun")
	if n := e.number("spawnobject"); n >= 1 && n <= float64(len(items)) {
		e.set("item", items[int(n)-1])
	}
}

func goldSrcTriggers(t table) {
	t.add("trigger_once trigger_multiple", usually("wait", ""), bit(1, "monsters"), bit(2, "not_players"), drop("angle", "angles"))
	state := func(e *entity) {
		// A relay that does not say turns its targets off.
		e.set("send", cmp.Or(map[float64]string{0: "off", 2: "toggle"}[e.number("triggerstate")], "on"))
	}
	t.add("trigger_relay", state, bit(1, "once"))
	t.add("trigger_auto", is("trigger_always"), state)
	t.add("env_global", func(e *entity) {
		states := map[float64]string{0: "off", 1: "on", 2: "dead"}
		e.set("sets", cmp.Or(states[e.number("triggermode")], "toggle"))
		ifBit(1, set("initially", states[e.number("initialstate")]))(e)
	})
	t.add("game_counter", is("trigger_counter"), on("no_message"), func(e *entity) { e.setNumbers("count", math.Abs(e.number("health")-e.number("frags"))) })
	t.add("multi_manager", unlessBit(1, on("one_at_a_time")))
	t.add("multisource")
	t.add("trigger_monsterjump", set("speed", "200"), set("height", "150"))
	t.add("trigger_hurt", goldSrcHurt, rename("target", "hurt_target"), on("any_use"),
		bit(1, "fires_once"), bit(2, "start_off"), bit(8, "not_players"), bit(16, "fires_for_players"), bit(32, "player_only"))
	t.add("trigger_push", usually("speed", "100"), on("wind"), on("any_use"), bit(1, "once"), bit(2, "start_off"), drop("target"))
	t.add("trigger_teleport", drop("targetname"), on("silent"), unlessBit(1, on("player_only")), ifBit(2, on("not_players")))
	t.add("trigger_changelevel", ifBit(2, is("target_changelevel")), rename("landmark", "entrance"), rename("changetarget", "arrival_target"),
		rename("changedelay", "arrival_delay"))
	t.add("trigger_gravity trigger_transition")
	t.add("env_explosion", is("target_explosion"), rename("imagnitude", "dmg"), ifBit(1, drop("dmg")))
	t.add("game_text", is("trigger_relay"))
}

// goldSrcHurt reads a trigger_hurt, which does half its damage twice a second. Ours is in whole points.
func goldSrcHurt(e *entity) {
	damage := cmp.Or(e.number("damage"), e.number("dmg"))
	e.setNumbers("dmg", math.Round(damage/2))
	e.set("wait", "0.5")
	if math.Abs(damage) == 1 {
		e.set("wait", "1")
	}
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
