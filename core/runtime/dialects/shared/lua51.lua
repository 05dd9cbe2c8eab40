-- What Lua 5.1 had and 5.4 has dropped. It took a fraction wherever it wanted a whole number, too.
-- luacheck: globals math string table
---@diagnostic disable: duplicate-set-field, deprecated, inject-field, redundant-parameter

require("shared.library")
local script = require("shared.script")

local globals, integer, math_type, format, select = script.globals, script.integer, math.type, string.format, select

---A number as Lua 5.1 wrote it. Anything else stays as it is.
local function written(value) return math_type(value) == "float" and format("%.14g", value) or value end

-- The core turns `a .. b` into `a .. JOIN .. b`, which Lua works through from the right.
local JOIN, right_side = {}, nil
string.__join = setmetatable(JOIN, {
  __concat = function(left, right)
    if not rawequal(left, JOIN) then return written(left) .. right_side end
    right_side = written(right)
    return JOIN
  end,
})

local function has_fraction(...)
  for index = 1, select("#", ...) do
    if math_type((select(index, ...))) == "float" then return true end
  end
end

---The conversions of the templates that have been seen lately.
local conversions, template_count = {}, 0

local function conversions_of(template)
  if template_count == 256 then conversions, template_count = {}, 0 end
  local list = {}
  for conversion in template:gmatch("%%[-+ #%d.]*(.)") do list[#list + 1] = conversion ~= "%" and conversion or nil end
  conversions[template], template_count = list, template_count + 1
  return list
end

local TAKES_INTEGER = { c = true, d = true, i = true, o = true, u = true, x = true, X = true }

local function format_with_fractions(template, ...)
  local values = { ... }
  for index, conversion in ipairs(conversions[template] or conversions_of(template)) do
    if math_type(values[index]) == "float" then
      if TAKES_INTEGER[conversion] then values[index] = integer(values[index]) end
      if conversion == "s" and script.is_lua51 then values[index] = written(values[index]) end
    end
  end
  return format(template, table.unpack(values, 1, select("#", ...)))
end

function string.format(template, ...)
  local first, second, third, fourth = ...
  -- Scripts do this many times in a frame, and a loop over the values would take longer than the formatting.
  if first ~= nil and math_type(first) == "float" or second ~= nil and math_type(second) == "float"
    or third ~= nil and math_type(third) == "float" or fourth ~= nil and has_fraction(...) then
    return format_with_fractions(template, ...)
  end
  return format(template, ...)
end

local sub, rep, char, random = string.sub, string.rep, string.char, math.random
function string.sub(text, first, last) return sub(written(text), integer(first or 1), last and integer(last)) end
function string.rep(text, count, between) return rep(written(text), integer(count), between) end

function string.char(...)
  local codes = { ... }
  for index = 1, #codes do codes[index] = integer(codes[index]) end
  return char(table.unpack(codes))
end

function math.random(low, high) return random(low and integer(low), high and integer(high)) end

function math.pow(base, exponent) return base ^ exponent end
function math.log10(number) return math.log(number, 10) end
function math.ldexp(fraction, exponent) return fraction * 2.0 ^ exponent end
function math.sinh(x) return (math.exp(x) - math.exp(-x)) / 2 end
function math.cosh(x) return (math.exp(x) + math.exp(-x)) / 2 end
function math.tanh(x) return 1 - 2 / (math.exp(2 * x) + 1) end
math.atan2, math.mod, string.gfind = math.atan, math.fmod, string.gmatch

function math.frexp(number)
  if number == 0 or number ~= number or math.abs(number) == math.huge then return number, 0 end
  local exponent = math.floor(math.log(math.abs(number), 2)) + 1
  local fraction = number / 2.0 ^ exponent
  if math.abs(fraction) < 0.5 then return 2 * fraction, exponent - 1 end
  return fraction, exponent
end

function table.getn(list) return #list end

function table.maxn(list)
  local most = 0
  for key in pairs(list) do most = type(key) == "number" and key > most and key or most end
  return most
end

local function visiting(iterate)
  return function(list, visit)
    for key, value in iterate(list) do
      local result = visit(key, value)
      if result ~= nil then return result end
    end
  end
end
table.foreach, table.foreachi = visiting(pairs), visiting(ipairs)

-- A position past the end of a list was no error.
local insert, remove = table.insert, table.remove
function table.insert(list, at, ...)
  if select("#", ...) == 0 then
    list[#list + 1] = at
  elseif at > #list or at < 1 then
    list[at] = ...
  else
    insert(list, at, ...)
  end
end

function table.remove(list, at)
  if at == nil or at >= 1 and at <= #list then return remove(list, at) end
end

globals.unpack, globals.loadstring = table.unpack, globals.load
function globals.gcinfo() return guest.memory() // 1024 end

if script.is_lua51 then
  local concat = table.concat
  globals._VERSION = "Lua 5.1"

  function table.concat(list, between, first, last)
    local texts = {}
    for index = first or 1, last or #list do texts[index] = written(list[index]) end
    return concat(texts, between, first or 1, last or #list)
  end

  ---A level counts from the caller of the caller.
  local function function_at(where)
    if type(where) == "function" then return where end
    return guest.caller((where or 1) + 2) or error("invalid level", 0)
  end

  function globals.getfenv(where)
    local environment = where ~= 0 and guest.environment(function_at(where))
    return environment ~= _G and environment or globals
  end

  function globals.setfenv(where, environment)
    local owner = function_at(where)
    guest.set_environment(owner, environment)
    return owner
  end

  function globals.package.seeall(module) setmetatable(module, { __index = globals }) end

  function globals.module(name, ...)
    local module = globals
    for part in name:gmatch("[^.]+") do
      module[part] = module[part] or {}
      module = module[part]
    end
    module._M, module._NAME, module._PACKAGE = module, name, name:match("^(.*%.)") or ""
    globals.package.loaded[name] = module
    guest.set_environment(function_at(1), module)
    for _, option in ipairs({ ... }) do option(module) end
  end
end

return { written = written }
