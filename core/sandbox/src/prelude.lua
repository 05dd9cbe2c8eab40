-- Makes stock Lua safe and repeatable: it closes the ways out of the sandbox and past the count of work, and hides all
-- that differs from one run to the next. Returns the metatable that the tables in `state` are given.
-- luacheck: globals dofile loadfile load collectgarbage pcall xpcall setmetatable coroutine string table utf8
-- luacheck: globals next pairs rawlen tostring tonumber warn
---@diagnostic disable: duplicate-set-field

---@alias Text string|number
---@type fun(work: number), fun(text: Text, pattern: Text, start: integer, mode: integer, last_end?: integer): ...
local spend, search = ...
local ANCHORED, UNANCHORED, PLAIN, EITHER = 0, 1, 2, 3

dofile, loadfile, load, collectgarbage, warn, string.dump = nil, nil, nil, nil, nil, nil

local error, getmetatable, rawget, select, type = error, getmetatable, rawget, select, type
local stock_next, stock_tonumber, stock_tostring, stock_sort = next, tonumber, tostring, table.sort
local byte, sub, format, concat, unpack = string.byte, string.sub, string.format, table.concat, table.unpack
local math_type, tointeger = math.type, math.tointeger

-- Errors

---Passes results on, unless the budget is spent: that error cannot be caught.
local function unless_spent(...)
  spend(0)
  return ...
end

---@param catch function
---@return function
local function rethrowing(catch)
  return function(...) return unless_spent(catch(...)) end
end

local stock_pcall, stock_xpcall = pcall, rethrowing(xpcall)
pcall = rethrowing(pcall)
coroutine.resume = rethrowing(coroutine.resume)
coroutine.close = rethrowing(coroutine.close)

-- A handler for the hook's own error would run with the hook off.
function xpcall(body, handler, ...)
  return stock_xpcall(body, function(problem)
    if stock_pcall(spend, 0) then return handler(problem) end
    return problem
  end, ...)
end

-- So would a finalizer. A weak table would show when the collector runs.
local stock_setmetatable = setmetatable
function setmetatable(object, metatable)
  if type(metatable) == "table" then
    if rawget(metatable, "__gc") ~= nil then error("__gc is not allowed", 2) end
    if rawget(metatable, "__mode") ~= nil then error("weak tables are not allowed", 2) end
  end
  return stock_setmetatable(object, metatable)
end

-- Library functions that loop in C without allocating, which the meter would not see

---@param library table
---@param name string
---@param work fun(...): number
local function charge(library, name, work)
  local stock = library[name]
  library[name] = function(...)
    spend(work(...))
    return stock(...)
  end
end

---@return number
local function number(value, default) return 0.0 + (stock_tonumber(value) or default) end
---@return number
local function size(value) return (type(value) == "string" or type(value) == "table") and #value or 0 end

charge(string, "rep", function(_, count) return number(count, 0) / 8 end)
charge(string, "byte", function(text, first, last) return last and last ~= first and size(text) or 0 end)
charge(table, "move", function(_, first, last) return number(last, 0) - number(first, 0) end)
charge(table, "unpack", function(list, first, last) return number(last, size(list)) - number(first, 1) end)
charge(table, "concat", function(list, _, first, last) return number(last, size(list)) - number(first, 1) end)
charge(table, "remove", function(list, at) return at and size(list) - number(at, 0) or 0 end)
charge(table, "insert", function(list, at, ...) return select("#", ...) > 0 and size(list) - number(at, 0) or 0 end)
for _, name in ipairs({ "pack", "packsize", "unpack" }) do charge(string, name, size) end
for _, name in ipairs({ "codepoint", "len", "offset" }) do charge(utf8, name, size) end
for _, name in ipairs({ "add", "sub", "mul", "div", "idiv", "mod", "pow", "unm" }) do
  charge(getmetatable(""), "__" .. name, function(left, right) return size(left) + size(right) end)
