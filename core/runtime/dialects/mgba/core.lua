-- `emu`, and its memory domains. All its functions are methods.

local files = require("shared.files")
local machine = require("shared.machine")
local script = require("shared.script")

local globals, integer, read_around = script.globals, script.integer, machine.read_around
local C = globals.C

---Gives `object` the functions that read and write a domain.
---@param domain MemoryDomain
local function add_access(object, domain)
  for size = 1, 4 do
    if size ~= 3 then
      object["read" .. 8 * size] = function(_, at) return domain.read(at, size) or read_around(domain, at, size) end
      object["write" .. 8 * size] = function(_, at, value) machine.write_around(domain, at, value, size) end
    end
  end
  function object.readRange(_, at, count)
    at, count = integer(at), integer(count)
    if at >= 0 and at + count <= domain.size then return domain.bytes(at, count) end
    local bytes = {}
    for index = 1, count do bytes[index] = string.char(read_around(domain, at + index - 1, 1)) end
    return table.concat(bytes)
  end
  return object
end

local function domain_object(name, base, bound, domain)
  return add_access({
    name = function() return name end,
    base = function() return base end,
    bound = function() return bound end,
    size = function() return domain.size end,
  }, domain)
end

local core = add_access({}, machine.bus)
globals.emu = core

core.memory = {
  cart0 = domain_object("ROM Bank", 0, 0x8000, machine.domain("rom")),
  vram = domain_object("VRAM", 0x8000, 0xA000, machine.domain("vram")),
  sram = domain_object("SRAM", 0xA000, 0xC000, machine.domain("sram")),
  wram = domain_object("WRAM", 0xC000, 0xE000, machine.domain("wram")),
  oam = domain_object("OAM", 0xFE00, 0xFEA0, machine.domain("oam")),
  io = domain_object("MMIO", 0xFF00, 0xFF80, machine.window(0xFF00, 0x80)),
  hram = domain_object("HRAM", 0xFF80, 0xFFFF, machine.domain("hram")),
}

-- The game

local function header(at, size) return (memory.read_domain("rom", at, size):match("^[^\0]*")) end
local function has_new_header() return header(0x14B, 1) == "\x33" end

function core.platform() return C.PLATFORM.GB end
function core.currentFrame() return emu.frames() end
---mGBA counts at twice the machine's clock.
function core.currentCycle() return 2 * emu.cycles() end
function core.frameCycles() return 70224 end
function core.frequency() return 4194304 end
function core.romSize() return memory.size("rom") end
function core.getGameTitle() return header(0x134, has_new_header() and 11 or 16) end
function core.getGameCode() return has_new_header() and header(0x13F, 4) or "" end

function core.checksum(_, kind)
  local digits = kind == C.CHECKSUM.MD5 and emu.rom_hash("md5") or kind == C.CHECKSUM.SHA1 and emu.rom_hash("sha1")
  return ((digits or emu.rom().checksum):gsub("..", function(byte) return string.char(tonumber(byte, 16)) end))
end

function core.readRegister(_, name) return emu.registers()[name:lower()] end
function core.writeRegister(_, name, value) machine.set_register(name, value) end
function core.runFrame() script.advance("emu:runFrame") end
function core.screenshot(_, path) emu.screenshot(path and files.plain_path(path) or machine.screenshot_file()) end
function core.screenshotToImage() return globals.image.wrap(gui.capture()) end

script.refuse(core, "emu:", "autoloadSave loadFile loadSaveFile", "the frontend opens games and their saves")
script.refuse(core, "emu:", "step", "the machine runs whole frames; use a breakpoint")
script.ignore(core, "emu:", "setSolarSensorCallback", "no Game Boy cartridge has that sensor")

---mGBA's full tilt is this many times what gravity gives at a quarter turn.
local TILT_SCALE = 1024 / 112
local rotation

function core.setRotationCallbacks(_, callbacks)
  local old = rotation
  rotation = callbacks
  return old
end

local function tilt()
  local function ask(name) return rotation[name] and script.call(rotation[name], rotation.context) or 0 end
  ask("sample")
  guest.tilt(TILT_SCALE * ask("readTiltX"), TILT_SCALE * ask("readTiltY"))
end

-- Keys

---What the script holds until it lets go, and what it keeps from the game in the coming frame.
local held, cleared = 0, 0

function core.getKeys() return (input.buttons() & ~cleared | held) & 0xFF end
function core.getKey(_, key) return core.getKeys() >> key & 1 end
function core.setKeys(_, keys) held, cleared = integer(keys) & 0xFF, 0xFF end
function core.addKeys(_, keys) held = held | integer(keys) & 0xFF end
function core.clearKeys(_, keys) held, cleared = held & ~integer(keys), cleared | integer(keys) & 0xFF end
function core.addKey(_, key) core:addKeys(1 << key) end
function core.clearKey(_, key) core:clearKeys(1 << key) end

local function apply_input()
  if rotation then tilt() end
  if held | cleared ~= 0 then input.set(held | cleared, held) end
  cleared = 0
end

-- States

function core.saveStateBuffer() return emu.save_state() end
function core.loadStateBuffer(_, saved) return (machine.load(saved)) end
function core.saveStateFile(_, path) return files.write(path, emu.save_state()) == true end
function core.saveStateSlot(_, slot) return core:saveStateFile(machine.slot_file(slot)) end
function core.loadStateSlot(_, slot) return core:loadStateFile(machine.slot_file(slot)) end

function core.loadStateFile(_, path)
  local saved = files.read(path)
  return saved ~= nil and (machine.load(saved))
end

-- Breakpoints and watchpoints

local points, last_point = {}, 0

local function add_point(...)
  last_point = last_point + 1
  points[last_point] = { ... }
  return last_point
end

local function place(address, segment)
  return segment and segment >= 0 and memory.at(segment, integer(address)) or integer(address)
end

function core.setBreakpoint(_, callback, address, segment)
  return add_point(machine.hook("execute", place(address, segment), 1, function(at) callback({ address = at }) end))
end

---`past` is the first address after the range.
function core.setRangeWatchpoint(_, callback, first, past, kind, segment)
  local types, start, size, known = C.WATCHPOINT_TYPE, place(first, segment), integer(past - first), {}
  for index = 0, kind & types.WRITE ~= 0 and size - 1 or -1 do known[first + index] = memory.read8(start + index) end
  local function watch(touch, access)
    return machine.hook(touch, start, size, function(address, value)
      local old = access == types.READ and value or known[address]
      known[address] = value
      if kind == types.WRITE_CHANGE and old == value then return end
      callback({ address = address, width = 1, oldValue = old, newValue = value, accessType = access })
    end)
  end
  local ids = {}
  if kind & types.WRITE ~= 0 then ids[1] = watch("write", types.WRITE) end
  if kind & types.READ ~= 0 then ids[#ids + 1] = watch("read", types.READ) end
  return add_point(table.unpack(ids))
end

function core.setWatchpoint(_, callback, address, kind, segment)
  return core:setRangeWatchpoint(callback, address, address + 1, kind, segment)
end

function core.clearBreakpoint(_, id)
  local hooks = points[id]
  points[id] = nil
  for _, hook in ipairs(hooks or {}) do machine.unhook(hook) end
  return hooks ~= nil
end

---@param fire fun(name: string) calls the script's callbacks
return function(fire)
  function core.reset()
    emu.reset()
    fire("reset")
  end
  return { apply_input = apply_input }
end
