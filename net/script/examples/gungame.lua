-- Gun game: every second kill swaps your weapon for a harder one.
-- The first player to get through them all wins.

game.setMode("deathmatch")

local LADDER = { "rocket_launcher", "shotgun", "grenade_launcher", "rifle" }
local KILLS = 2 -- with each weapon

local function equip(player)
  local kills = player.kills
  local weapon = LADDER[math.min(math.floor(kills / KILLS) + 1, #LADDER)]
  if game.weapon(player) ~= weapon and not player:isDead() and not game.isSpectator(player) then
    game.disarm(player)
    player:give(weapon)
  end
  game.hud("ladder", {
    text = weapon:gsub("_", " "), value = kills .. "/" .. KILLS * #LADDER, bar = kills / (KILLS * #LADDER),
  }, player)
end

on("start", function()
  for _, weapon in ipairs(game.findAll("weapon_*")) do weapon:destroy() end
end)

on("join", function(player) player.kills = game.score(player) end) -- one who comes back has their score

on("spawn", function(player)
  game.disarm(player)
  equip(player)
end)

on("fire", function(shooter, weapon)
  if shooter:isPlayer() and not shooter:isDead() and game.weapon(shooter) == weapon then shooter:give(weapon) end
end)

on("death", function(victim, damage)
  if game.isOver() or not victim:isPlayer() then return end
  local killer = damage.attacker
  if killer and killer ~= victim and killer:isPlayer() then
    killer.kills = killer.kills + 1
    equip(killer)
    if killer.kills == KILLS * #LADDER then game.endMatch(killer:name() .. " wins the gun game.") end
  end
  for _, player in ipairs(game.players()) do game.setScore(player, player.kills) end
end)
