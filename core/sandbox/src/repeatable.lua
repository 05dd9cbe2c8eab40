-- Hides all that differs from one run of Lua to the next. Returns the metatable that the tables in `state` are given.
-- luacheck: globals next pairs rawlen setmetatable string tostring
---@diagnostic disable: duplicate-set-field

local spend, search, stock = ...
local UNANCHORED = 1

local error, getmetatable, rawget, select, type = error, getmetatable, rawget, select, type
local stock_next, stock_tostring, stock_sort, unpack = next, tostring, stock.sort, stock.unpack
local sub, format = string.sub, string.format

-- A weak table would show when the collector runs.
local safe_setmetatable = setmetatable
function setmetatable(object, metatable)
  if type(metatable) == "table" and rawget(metatable, "__mode") ~= nil then error("weak tables are not allowed", 2) end
  return safe_setmetatable(object, metatable)
end

-- No address

local HIDDEN = { table = true, ["function"] = true, thread = true, userdata = true }

function tostring(...)
  local value = ...
  if not HIDDEN[type(value)] or type(value) == "userdata" then return stock_tostring(...) end
  local text = stock_tostring(value)
  local address = format(": %p", value)
  return sub(text, -#address) == address and sub(text, 1, -#address - 1) or text
end

function string.format(template, ...)
  local values, count = { ... }, select("#", ...)
  for index = 1, count do
    if HIDDEN[type(values[index])] then values[index] = tostring(values[index]) end
  end
  local at = 1
  while type(template) == "string" do
    local _, last, conversion = search(template, "%%[-+ #%d.]*(.)", at, UNANCHORED)
    if not last then break end
    if conversion == "p" then error("%p is not allowed", 2) end
    at = last + 1
  end
  return format(template, unpack(values, 1, count))
end

-- One order for keys: numbers, then strings, then false and true

local RANKS = { number = 1, string = 2, boolean = 3 }

local function comes_before(left, right)
  local left_rank, right_rank = RANKS[type(left)] or 4, RANKS[type(right)] or 4
  if left_rank ~= right_rank then return left_rank < right_rank end
  if left_rank == 4 then
    return not rawequal(left, right) and error("tables and functions have no order, as the keys of a loop must")
  end
  if left_rank == 3 then return right and not left end
  return left < right
end

function next(object, previous)
  local least
  for key in stock_next, object do
    if (previous == nil or comes_before(previous, key)) and (least == nil or comes_before(key, least)) then
      least = key
    end
  end
  if least == nil then return nil end
  return least, rawget(object, least)
end

function pairs(object)
  if type(object) ~= "table" then error("bad argument #1 to 'pairs' (not a table but " .. type(object) .. ")", 2) end
  local metatable = getmetatable(object)
  if type(metatable) == "table" and metatable.__pairs then return metatable.__pairs(object) end
  local keys, count, strings, is_sequence = {}, 0, 0, true
  for key in stock_next, object do
    count = count + 1
    keys[count], is_sequence = key, is_sequence and key == count
    if type(key) == "string" then strings = strings + 1 end
  end
  if not is_sequence then
    spend(16 * count)
    stock_sort(keys, strings < count and comes_before or nil)
  end
  local index = 0
  return function()
    while index < count do
      index = index + 1
      local value = rawget(object, keys[index])
      if value ~= nil then return keys[index], value end
    end
  end, object, nil
end

---A length that depends only on what a table holds. Lua's own, for one with holes, also depends on how it grew.
---@param list table
---@return integer
local function border(list)
  local low, high = 0, 1
  while rawget(list, high) ~= nil and high < 1 << 62 do low, high = high, 2 * high end
  while high - low > 1 do
    local middle = (low + high) // 2
    if rawget(list, middle) == nil then high = middle else low = middle end
  end
  return low
end

local stock_rawlen = rawlen
function rawlen(value) return type(value) == "table" and border(value) or stock_rawlen(value) end

return { __len = border, __metatable = false }
