-- A mode: it runs only while it is chosen, in the menu or with "gamemode king_of_the_hill".
-- Whoever stands alone by the entity called hill scores a point each second.

local players = require("lib.players")

local GOAL, REACH = 30, 3 -- points, and metres

game.setMode("deathmatch")

on("join", function(player) player.held = game.score(player) end) -- one who comes back has their score

every(1, function()
  local hill = game.find("hill")
  if game.isOver() or not hill then return end
  local near = players.near(hill:position(), REACH)
  if #near == 1 then
    local king = near[1]
    king.held = king.held + 1
    hill:sound("message")
    if king.held >= GOAL then game.endMatch(king:name() .. " is king of the hill.") end
  end
  local holder = #near == 1 and near[1]:name() or #near == 0 and "Free" or "Contested"
  game.hud("hill", { text = holder, colour = { 255, 200, 90 }, at = hill:position() + vec(0, 0, 96) })
  for _, player in ipairs(game.players()) do
    game.setScore(player, player.held) -- kills count for nothing
    game.hud("held", { text = "Hill", value = player.held .. "/" .. GOAL, bar = player.held / GOAL }, player)
  end
end)
