-- A parade: NPCs circle through every gait, and then leap.
--
-- The script only says where each one is in each tick. The game measures how fast
-- that makes them go, and picks the gait and the stride.

local MARCHERS = 6
local TURNS = { -- metres a second, for so many seconds
  { name = "Idle", speed = 0, seconds = 2 },
  { name = "Walk", speed = 1.5, seconds = 4 },
  { name = "Run", speed = 4.75, seconds = 4 },
  { name = "Sprint", speed = 7, seconds = 4 },
  { name = "Leap", speed = 4.75, seconds = 0.7, height = 0.9 },
}

local marchers, centre, radius = {}, nil, nil
local angle, speed, turn, elapsed = 0, 0, 1, 0

-- The distance to the nearest wall from a point, up to a limit.
local function room(point, limit)
  local waist = point + vec(0, 0, game.metre())
  for yaw = 0, 345, 15 do
    local hit = game.trace(waist, waist + direction(yaw) * limit)
    if hit then limit = hit.distance end
  end
  return limit
end

-- Finds the widest ring, of up to 4 m, on the floor ahead of a player.
local function findRing(player)
  local metre = game.metre()
  for distance = 0, 9 do
    local ahead = player:eye() + direction(player:facing()) * distance * metre
    local point = not game.trace(player:eye(), ahead, player) and game.floor(ahead)
    local fits = point and room(point, 4.75 * metre) - 0.75 * metre
    if fits and (not radius or fits >= radius - 1) then centre, radius = point, fits end
  end
  radius = math.max(radius or 0, metre)
  centre = centre or player:position()
end

local function place(i)
  local yaw = angle + i * 360 / MARCHERS
  return centre + direction(yaw) * radius, yaw + 90
end

on("join", function(player)
  if centre then return end
  findRing(player)
  for i = 1, MARCHERS do
    marchers[i] = game.spawnNPC(place(i))
    marchers[i]:setMoveType("none") -- no physics: it stays where it is put
  end
  marchers[1]:setLumos(true)
end)

on("tick", function(dt)
  if not centre then return end
  elapsed = elapsed + dt
  if elapsed >= TURNS[turn].seconds then
    turn, elapsed = turn % #TURNS + 1, 0
    game.show(TURNS[turn].name)
  end
  local now = TURNS[turn]
  speed = speed + (now.speed - speed) * math.min(8 * dt, 1)
  angle = angle + math.deg(speed * game.metre() * dt / radius)

  local share = elapsed / now.seconds
  local height = (now.height or 0) * 4 * share * (1 - share) * game.metre()
  for i, npc in ipairs(marchers) do
    if npc:exists() and not npc:isDead() then
      local feet, yaw = place(i)
      npc:setPosition(feet + vec(0, 0, height))
      npc:setFacing(yaw)
      npc:setInAir(now.height ~= nil)
    end
  end
end)
