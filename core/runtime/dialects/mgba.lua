-- mGBA 0.11: `callbacks`, `C`, `util` and `system`, and when each callback comes.

local finish = require("shared.library")
local script = require("shared.script")

local globals, integer = script.globals, script.integer

local function numbered(names, first)
  local constants = {}
  for name in names:gmatch("%S+") do constants[name], first = first, first + 1 end
  return constants
end

globals.C = {
  PLATFORM = numbered("NONE GBA GB", -1),
  CHECKSUM = numbered("CRC32 MD5 SHA1", 0),
  GB_KEY = numbered("A B SELECT START RIGHT LEFT UP DOWN", 0),
  GBA_KEY = numbered("A B SELECT START RIGHT LEFT UP DOWN R L", 0),
  SAVESTATE = { SCREENSHOT = 1, SAVEDATA = 2, CHEATS = 4, RTC = 8, METADATA = 16, ALL = 31 },
  WATCHPOINT_TYPE = { WRITE = 1, READ = 2, RW = 3, WRITE_CHANGE = 5 },
  ALIGN = { LEFT = 1, HCENTER = 2, RIGHT = 3, TOP = 0x10, VCENTER = 0x20, BOTTOM = 0x30, BASELINE = 0x40 },
  INPUT_STATE = numbered("UP DOWN HELD", 0),
  MOUSE_BUTTON = numbered("PRIMARY SECONDARY MIDDLE", 0),
  EV_TYPE = numbered("NONE KEY MOUSE_BUTTON MOUSE_MOVE MOUSE_WHEEL GAMEPAD_BUTTON GAMEPAD_HAT TRIGGER", 0),
  SOCKERR = numbered([[OK AGAIN ADDRESS_IN_USE CONNECTION_REFUSED DENIED FAILED NETWORK_UNREACHABLE NOT_FOUND NO_DATA
    OUT_OF_MEMORY TIMEOUT UNSUPPORTED]], 0),
}
globals.system = { program = "mGBA", version = "0.11.0", branch = "Nine Isles", commit = "", revision = -1 }

-- callbacks

local callbacks, lists, list_of, last_id = {}, {}, {}, 0
globals.callbacks = callbacks

function callbacks.add(_, name, callback)
  if type(name) ~= "string" then error("call callbacks:add with a colon, a name and a function", 0) end
  last_id, lists[name] = last_id + 1, lists[name] or script.callbacks()
  lists[name]:add(last_id, callback)
  list_of[last_id] = lists[name]
  return last_id
end

function callbacks.remove(_, id)
  if list_of[id] then list_of[id]:remove(id) end
  list_of[id or 0] = nil
end

function callbacks.oneshot(_, name, callback)
  local id
  id = callbacks:add(name, function(...)
    callbacks:remove(id)
    callback(...)
  end)
  return id
end

local function fire(name, ...)
  if lists[name] then lists[name]:fire(...) end
end

-- util

local util, Size, Rectangle = {}, {}, {}
globals.util, Size.__index, Rectangle.__index = util, Size, Rectangle

function util.makeBitmask(bits)
  local mask = 0
  for _, bit in ipairs(bits) do mask = mask | 1 << bit end
  return mask
end

function util.expandBitmask(mask)
  local bits = {}
  for bit = 0, 63 do
    if mask >> bit == 0 then break end
    bits[#bits + 1] = mask >> bit & 1 == 1 and bit or nil
  end
  return bits
end

function util.newSize(width, height) return setmetatable({ width = integer(width), height = integer(height) }, Size) end
function Size:copy() return util.newSize(self.width, self.height) end

function util.newRectangle(x, y, width, height)
  return setmetatable({ x = integer(x), y = integer(y), width = integer(width), height = integer(height) }, Rectangle)
end

function Rectangle:copy() return util.newRectangle(self.x, self.y, self.width, self.height) end
Rectangle.size = Size.copy

---The box whose near edges `near` picks from two boxes, and whose far ones `far` does.
local function combined(one, other, near, far)
  local x, y = near(one.x, other.x), near(one.y, other.y)
  return x, y, far(one.x + one.width, other.x + other.width) - x, far(one.y + one.height, other.y + other.height) - y
end

function Rectangle:union(other) self.x, self.y, self.width, self.height = combined(self, other, math.min, math.max) end

function Rectangle:intersection(other)
  local x, y, width, height = combined(self, other, math.max, math.min)
  if width <= 0 or height <= 0 then return false end
  self.x, self.y, self.width, self.height = x, y, width, height
  return true
end

function Rectangle:center(other)
  other.x, other.y = self.x + (self.width - other.width) // 2, self.y + (self.height - other.height) // 2
end

-- Frames

local core, own_input = require("mgba.core")(fire), require("mgba.input")
local show_layers, poll_sockets, flush_buckets = require("mgba.images"), require("mgba.socket"), require("mgba.storage")
require("mgba.text")

local SAVE_CHECK_FRAMES = 30
local was_rumbling, checked_save, announced_save = false, nil, nil

---The battery save counts as updated once it has changed and then stayed the same for a while.
local function watch_save()
  local save = memory.read_domain("sram", 0, memory.size("sram"))
  if save == checked_save and save ~= announced_save then fire("savedataUpdated") end
  if save == checked_save or not checked_save then announced_save = save end
  checked_save = save
end

local function before_frame(is_first)
  if is_first then fire("start") end
  if lists.key or lists.mouseButton or lists.mouseMove or lists.mouseWheel or lists.gamepadButton
    or lists.gamepadHat then
    own_input.fire_events(fire)
  end
  fire("keysRead")
  core.apply_input()
end

emu.on("frame", function()
  fire("frame")
  script.resume(true)
  poll_sockets()
  if lists.rumble and emu.is_rumbling() ~= was_rumbling then
    was_rumbling = not was_rumbling
    fire("rumble", was_rumbling)
  end
  if lists.savedataUpdated and emu.frames() % SAVE_CHECK_FRAMES == 0 then watch_save() end
  flush_buckets(false)
end)
emu.on("paused", function() script.resume(false) end)
emu.on("reset", function() fire("reset") end)
emu.on("draw", show_layers)
emu.on("unload", function()
  fire("stop")
  fire("shutdown")
  flush_buckets(true)
end)
finish()

return function(file, source)
  globals.script = { dir = ".", path = "./" .. file }
  script.start(file, source, before_frame)
end
