---@meta
-- Footfall's script API, for editors that use the Lua language server. The game
-- never runs this file. Lengths are in map units with Z up, angles in degrees and
-- times in seconds.

---A point or a direction. It cannot be changed, and has + - * / and ==.
---Wherever one is wanted, {x, y, z} will do.
---@class Vec
---@field x number
---@field y number
---@field z number
---@operator add(Vec): Vec
---@operator sub(Vec): Vec
---@operator mul(number): Vec
---@operator div(number): Vec
---@operator unm: Vec
local Vec = {}

---@param x? number
---@param y? number
---@param z? number
---@return Vec
function vec(x, y, z) end

---The unit vector of a view. Yaw 0 is +X and 90 is +Y; positive pitch looks down.
---@param yaw number
---@param pitch? number
---@return Vec
function direction(yaw, pitch) end

---@return number
function Vec:length() end

---@param other Vec
---@return number
function Vec:distance(other) end

---@param other Vec
---@return number
function Vec:dot(other) end

---The same direction, of length 1.
---@return Vec
function Vec:unit() end

---@return number
function Vec:yaw() end

---@class Damage
---@field amount integer
---@field attacker? Entity
---@field inflictor? Entity what struck, such as a rocket
---@field cause string such as "rifle" or "lava"
---@field part string such as "head" or "left leg", or "none"
---@field point Vec

---Adds a handler for an event. A chat handler that returns false withholds the line.
---A hurt handler may return false to refuse the blow, or a number to do that much instead.
---@overload fun(event: "hurt", handler: fun(victim: Entity, damage: Damage): number|false|nil)
---@overload fun(event: "spawn", handler: fun(player: Entity))
---@overload fun(event: "fire", handler: fun(shooter: Entity, weapon: string))
---@overload fun(event: "pickup"|"use", handler: fun(player: Entity, thing: Entity))
---@overload fun(event: "start"|"end", handler: fun())
---@overload fun(event: "load", handler: fun(changed: boolean))
---@overload fun(event: "tick", handler: fun(dt: number))
---@overload fun(event: "join"|"leave", handler: fun(player: Entity))
---@overload fun(event: "chat", handler: fun(player: Entity?, text: string): boolean?)
---@overload fun(event: "damage"|"death", handler: fun(victim: Entity, damage: Damage))
---@overload fun(event: "signal", handler: fun(sender: Entity, signal: string, activator: Entity?))
function on(event, handler) end

---Writes to the host's console.
function print(...) end

---@class Timer
local Timer = {}

---Runs a function once, after a delay.
---@param seconds number
---@param run fun(timer: Timer)
---@return Timer
function after(seconds, run) end

---Runs a function again and again, first after one period.
---@param seconds number
---@param run fun(timer: Timer)
---@return Timer
function every(seconds, run) end

function Timer:cancel() end

---@class Command
---@field help? string
---@field usage? string the arguments, as in "[COUNT]"
---@field who? "host"|"anyone" the default is "host"
---@field run fun(player: Entity?, ...: string): string|false|nil returns the reply, or false for the usage

---Declares a console command. Top level only.
---@param name string
---@param command Command
function command(name, command) end

---@alias UseType "toggle"|"off"|"on"|"set"

---@class Class
---@field help? string
---@field brush? boolean whether it is made of brushes
---@field size? [number, number] half width and height
---@field keys? table<string, any> NAME = DEFAULT, or NAME = {DEFAULT, HELP}; read them from self.keys
---@field takes? table<string, fun(self: Entity, activator: Entity?)> what each signal does
---@field sends? table<string, string> help for each signal that it announces
---@field preSpawn? fun(self: Entity)
---@field spawn? fun(self: Entity)
---@field postSpawn? fun(self: Entity) when all of the map's entities have spawned
---@field preThink? fun(self: Entity)
---@field think? fun(self: Entity) after thinkIn or thinkEvery
---@field postThink? fun(self: Entity)
---@field touch? fun(self: Entity, other: Entity, normal: Vec)
---@field use? fun(self: Entity, activator: Entity?, how: UseType, value: number)
---@field pain? fun(self: Entity, damage: Damage)
---@field die? fun(self: Entity, damage: Damage)
---@field blocked? fun(self: Entity, other: Entity)
---@field arrive? fun(self: Entity) at the end of moveTo
---@field remove? fun(self: Entity)

---Declares an entity class for maps, game.spawn and ent_create. Top level only.
---@param name string
---@param class Class
function class(name, class) end

---The map in play. It is not there yet while the top level of a script runs.
game = {}

---The seconds since the map started.
---@return number
function game.time() end

---The map's name.
---@return string
function game.map() end

---How many units make a metre on this map.
---@return number
function game.metre() end

---The players and bots.
---@return Entity[]
function game.players() end

---The oldest entity of a name.
---@param name string
---@return Entity?
function game.find(name) end

