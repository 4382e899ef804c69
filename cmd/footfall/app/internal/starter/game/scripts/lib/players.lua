-- A module: any script can have it with require("lib.players").

local players = {}

---The living players within so many metres of a point.
---@param point Vec
---@param metres number
---@return Entity[]
function players.near(point, metres)
  local found = {}
  for _, player in ipairs(game.players()) do
    local playing = not player:isDead() and not game.isSpectator(player)
    if playing and player:position():distance(point) <= metres * game.metre() then found[#found + 1] = player end
  end
  return found
end

return players
