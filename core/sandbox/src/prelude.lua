-- Makes stock Lua safe: it closes the ways out of the sandbox and past the count of work.
-- luacheck: globals dofile loadfile load collectgarbage pcall xpcall setmetatable coroutine string table utf8
-- luacheck: globals tonumber warn
---@diagnostic disable: duplicate-set-field

---@alias Text string|number
---@type fun(work: number), fun(text: Text, pattern: Text, start: integer, mode: integer, last_end?: integer): ...
local spend, search = ...
local ANCHORED, UNANCHORED, PLAIN, EITHER = 0, 1, 2, 3

dofile, loadfile, load, collectgarbage, warn, string.dump = nil, nil, nil, nil, nil, nil

local error, getmetatable, rawget, select, type = error, getmetatable, rawget, select, type
local stock_tonumber, byte, sub, concat = tonumber, string.byte, string.sub, table.concat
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

-- So would a finalizer.
local stock_setmetatable = setmetatable
function setmetatable(object, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then error("__gc is not allowed", 2) end
  return stock_setmetatable(object, metatable)
end

-- The functions that `repeatable.lua` builds on, before they are charged for.
local stock = { sort = table.sort, unpack = table.unpack }

-- Library functions that loop in C without allocating, which the meter would not see

---@param library table
---@param name string
---@param work fun(...): number
local function charge(library, name, work)
  local uncharged = library[name]
  library[name] = function(...)
    spend(work(...))
    return uncharged(...)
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

---A merge sort, so equal items keep their order. Lua's own picks its pivots by the clock, and its work is not counted.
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

return stock
