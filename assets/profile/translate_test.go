package profile_test

import (
	"maps"
	"strings"
	"testing"

	"footfall/assets/profile"
)

// pairs reads KEY=VALUE words, in which a comma stands for a space.
func pairs(text string) map[string]string {
	m := map[string]string{}
	for word := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(word, "=")
		m[key] = strings.ReplaceAll(value, ",", " ")
	}
	return m
}

func TestTranslate(t *testing.T) {
	for _, c := range []struct{ game, class, keys, want string }{
		{profile.Footfall, "func_door", "spawnflags=8 wait=0", "spawnflags=8 gold_key= wait=0"},
		{profile.Quake, "func_door", "spawnflags=2056 wait=0", "spawnflags= gold_key=1 not_deathmatch=1 wait=3"},
		{profile.Quake2, "func_door", "spawnflags=8", "gold_key= no_monsters=1"},
		{profile.GoldSrc, "func_door", "spawnflags=264", "passable=1 use_only=1 not_easy= lip=0"},
		{profile.Quake, "Item_Health", "spawnflags=2 origin=0,-16,8", "classname=item_health_mega origin=16,0,8"},
		{profile.Quake, "item_armorInv", "", "classname=item_armour amount=200"},
		{profile.Quake, "monster_ogre", "spawnflags=1", "classname=monster_soldier variant=grenadier health=200 ambush=1"},
		{profile.Quake, "monster_zombie", "spawnflags=1", "classname=info_null"},
		{profile.Quake, "trigger_once", "", "classname=trigger_relay once=1"},
		{profile.Quake, "trigger_push", "model=*1 speed=50", "speed=500"},
		{profile.Quake, "my_own_class", "spawnflags=3", "classname=my_own_class spawnflags=3"},
		{profile.Quake2, "target_changelevel", "map=end.cin+*base2$start", "map=base2 entrance=start"},
		{profile.Quake2, "target_speaker", "noise=world/wind2.wav spawnflags=1", "classname=ambient_sound sound=wind"},
		{profile.Quake3, "func_bobbing", "speed=5.5", "period=5.5"},
		{profile.Quake3, "ammo_slugs", "count=7 notfree=1", "classname=item_cartridges amount=7 not_ffa=1"},
		{profile.Quake3, "target_teleporter", "targetname=a", "classname=info_teleport_destination"},
		{profile.Quake3, "target_teleporter", "targetname=a target=b", "classname=target_teleporter"},
		{profile.GoldSrc, "trigger_relay", "triggerstate=1", "send=on"},
		{profile.GoldSrc, "func_water", "skin=-5", "liquid=lava"},
		{profile.GoldSrc, "trigger_hurt", "spawnflags=10", "start_off=1 not_players=1 no_protection="},
		{profile.GoldSrc, "trigger_teleport", "spawnflags=3", "not_players=1 player_only="},
		{profile.GoldSrc, "func_conveyor", "spawnflags=2", "classname=func_illusionary"},
		{profile.GoldSrc, "func_pendulum", "spawnflags=128", "y_axis=1"},
		{profile.Quake2, "func_object", "spawnflags=1", "classname=func_wall start_off=1"},
		{profile.GoldSrc, "info_player_teamspawn", "team_no=2", "classname=info_player_deathmatch base=red"},
		{profile.GoldSrc, "ambient_generic", "message=x/y.wav health=5 spawnflags=1", "file=x/y.wav sound=none volume=0.5 radius=-1"},
		{profile.Quake3, "item_armor_big", "notq3a=1", "classname=item_armour amount=50 not_deathmatch=1"},
		{profile.Quake3, "item_flag_team2", "", "classname=info_flag base=blue"},
		{profile.Nightfire, "weapon_frinesi", "", "classname=weapon_shotgun"},
	} {
		p, _ := profile.Named(c.game)
		keys := pairs(c.keys + " classname=" + c.class)
		got := maps.Clone(keys)
		maps.Insert(got, p.Translator().Translate(func(key string) string { return keys[key] }))
		for key, want := range pairs(c.want) {
			if got[key] != want {
				t.Errorf("%s %s %s: %s is %q, want %q", c.game, c.class, c.keys, key, got[key], want)
			}
		}
	}
}