---The entities whose name or class fits a pattern, in which * and ? are wildcards.
---@param pattern string
---@return Entity[]
function game.findAll(pattern) end

---The entities whose boxes come within a distance of a point.
---@param centre Vec
---@param radius number
---@return Entity[]
function game.within(centre, radius) end

---@class Hit
---@field point Vec
---@field normal Vec
---@field distance number
---@field entity? Entity nil for the map itself
---@field part string

---What a bullet would hit between two points, or nil.
---@param from Vec
---@param to Vec
---@param skip? Entity
---@return Hit?
function game.trace(from, to, skip) end

---Where a character could stand, at or below a point.
---@param point Vec
---@return Vec?
function game.floor(point) end

---Makes an entity of any class, as if a map held it.
---@param class string
---@param origin Vec
---@param keys? table<string, string|number|boolean|Vec>
---@return Entity
function game.spawn(class, origin, keys) end

---Makes a character that stands until it is moved.
---@param feet Vec
---@param yaw? number
---@return Entity
function game.spawnNPC(feet, yaw) end

---Writes a line on every player's screen.
function game.say(text) end

---Shows text in the middle of every player's screen.
function game.show(text) end

---@param point Vec
---@param damage number at the centre
---@param radius number
---@param attacker? Entity
function game.explode(point, damage, radius, attacker) end

---Ends the map, for one on the search path or else the next in the rotation.
---@param name? string
function game.changeMap(name) end

---Anything in the world. A script may keep fields of its own in one.
---@class Entity
---@field keys table<string, any> the declared keys, for a script's own class
---@field [string] any
local Entity = {}

---False once it has been removed, when every other method raises an error.
---@return boolean
function Entity:exists() end

---@return boolean
function Entity:isPlayer() end

---@return boolean
function Entity:isNPC() end

---@return boolean
function Entity:isCharacter() end

---@return boolean
function Entity:isDead() end

---@return string
function Entity:class() end

---A player's name, or the targetname of anything else.
---@return string
function Entity:name() end

---@param name string the targetname
function Entity:setName(name) end

---A key as the map wrote it.
---@param name string
---@return string?
function Entity:key(name) end

---Its origin, which for a character is between the feet.
---@return Vec
function Entity:position() end

---The middle of its box. Use this for doors and other brushes.
---@return Vec
function Entity:centre() end

---@return Vec
function Entity:eye() end

---@return Vec
function Entity:velocity() end

---@return number yaw
function Entity:facing() end

---@param other Entity
---@return boolean
function Entity:canSee(other) end

---Slides it to a point, through anything. A character's gait follows.
---@param point Vec
function Entity:setPosition(point) end

---Puts it at a point, at rest, with nothing drawn on the way.
---@param point Vec
---@param yaw? number
function Entity:teleport(point, yaw) end

---@param yaw number
function Entity:setFacing(yaw) end

---@param angles Vec pitch, yaw and roll
function Entity:setAngles(angles) end

---@param velocity Vec
function Entity:setVelocity(velocity) end

---Sends it to a point as a door goes, pushing others, and then calls arrive.
---@param point Vec
---@param speed number units a second
function Entity:moveTo(point, speed) end

---@param halfWidth number
---@param height number
function Entity:setSize(halfWidth, height) end

---With "none", others walk through it, and an NPC through them. Shots still hit a character.
---@param solid "none"|"trigger"|"box"|"bsp"
function Entity:setSolid(solid) end

---"walk" and "step" make it a character.
---@param type "none"|"noclip"|"walk"|"step"|"fly"|"toss"|"bounce"|"missile"|"push"|"stop"
function Entity:setMoveType(type) end

---@param prop string from the catalogue: one in the game's models/props/, or such as "barrel", "brazier", "key" or "lamp"
function Entity:setProp(prop) end

---Each part runs from 0 to 255.
function Entity:setColour(red, green, blue) end

---@param effect "spin"|"flame"|"smoke"|"blood"|"glow"|"alternate"|"additive"|"invisible"
---@param on? boolean
function Entity:setEffect(effect, on) end

---@param sound string from the catalogue: one in the game's sounds/, or such as "button", "secret" or "teleport"
function Entity:sound(sound) end

---@return integer
function Entity:health() end

---Sets its health, and lets it be hurt.
---@param health integer
function Entity:setHealth(health) end

---Adds health, up to 100.
---@param amount integer
---@return boolean needed
function Entity:heal(amount) end

---@param amount integer
---@param attacker? Entity
function Entity:hurt(amount, attacker) end

---Removes anything but a player.
function Entity:destroy() end

---Uses it, as a trigger that targets it would.
---@param activator? Entity
---@param how? UseType
---@param value? number
function Entity:use(activator, how, value) end

---Uses whatever its key target names.
---@param activator? Entity
function Entity:fireTargets(activator) end