end
charge(_G, "tonumber", function(text) return type(text) == "string" and #text or 0 end)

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

---A merge sort, so equal items keep their order. Lua's own picks its pivots by the clock.
function table.sort(list, is_less)
  local count, from, to, width = #list, {}, {}, 1
  for index = 1, count do from[index] = list[index] end
  while width < count do
    for start = 1, count, 2 * width do
      local left, middle = start, start + width
      local right, last = middle, middle + width - 1 < count and middle + width - 1 or count
      for index = start, last do
        local takes_right = left == middle
        if not takes_right and right <= last then
          if is_less then takes_right = is_less(from[right], from[left]) else takes_right = from[right] < from[left] end
        end
        if takes_right then to[index], right = from[right], right + 1 else to[index], left = from[left], left + 1 end
      end
    end
    from, to, width = to, from, 2 * width
  end
  for index = 1, count do list[index] = from[index] end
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

-- Patterns, on a matcher that counts its steps

---@return integer|nil start from 1, or nil if it is past the end
local function start_in(text, start)
  start = start == nil and 1 or tointeger(start) or error("the start must be a whole number", 3)
  if start < 0 then start = #(text .. "") + start + 1 end
  return start < 1 and 1 or start
end

---The captures, or the whole match if there are none.
local function captures(text, first, last, ...)
  if not first then return nil end
  if ... == nil then return sub(text, first, last) end
  return ...
end

function string.find(text, pattern, start, is_plain)
  return search(text, pattern, start_in(text, start), is_plain and PLAIN or EITHER)
end

function string.match(text, pattern, start)
  return captures(text, search(text, pattern, start_in(text, start), ANCHORED))
end

function string.gmatch(text, pattern, start)
  local at, last_end = start_in(text, start), nil
  local function advance(first, last, ...)
    if first then at, last_end = last + 1, last end
    return captures(text, first, last, ...)
  end
  return function() return advance(search(text, pattern, at, UNANCHORED, last_end)) end
end

---@param template string with %0 to %9 and %%
---@return string
local function expand(template, whole, ...)
  local parts, at = {}, 1
  while true do
    local mark = search(template, "%", at, PLAIN)
    parts[#parts + 1] = sub(template, at, mark and mark - 1)
    if not mark then return concat(parts) end
    local code = (byte(template, mark + 1) or 0) - byte("0")
    local part = code == 0 and whole or code >= 1 and code <= 9 and (select(code, ...)) or nil
    if sub(template, mark + 1, mark + 1) == "%" then part = "%" end
    parts[#parts + 1] = part or error("invalid use of '%' or invalid capture index in replacement string", 4)
    at = mark + 2
  end
end

function string.gsub(text, pattern, replacement, most)
  local kind = math_type(replacement) and "string" or type(replacement)
  if kind ~= "string" and kind ~= "table" and kind ~= "function" then
    error("bad argument #3 to 'gsub' (string/function/table expected, got " .. kind .. ")", 2)
  end
  local parts, at, last_end, count = {}, 1, nil, 0
  local function replace(first, last, ...)
    if not first then return false end
    local whole = sub(text, first, last)
    local new
    if kind == "string" then
      new = expand(replacement .. "", whole, captures(text, first, last, ...))
    elseif kind == "table" then
      new = replacement[captures(text, first, last, ...)]
    else
      new = replacement(captures(text, first, last, ...))
    end
    if new and type(new) ~= "string" and not math_type(new) then
      error("invalid replacement value (a " .. type(new) .. ")", 3)
    end
    parts[2 * count + 1], parts[2 * count + 2] = sub(text, at, first - 1), new or whole
    at, last_end, count = last + 1, last, count + 1
    return sub(pattern, 1, 1) ~= "^"
  end
  repeat until most and count >= most or not replace(search(text, pattern, at, ANCHORED, last_end))
  return concat(parts) .. sub(text, at), count
end

return { __len = border, __metatable = false }
