-- Closes the ways by which stock Lua leaves its sandbox or outruns the instruction hook.
-- luacheck: globals dofile loadfile load collectgarbage pcall xpcall setmetatable coroutine string table

---@type fun(work: number) raises an error once the frame's budget is spent
local spend = ...

dofile, loadfile, load, collectgarbage, string.dump = nil, nil, nil, nil, nil
math.randomseed(0)

local error, rawget, tonumber, type = error, rawget, tonumber, type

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

---Charges for a library function that loops in C, before it runs.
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

charge(string, "rep", function(_, count) return (tonumber(count) or 0) / 8 end)
charge(table, "move", function(_, first, last) return 0.0 + (tonumber(last) or 0) - (tonumber(first) or 0) end)