---Gives it a signal that its class takes, such as "open", "close" or "lock".
---@param signal string
---@param activator? Entity
function Entity:send(signal, activator) end

---Adds a handler for a signal that it sends, such as "opened", "closed" or "pressed".
---@param signal string
---@param handler fun(sender: Entity, activator: Entity?)
function Entity:on(signal, handler) end

---Makes it send a signal to whoever listens.
---@param signal string
---@param activator? Entity
function Entity:announce(signal, activator) end

---@param seconds number
function Entity:thinkIn(seconds) end

---@param seconds number
function Entity:thinkEvery(seconds) end

function Entity:stopThinking() end

---Sends an NPC to a point, round whatever is in the way.
---@param feet Vec
---@param pace? "walk"|"run"|"sprint"|number metres a second; the default is a walk
---@param done? fun(npc: Entity, arrived: boolean) arrived is false where there was no way
function Entity:walkTo(feet, pace, done) end

---Ends a walkTo, without calling its done.
function Entity:halt() end

---@param name string a character in a game folder's models/
function Entity:setModel(name) end

---Shows a character falling.
---@param on? boolean
function Entity:setInAir(on) end

---Seats a character on a mount. A player then flies it, and an NPC goes where it is steered.
---@param on? boolean
---@param id? string|integer one of the catalogue's mounts, or its place from 1. Any other number up to 255 is the first
function Entity:setMounted(on, id) end

---Shows a character casting a spell over and over, which does nothing: see game.cast.
---@param on? boolean
---@param id? string|integer one of the catalogue's spells, or its place from 1. Any other number up to 255 plays the attack
function Entity:setCasting(on, id) end

---Makes a character carry a light.
---@param on? boolean
function Entity:setLumos(on) end

---@param pitch number positive looks down
function Entity:setAimPitch(pitch) end

---Writes a line on a player's screen.
function Entity:tell(text) end

---Shows text in the middle of a player's screen.
function Entity:show(text) end

---Gives a player what the console's give does.
---@param what string such as "shotgun", "shells", "push", "armour" or "keys"
---@param amount? integer
function Entity:give(what, amount) end

---@param points integer
function Entity:addScore(points) end

---Runs scripts/A/B.lua for "a.b", once, and returns what it did. Only at the top level.
---@param name string
---@return any
function require(name) end

---@alias Mode "coop"|"deathmatch"|"tdm"|"ctf"
---@alias Team "red"|"blue"

---Makes the script a mode, built on one of the game's. Only at the top level.
---As scripts/modes/NAME.lua, with NAME among the modes of game.toml, it runs only when players choose it.
---@param mode Mode
function game.setMode(mode) end

---The built-in mode that is being played, or built on.
---@return Mode
function game.mode() end

---Shows the result, and goes on to the next map.
---@param result string
function game.endMatch(result) end

---@return boolean
function game.isOver() end

---@param player Entity
---@return integer
function game.score(player) end

---@param player Entity
---@param score integer
function game.setScore(player, score) end

---@param player Entity
---@return Team?
function game.team(player) end

---Respawns a player in a team, unless they are in it or are a spectator.
---@param player Entity
---@param team Team
function game.setTeam(player, team) end

---@param team Team
---@return integer
function game.teamScore(team) end

---@param team Team
---@param score integer
function game.setTeamScore(team, score) end

---@param player Entity
---@return boolean
function game.isSpectator(player) end

---Gives a player a fresh body, unless they are a spectator.
---@param player Entity
function game.respawn(player) end

---Takes a player's weapons, ammunition and spells. A weapon that is `kept`, as the baton is, stays.
---@param player Entity
function game.disarm(player) end

---@param character Entity
---@return string? the weapon in its hand
function game.weapon(character) end

---@param character Entity
---@return string? the mount that it flies
function game.mount(character) end

---Makes a character cast a spell along its aim, whether or not it knows it.
---@param character Entity
---@param spell string such as "push", "shield" or "lift"
function game.cast(character, spell) end

---@class Widget
---@field text? string|number
---@field value? string|number stands out at the end of the line
---@field bar? number 0 to 1
---@field colour? integer[] red, green and blue, 0 to 255
---@field at? "right"|"left"|"bottom"|Vec a vec makes it a marker in the world

---Puts something on the HUD, in place of what had that name. Without a widget, takes that away.
---A HUD holds 16, with 60 characters in each text.
---@param name string
---@param widget? Widget
---@param player? Entity the default is everybody
function game.hud(name, widget, player) end

---@alias Plain number|string|boolean|Vec|nil

---Keeps a value for every script, from map to map.
---@param name string
---@param value Plain
function game.remember(name, value) end

---@param name string
---@return Plain
function game.recall(name) end

---Gives an entity a field that every script can read with game.field.
---@param entity Entity
---@param name string
---@param value Plain
function game.setField(entity, name, value) end

---@param entity Entity
---@param name string
---@return Plain
function game.field(entity, name) end
