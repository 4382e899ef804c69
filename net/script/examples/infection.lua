-- Infection: one player turns red, and so does whoever dies after that.
-- The infected kill with one shot, but only from near. Blue wins by lasting.

game.setMode("tdm")

local GRACE, LENGTH = 10, 180 -- seconds before the outbreak, and after it
local REACH = 4 -- metres

local ends -- the time at which the survivors win, once there is an outbreak

local function team(name)
  local members = {}
  for _, player in ipairs(game.players()) do
    if game.team(player) == name then members[#members + 1] = player end
  end
  return members
end

on("join", function(player) player.infected = ends ~= nil end)

on("spawn", function(player) game.setTeam(player, player.infected and "red" or "blue") end)

on("hurt", function(victim, damage)
  local attacker = damage.attacker
  if attacker and attacker.infected and attacker ~= victim then
    return attacker:position():distance(victim:position()) < REACH * game.metre() and 999
  end
end)

on("death", function(victim)
  if ends and victim:isPlayer() then victim.infected = true end
end)

every(0.25, function()
  if game.isOver() then return end
  local survivors = team("blue")
  if #team("red") == 0 and #survivors >= 2 and game.time() >= GRACE then
    local first = table.remove(survivors, math.random(#survivors))
    first.infected, ends = true, ends or game.time() + LENGTH
    game.setTeam(first, "red")
    game.show(first:name() .. " is infected")
  end
  game.setTeamScore("blue", #survivors)
  game.setTeamScore("red", #team("red"))
  if not ends then
    game.hud("clock", { text = #survivors < 2 and "Waiting for a second player" or "Run!" })
  elseif #survivors == 0 then
    game.endMatch("The infection has taken everybody.")
  elseif game.time() >= ends then
    game.endMatch("The survivors win.")
  else
    local left = math.ceil(ends - game.time())
    game.hud("clock", { text = "Rescue in", value = left, bar = left / LENGTH })
    game.hud("last", #survivors == 1 and left < LENGTH - 30 and { text = "Last survivor", at = survivors[1]:eye() } or nil)
  end
end)
