-- The script itself: its globals, its main loop, its callbacks and its errors.

local script = {
  ---@type table<string, any>
  globals = {},
  file = "",
  ---Whether an error in a callback ends the script, or is only reported.
  stops_on_any_error = false,
  is_lua51 = false,
  ---Puts out what the script has written and not flushed.
  flush = function() end,
}

local MAX_COMPLAINTS = 20
local DEEPEST_CALL = 40

local resume, running, yield = coroutine.resume, coroutine.running, coroutine.yield
local floor, math_type = math.floor, math.type
local main, waits_for_frame
local said, complaints = {}, 0

---A number as the whole one that C would make of it.
---@return integer
function script.integer(value)
  if math_type(value) == "integer" then return value end
  local number = tonumber(value) or error("a number was expected, not " .. type(value), 0)
  if number ~= number or number >= 2 ^ 63 or number <= -2 ^ 63 then return 0 end
  return number < 0 and -floor(-number) or floor(number)
end

---The text of an error, with no place in the dialect and no traceback.
function script.plain_error(problem)
  if type(problem) ~= "userdata" then return problem end
  return (tostring(problem):gsub("\nstack traceback:.*", ""):gsub("^runtime error: ", ""))
end

---Whether a file is the script's, and not the dialect's or the sandbox's.
function script.owns(file) return file ~= "library" and file:sub(1, 1) ~= "[" end

---An error as `FILE:LINE: cause`, with the innermost line of the script's own.
local function locate(problem)
  local text = tostring(script.plain_error(problem))
  local file, cause = text:match("^([^\n]-):%d+: (.*)")
  if file and script.owns(file) then return text end
  for level = 2, DEEPEST_CALL do
    local _, caller, line = guest.caller(level)
    if line and script.owns(caller) then return caller .. ":" .. line .. ": " .. (cause or text) end
  end
  return cause or text
end

---Writes to the log, once however often it comes up.
function script.remark(text)
  if not said[text] then guest.remark(script.file .. ": " .. text) end
  said[text] = true
end

local function fail(problem)
  script.flush()
  error(problem, 0)
end

local function settle(is_fine, ...)
  if is_fine then return ... end
  local problem = ...
  if script.stops_on_any_error then fail(problem) end
  if not said[problem] and complaints < MAX_COMPLAINTS then
    said[problem], complaints = true, complaints + 1
    guest.complain(problem)
  end
end

---Calls one of the script's callbacks.
function script.call(callback, ...) return settle(xpcall(callback, locate, ...)) end

---@class Callbacks
---@field entries { id: any, callback: function }[] never changed in place, since a callback may add or remove others
local Callbacks = {}
Callbacks.__index = Callbacks

---@return Callbacks
function script.callbacks() return setmetatable({ entries = {} }, Callbacks) end

function Callbacks:add(id, callback)
  if type(callback) ~= "function" then error("a callback must be a function, not " .. type(callback), 0) end
  self.entries = table.move(self.entries, 1, #self.entries, 1, {})
  self.entries[#self.entries + 1] = { id = id, callback = callback }
end

function Callbacks:remove(id)
  local kept = {}
  for _, entry in ipairs(self.entries) do
    if entry.id ~= id then kept[#kept + 1] = entry end
  end
  self.entries = kept
end

function Callbacks:fire(...)
  local entries = self.entries
  for index = 1, #entries do script.call(entries[index].callback, ...) end
end

local function add_functions(library, prefix, names, make)
  for name in names:gmatch("%S+") do library[name] = make(prefix .. name) end
end

---Adds functions that fail by name.
---@param names string separated by spaces
function script.refuse(library, prefix, names, reason)
  add_functions(library, prefix, names, function(name)
    return function() error(name .. " is not available in Nine Isles: " .. reason, 0) end
  end)
end

---Adds functions that return nothing in their own emulator either. Each says once that it has done nothing.
---@param names string separated by spaces
function script.ignore(library, prefix, names, reason)
  add_functions(library, prefix, names, function(name)
    return function() script.remark(name .. " does nothing in Nine Isles: " .. reason) end
  end)
end

---Gives `library` more names for its functions.
---@param names table<string, string> for each function, its other names
function script.alias(library, names)
  for own, others in pairs(names) do
    for other in others:gmatch("%S+") do library[other] = library[own] end
  end
end

---Whether the main loop is what runs, and so can be left until later.
function script.can_wait() return running() == main and coroutine.isyieldable() end

---Leaves the main loop until the machine has run a frame.
function script.advance(name)
  if not coroutine.isyieldable() then error(name .. " cannot be called from a callback", 0) end
  waits_for_frame = true
  yield()
end

---Leaves the main loop until the frontend's next frame, whether or not the machine runs in that.
function script.yield(name)
  if not coroutine.isyieldable() then error(name .. " cannot be called from a callback", 0) end
  waits_for_frame = false
  yield()
end

---Lets the frontend go on for a frame while the machine stands still.
function script.stand_still()
  guest.hold()
  script.yield("waiting")
end

function script.sleep(name, seconds)
  if not script.can_wait() then return script.remark(name .. " does not wait in a callback") end
  local deadline = guest.uptime() + seconds
  -- The frontend takes about this long over a frame anyway.
  while deadline - guest.uptime() > 1 / 60 do script.stand_still() end
end

---@param has_machine_run boolean
function script.will_resume(has_machine_run) return main ~= nil and (has_machine_run or not waits_for_frame) end

---Goes on with the main loop.
---@param has_machine_run boolean
function script.resume(has_machine_run)
  if not main or waits_for_frame and not has_machine_run then return end
  local _, is_fine, problem = resume(main)
  if coroutine.status(main) ~= "dead" then return end
  main = nil
  if not is_fine then fail(problem) end
end

---Compiles a file or a string of the script's.
---@param environment table?
function script.compile(source, name, environment)
  local chunk, cause = guest.compile(source, name, environment or script.globals, script.is_lua51)
  -- BizHawk had Lua 5.1 until version 2.9.
  chunk = chunk or not script.is_lua51 and guest.compile(source, name, environment or script.globals, true) or nil
  return chunk, not chunk and cause or nil
end

---Has the script start before the machine's next frame. `before_frame` is then called before each one.
---@param before_frame fun(is_first: boolean)
function script.start(file, source, before_frame)
  script.file = file
  local chunk, cause = script.compile(source, file)
  if not chunk then error(cause, 0) end
  local is_first = true
  emu.on("before_frame", function()
    if not is_first then return before_frame(false) end
    is_first, main = false, coroutine.create(function() return xpcall(chunk, locate) end)
    script.resume(true)
    before_frame(true)
  end)
end

return script
