-- Each paragraph is a program that must show the same here as in lua5.1.
local a, b = 1, 2
a, b = b, a
show(a, b, tonumber("1e2"), "010" + 0, math.huge, tostring(0.1 + 0.2), 0.1 + 0.2 .. "", 1 % 0.1)
show(("THE (quick) fox"):find("%f[%a]%a+%f[%A]", 5))
local t = {1, 2, 3}
show(table.remove(t, 0))
dump(t)

for n = -20, 22 do show(10 ^ n, math.log10(10 ^ n)) end
for n = 1, 40 do show((n ^ 3) ^ (1 / 3), math.log(2 ^ n) / math.log(2), 1.1 ^ n, math.exp(n / 4), math.log(n)) end
show(2 ^ 1023, 2 ^ 1024, 2 ^ -1074, (-2) ^ 3, (-8) ^ (1 / 3), 0 ^ 0, 1 ^ 1e300, math.exp(1), math.exp(-800), math.log(0))

local t = {}
for i = 1, 10000 do t[#t + 1] = i * 7919 % 10007 end
table.sort(t)
table.insert(t, 1, 0)
show(#t, table.remove(t, 4090), table.remove(t), #t, #table.concat(t), unpack(t, 4093, 4098))
local count, ordered = 0, true
for i in ipairs(t) do count = count + 1 end
for k in pairs(t) do count = count - 1 ordered = ordered and k == #t - count end
show(count, ordered)
while #t > 0 do t[#t] = nil end
show(next(t))

local function count(...) return #{...}, select("#", unpack({...})) end
show(count(nil, nil, 3), count(1, nil, 3), count(1, nil), count(nil, 2, nil), count(1, nil, 3, nil))
local t = {1, 2, 3, 4, 5}
t[2] = nil
show(#t)
t = {}
t[5] = 1
show(#t)
t[1], t[100] = 1, 1
show(#t, #setmetatable({}, {__len = function() return 9 end}))

show(pcall(error, "x"))
show(pcall(error))
show(pcall(function() error("100%d") end))
show(pcall(function() error(42) end))
show(pcall(function() error(42, 0) end))
local function blame() error("yours", 2) end
show(pcall(function()
  blame()
end))
show(pcall(function() return blame() end))
show(pcall(blame))
show(pcall(function() assert(false, "5%s") end))
show(pcall(assert, nil))
show(assert(1, 2, 3))
show(xpcall(function(...) return select("#", ...) end, show, 1))
show(xpcall(error, function() return 1, 2 end))
show(xpcall(function() error("x") end, function() end))
show((pcall(nil)), (xpcall(error, error)))

local outer
outer = coroutine.create(function(...)
  show(coroutine.running() == outer, coroutine.status(outer), pcall(coroutine.running))
  show(coroutine.resume(coroutine.create(function() return coroutine.status(outer), coroutine.resume(outer) end)))
  show(coroutine.resume(outer))
  local x, y, z = coroutine.yield(...)
  show(x, y, z, pcall(coroutine.yield))
  error({})
end)
show(coroutine.running(), coroutine.status(outer), coroutine.resume(outer, 1, nil))
show(coroutine.resume(outer, 2))
show(coroutine.status(outer), coroutine.resume(outer))
local failing = coroutine.wrap(function() error("inside") end)
show(pcall(function() failing() end))
show(pcall(failing))
try(coroutine.yield)
try(coroutine.create, type)
show(coroutine.wrap(function() return select(2, 1, 2, 3) end)())
try(coroutine.wrap(function() for _ in coroutine.yield do end end))
try(coroutine.wrap(function() return setmetatable({}, {__index = function() return coroutine.yield() end}).x end))
try(coroutine.wrap(function() table.sort({1, 2}, coroutine.yield) end))

local guarded = setmetatable({}, {__metatable = "mine", __tostring = function() return "it" end})
show(getmetatable(guarded), tostring(guarded), getmetatable(1), getmetatable("").__index == string, string.__index)
try(setmetatable, guarded, {})
try(setmetatable, "", {})
try(setmetatable, {})
try(rawset, {}, 0 / 0, 1)
try(rawset, {}, nil, 1)
show(rawset({}, 1, 2)[1], rawequal(guarded, guarded), rawequal("a", "a"), rawget({5}, 1))
getmetatable("").__mod = string.format
show("%d!" % 3, "7" % 4)

local function sum(n) if n == 0 then return 0 end return n + sum(n - 1) end
local function loop(n) if n == 0 then return "done" end return loop(n - 1) end
show(sum(900), loop(100000), "\65\t\
", [==[
]]]==], ("x").len == string.len, #{n = 1}, -2 ^ 2, 2 ^ -1, not 1 == 2)

show(table.foreach({x = 1}, function(k, v) return k .. v end), table.foreach({1, 2}, function(...) show(...) end))
try(table.sort, {3, 1, 2, 5, 4}, function() return true end)
try(table.insert, {}, 1, 2, 3)
try(math.random, 2, 1)
show(math.random(5, 5), math.random("1"), tostring(-0.5 + 0.5), tostring(-(0.5 - #"a" / 2)))
