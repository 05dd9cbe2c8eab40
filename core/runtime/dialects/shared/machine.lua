-- The Game Boy as every dialect needs it: memories, hooks, buttons and states.

local script = require("shared.script")

local machine = {}

local integer, read8 = script.integer, memory.read8

-- Memories

---@class MemoryDomain
---@field size integer
---@field read fun(offset: number, size: integer): integer? little-endian, or nil outside it
---@field bytes fun(offset: integer, size: integer): string
---@field write fun(offset: integer, bytes: string)

---A part of the CPU's addresses.
---@return MemoryDomain
function machine.window(start, size)
  return {
    size = size,
    read = function(offset, count)
      offset = offset // 1 | 0
      if offset < 0 or offset + count > size then return nil end
      if count == 1 then return read8(start + offset) end
      local number = read8(start + offset)
      for index = 1, count - 1 do number = number | read8(start + offset + index) << 8 * index end
      return number
    end,
    bytes = function(offset, count) return memory.read(start + offset, count) end,
    write = function(offset, bytes) memory.write(start + offset, bytes) end,
  }
end

machine.bus = machine.window(0, 0x10000)

---A memory with all its banks.
---@return MemoryDomain
function machine.domain(name)
  return {
    size = memory.size(name),
    read = memory.reader(name),
    bytes = function(offset, count) return memory.read_domain(name, offset, count) end,
    write = function(offset, bytes) memory.write_domain(name, offset, bytes) end,
  }
end

---Reads a number at an offset that goes round the end of the domain.
---@param domain MemoryDomain
function machine.read_around(domain, offset, size)
  local number = domain.read(offset, size)
  if number or domain.size == 0 then return number or (1 << 8 * size) - 1 end
  number = 0
  for index = 0, size - 1 do number = number | domain.read((integer(offset) + index) % domain.size, 1) << 8 * index end
  return number
end

---@param domain MemoryDomain
function machine.write_around(domain, offset, value, size)
  for index = 0, domain.size > 0 and size - 1 or -1 do
    domain.write((integer(offset) + index) % domain.size, string.char(integer(value) >> 8 * index & 0xFF))
  end
end

function machine.signed(number, size)
  local sign = 1 << 8 * size - 1
  return (number ~ sign) - sign
end

---Sets a register to as much of a value as fits in it.
function machine.set_register(name, value) emu.set_register(name, integer(value) & (#name == 1 and 0xFF or 0xFFFF)) end

-- Hooks

local hooks = {}

local function dispatch(address, value, id)
  if hooks[id] then script.call(hooks[id], address, value) end
end
memory.declare_hook(dispatch)

---@param touch "read"|"write"|"execute"
---@param callback fun(address: integer, value: integer)
---@return integer id
function machine.hook(touch, place, size, callback)
  local id = memory["on_" .. touch](place, dispatch, size)
  hooks[id] = callback
  return id
end

function machine.unhook(id)
  hooks[id] = nil
  memory.remove_hook(id)
end

-- Buttons

---A table from a set of buttons. `names` are in the order of their bits.
function machine.button_table(names, buttons)
  local held = {}
  for bit = 1, #names do held[names[bit]] = buttons >> bit - 1 & 1 == 1 end
  return held
end

---The keys that are held, by a dialect's names. A key that `names` lacks has its own name in capitals.
---@param names table<string, string> for a key, its names separated by spaces
function machine.keys(names)
  local held = {}
  for key in pairs(input.keys()) do
    for name in (names[key] or key:upper()):gmatch("%S+") do held[name] = true end
  end
  return held
end

-- States

local has_loaded = false

---@return boolean is_loaded
---@return string? cause
function machine.load(saved)
  local is_loaded, cause = emu.load_state(saved)
  has_loaded = has_loaded or is_loaded
  return is_loaded, cause
end

---Listens for the loads and rewinds that are not the script's own.
function machine.on_outside_load(callback)
  emu.on("state_load", function()
    if not has_loaded then callback() end
    has_loaded = false
  end)
end

---The file of a numbered slot. Each script has its own for each game.
function machine.slot_file(number) return ("slots/%s %d.state"):format(emu.rom().checksum, integer(number)) end

---A new name for a screenshot.
function machine.screenshot_file()
  return ("screenshots/%s %d.png"):format(guest.date("%F %H.%M.%S", nil, false), emu.frames())
end

local speed = 100

---Scripts set the speed in every frame, and the frontend need only hear of a change.
function machine.set_speed(name, percent)
  if percent < 100 then script.remark(name .. " cannot go below the real speed in Nine Isles") end
  percent = math.max(integer(percent), 100)
  if percent ~= speed then emu.set_speed(percent) end
  speed = percent
end

function machine.speed() return speed end

return machine
