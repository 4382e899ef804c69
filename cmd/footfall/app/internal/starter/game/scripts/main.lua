-- Every script in this folder runs on every map. maps/start.lua runs on start alone.
-- One in modes/ runs only in its mode, and lib/ is for require.
-- Save any of them while the game runs, and it starts again with you where you stand.

on("join", function(player)
  player:show("Welcome, " .. player:name())
  player:tell("Open the console and type: friend")
end)

command("friend", {
  help = "Call a friend, who runs to you.",
  who = "anyone",
  run = function(player)
    if not player then return "Only a player has friends." end
    local friend = game.spawnNPC(game.findAll("info_player_*")[1]:position())
    friend:walkTo(player:position() + direction(player:facing()) * 64, "run", function()
      if player:exists() then friend:setFacing((player:position() - friend:position()):yaw()) end
    end)
    after(60, function()
      if friend:exists() then friend:destroy() end
    end)
  end,
})
