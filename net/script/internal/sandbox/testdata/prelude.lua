-- What the programs that are compared with lua5.1 have to hand. Each returns shown().
local lines = {}

local function describe(v)
  if v ~= v then return "nan" end -- whose sign depends on the processor
  if type(v) == "number" then return string.format("%.17g", v + 0) end
  if type(v) == "string" then return (string.format("%q", v):gsub("%-nan", "nan"):gsub("%-NAN", "NAN")) end
  if type(v) == "boolean" then return tostring(v) end
  return type(v)
end

-- show notes its arguments, and returns them.
function show(...)
  local words = {}
  for i = 1, select("#", ...) do words[i] = describe((select(i, ...))) end
  lines[#lines + 1] = table.concat(words, " ")
  return ...
end

local function outcome(ok, ...)
  if ok then show(...) else show("failed") end
end

-- try shows a call's results, or only that it failed: the wording of errors differs.
function try(...) outcome(pcall(...)) end

-- dump shows a table's entries, in an order that does not depend on hashing.
function dump(t)
  local entries = {}
  for k, v in pairs(t) do entries[#entries + 1] = describe(k) .. "=" .. describe(v) end
  table.sort(entries)
  show(table.concat(entries, " "))
end

function shown() return table.concat(lines, "\n") end
