-- A door puzzle: ring three bells in the right order, and the vault opens.
-- It needs buttons named bell1 to bell3 and a door named vault, as in the map
-- that "footfall new" makes.

local ORDER = { "bell2", "bell3", "bell1" }
local HINT = "Middle, right, left."

local rung = 0

local function ring(bell, player)
  if rung == #ORDER then return end
  if bell:name() == ORDER[rung + 1] then
    rung = rung + 1
  else
    rung = bell:name() == ORDER[1] and 1 or 0
    bell:sound("locked")
    if player and player:isPlayer() then player:show(HINT) end
  end
  if rung == #ORDER then game.find("vault"):send("open", player) end
end

on("start", function()
  local vault = game.find("vault")
  if not (vault and game.find("bell1") and game.find("bell2") and game.find("bell3")) then
    return game.say("This map has no vault and bells. Make one that has with: footfall new mygame")
  end
  vault:send("lock") -- now only a signal opens it
  vault:on("opened", function() game.show("The vault is open") end)
  vault:on("closed", function() rung = 0 end)
  for _, name in ipairs(ORDER) do game.find(name):on("pressed", ring) end
end)
