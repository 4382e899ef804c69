-- Wave survival: ever more soldiers come, until a wave kills every player.
-- They arrive at the map's spawn points, the furthest from the players first.
-- It is for co-op, since a deathmatch has no soldiers.

local REST = 5 -- seconds between waves
local VARIANTS = { "gunner", "melee", "gunner", "grenadier", "heavy" }

local wave, best = 0, 0
local soldiers, left = {}, 0 -- a set of those still standing, and its size
local countdown

local function distanceToPlayers(point)
  local nearest = math.huge
  for _, player in ipairs(game.players()) do
    nearest = math.min(nearest, player:position():distance(point))
  end
  return nearest
end

local function gates()
  local points = {}
  for i, marker in ipairs(game.findAll("info_player_*")) do points[i] = marker:position() end
  table.sort(points, function(a, b) return distanceToPlayers(a) > distanceToPlayers(b) end)
  return points
end

local function attack()
  countdown = nil
  local players, points = game.players(), gates()
  if #players == 0 or #points == 0 then return end
  wave = wave + 1
  game.show("Wave " .. wave)
  for i = 1, math.min(2 * wave, 40) do
    -- Those who share a gate stand in a ring round it.
    local gate = (i - 1) % math.min(#points, 4) + 1
    local offset = direction(i * 137) * math.floor((i - 1) / math.min(#points, 4)) ^ 0.5 * 40
    local blocked = game.trace(points[gate], points[gate] + offset * 1.5)
    local soldier = game.spawn("monster_soldier", blocked and points[gate] or points[gate] + offset, {
      variant = VARIANTS[(i - 1) % math.min(wave, #VARIANTS) + 1],
    })
    soldiers[soldier], left = true, left + 1
  end
end

local function rest()
  countdown = countdown or after(REST, attack)
end

-- A soldier that has lost its enemy is given another.
every(1, function()
  local players = game.players()
  for soldier in pairs(soldiers) do
    if soldier:exists() and #players > 0 then soldier:use(players[math.random(#players)]) end
  end
end)

local function reset()
  for soldier in pairs(soldiers) do
    if soldier:exists() then soldier:destroy() end
  end
  soldiers, left, wave = {}, 0, 0
  rest()
end

local function everyoneIsDead()
  for _, player in ipairs(game.players()) do
    if not player:isDead() then return false end
  end
  return true
end

on("start", function()
  for _, monster in ipairs(game.findAll("monster_*")) do monster:destroy() end
end)

on("join", function(player)
  player:tell("Survive the waves. The command wave says how you are doing.")
  if left == 0 then rest() end
end)

on("death", function(victim)
  if soldiers[victim] then
    soldiers[victim], left = nil, left - 1
    if left > 0 then return end
    best = math.max(best, wave)
    game.show("Wave " .. wave .. " is beaten")
    for _, player in ipairs(game.players()) do
      if not player:isDead() then
        player:heal(50)
        player:give(wave < 3 and "shotgun" or "rocket_launcher")
        player:give("bullets", 50)
      end
    end
    rest()
  elseif victim:isPlayer() and everyoneIsDead() then
    game.show("Overrun in wave " .. wave)
    reset()
  end
end)

command("wave", {
  help = "Say which wave this is.",
  who = "anyone",
  run = function() return string.format("Wave %d, with %d left. The best is %d.", wave, left, best) end,
})
