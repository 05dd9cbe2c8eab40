-- Lua's standard library for a script, as far as is safe.

local files = require("shared.files")
local script = require("shared.script")
local windows = require("shared.windows")

local globals, integer = script.globals, script.integer

for name in ([[assert error getmetatable ipairs next pairs rawequal rawget rawlen rawset select tonumber tostring type
  coroutine math string table utf8 _VERSION]]):gmatch("%S+") do
  globals[name] = _G[name]
end
globals._G, globals.io = globals, files.io

local function with_plain_error(is_fine, ...)
  if is_fine then return true, ... end
  return false, script.plain_error((...))
end

function globals.pcall(...) return with_plain_error(pcall(...)) end

function globals.xpcall(body, handler, ...)
  return xpcall(body, function(problem) return handler(script.plain_error(problem)) end, ...)
end

---A finalizer could not be stopped, so it is never called.
function globals.setmetatable(object, metatable)
  local finalizer = type(metatable) == "table" and rawget(metatable, "__gc") or nil
  if not finalizer then return setmetatable(object, metatable) end
  rawset(metatable, "__gc", nil)
  setmetatable(object, metatable)
  rawset(metatable, "__gc", finalizer)
  return object
end

---The collector keeps its own pace.
function globals.collectgarbage(option)
  return option == "count" and guest.memory() / 1024 or option == "isrunning" or 0
end

function globals.print(...)
  local words = table.pack(...)
  for index = 1, words.n do words[index] = globals.tostring(words[index]) end
  windows.write(table.concat(words, "\t") .. "\n")
end
globals.warn = globals.print

-- Code

