-- Carpet race: everybody flies, and the first to pass the gates in order, twice round, wins.
-- The gates hang over the map's deathmatch spawn points. Shots only knock riders aside, and bots do no more than that.

game.setMode("deathmatch")

local LAPS, MOST_GATES, COUNTDOWN = 2, 6, 5
local HEIGHT, WIDTH = 1, 3 -- metres: of a gate over its spawn point, and from its middle to its edge

local gates = {}

on("start", function()
  for i, point in ipairs(game.findAll("info_player_deathmatch")) do
    if i <= MOST_GATES then gates[i] = point:position() + vec(0, 0, HEIGHT * game.metre()) end
  end
  if #gates < 2 then game.endMatch("This map has too few spawn points for a race.") end
end)

local function gate(passed) return gates[passed % #gates + 1] end

on("join", function(player) player.passed = game.score(player) end) -- one who comes back has their score

-- A racer starts at the last gate, and comes back at the one that they last passed.
on("spawn", function(player)
  if #gates < 2 then return end
  player:teleport(game.floor(gate(player.passed - 1)) or player:position(), player:facing())
  player:give("spells")
end)

on("hurt", function(victim, damage)
  if damage.attacker and damage.attacker:isPlayer() then return false end
end)

local function race(player)
  if not game.mount(player) then player:setMounted(true, "carpet") end
  if player:centre():distance(gate(player.passed)) < WIDTH * game.metre() then
    player.passed = player.passed + 1
    player:sound("key")
  end
  local all = LAPS * #gates
  game.setScore(player, player.passed)
  game.hud("gate", { text = "Next gate", at = gate(player.passed) }, player)
  game.hud("lap", { text = "Gates", value = player.passed .. "/" .. all, bar = player.passed / all }, player)
  if player.passed == all then game.endMatch(player:name() .. " wins the race.") end
end

on("tick", function()
  local wait = math.ceil(COUNTDOWN - game.time())
  game.hud("clock", wait > 0 and { text = "The race starts in", value = wait } or nil)
  for _, player in ipairs(game.players()) do
    if wait <= 0 and not (game.isOver() or player:isDead() or game.isSpectator(player)) then race(player) end
  end
end)