function globals.load(source, name, _, environment)
  if type(source) == "function" then
    local parts = {}
    for part in source do
      if part == "" then break end
      parts[#parts + 1] = part
    end
    source = table.concat(parts)
  end
  return script.compile(source, (name or "(load)"):match("^[=@]?([^\n]*)"), environment)
end

function globals.loadfile(path, _, environment)
  local source, cause = files.read(path)
  if not source then return nil, "cannot open " .. cause end
  return script.compile(source, files.plain_path(path), environment)
end

function globals.dofile(path)
  local chunk, cause = globals.loadfile(path)
  return (chunk or error(cause, 0))()
end

local package = { path = "./?.lua;./?/init.lua", cpath = "", config = "/\n;\n?\n!\n-\n", preload = {}, loaded = {} }
globals.package = package

---The libraries in C that scripts bring along, and that the core has its own of. A script's own Lua comes first.
local built_in = {
  socket = function() return require("shared.luasocket") end,
  ["socket.core"] = function() return require("shared.luasocket") end,
}

function package.searchpath(name, path)
  local tried = {}
  for template in path:gmatch("[^;]+") do
    local file = template:gsub("%?", function() return (name:gsub("%.%f[^./\\]", "/")) end)
    if files.read(file) then return file end
    tried[#tried + 1] = "no file '" .. file .. "'"
  end
  return nil, table.concat(tried, "; ")
end

function package.loadlib(path, entry)
  local open = built_in[entry:gsub("^luaopen_", ""):gsub("_", ".")]
  if open then return open end
  return nil, "package.loadlib is not available in Nine Isles: a script cannot load " .. path, "absent"
end

package.searchers = {
  function(name) return package.preload[name] end,
  function(name)
    local file = package.searchpath(name, package.path .. ";?.lua")
    if not file then return nil end
    local chunk, cause = globals.loadfile(file)
    return chunk or error(cause, 0), file
  end,
  function(name) return built_in[name] end,
}
package.loaders = package.searchers

function globals.require(name)
  if package.loaded[name] then return package.loaded[name] end
  for _, search in ipairs(package.searchers) do
    local open, file = search(name)
    if type(open) == "function" then
      local module = open(name, file)
      package.loaded[name] = module == nil and (package.loaded[name] or true) or module
      return package.loaded[name], file
    end
  end
  error("module '" .. name .. "' not found: a script can require the Lua files of its own folder", 0)
end

-- os

local os, started_at = {}, guest.uptime()
globals.os = os

function os.clock() return guest.uptime() - started_at end
function os.difftime(later, earlier) return later - (earlier or 0) + 0.0 end
function os.getenv() return nil end
function os.setlocale(locale) return (locale == nil or locale == "" or locale == "C") and "C" or nil end
script.refuse(os, "os.", "tmpname", "open a file in the script's storage instead")

function os.execute(command)
  if command == nil then return false end
  script.remark("os.execute does nothing in Nine Isles: a script cannot run programs")
  return nil, "exit", 127
end

function os.exit(status)
  files.flush_all()
  emu.exit(status == false and 1 or math.type(status) and integer(status) & 0xFF or 0)
  while script.can_wait() do script.advance("os.exit") end
end

function os.date(format, time)
  local is_utc, rest = (format or "%c"):match("^(!?)(.*)")
  local function text(wanted) return guest.date(wanted, time and integer(time), is_utc == "!") end
  if rest:sub(1, 2) ~= "*t" then return text(rest) end
  ---@type table<string, any>
  local date = { isdst = false }
  for name, number in text("year%Y month%m day%d hour%H min%M sec%S wday%w yday%j"):gmatch("(%a+)(%d+)") do
    date[name] = tonumber(number)
  end
  date.wday = date.wday + 1
  return date
end

function os.time(date)
  if not date then return emu.time() end
  -- With March as the first month, a leap day is the year's last.
  local months = 12 * integer(date.year) + integer(date.month) - 3
  local year, month = months // 12, months % 12
  local days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + integer(date.day) - 719469
  local time = 86400 * days + 3600 * integer(date.hour or 12) + 60 * integer(date.min or 0) + integer(date.sec or 0)
  local sign, hours, minutes = guest.date("%z", time, false):match("(.)(%d%d)(%d%d)")
  return time - integer(sign .. "1") * (3600 * integer(hours) + 60 * integer(minutes))
end

function os.remove(path)
  files.flush_all()
  local contents, cause, code = files.read(path)
  if not contents then return nil, cause, code end
  if not storage.read(files.plain_path(path)) then return nil, path .. ": a script cannot change its own folder", 13 end
  storage.remove(files.plain_path(path))
  return true
end

function os.rename(from, to)
  files.flush_all()
  local contents, cause = files.read(from)
  if not contents then return nil, cause end
  local is_written, refusal = files.write(to, contents)
  if not is_written then return nil, refusal end
  return files.plain_path(from) == files.plain_path(to) or os.remove(from)
end

-- debug

local debug = {}
globals.debug = debug

function debug.getinfo(level)
  if type(level) ~= "number" then return { func = level } end
  local running, file, line = guest.caller(integer(level) + 1)
  return running and { func = running, source = "@./" .. file, short_src = "./" .. file, currentline = line or -1 }
end

function debug.traceback(message)
  if message ~= nil and type(message) ~= "string" then return message end
  local lines = { (message and message .. "\n" or "") .. "stack traceback:" }
  for level = 2, 20 do
    local _, file, line = guest.caller(level)
    if line and script.owns(file) then lines[#lines + 1] = "\t" .. file .. ":" .. line end
  end
  return table.concat(lines, "\n")
end

script.refuse(debug, "debug.", [[debug gethook getlocal getmetatable getregistry getupvalue getuservalue sethook
  setlocal setmetatable setupvalue setuservalue upvalueid upvaluejoin]], "it would let a script out of its sandbox")

function script.flush()
  windows.close()
  files.flush_all()
end

---Call this once the dialect has made its globals and added its own handlers.
---@param modules table<string, function>? more for `require` to find
return function(modules)
  for name, open in pairs(modules or {}) do built_in[name] = open end
  for name, value in pairs(globals) do
    if type(value) == "table" then package.loaded[name] = value end
  end
  emu.on("draw", function()
    windows.draw()
    files.flush_all()
  end)
  emu.on("unload", script.flush)
end
