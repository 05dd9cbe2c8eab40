-- `memory`.

local machine = require("shared.machine")
local script = require("shared.script")

local own_memory = {}
script.globals.memory = own_memory

local integer, read_around, signed = script.integer, machine.read_around, machine.signed

local read8 = memory.read8

---VBA gives back what was written to the sound registers, where the CPU would read ones.
local function read_byte(address)
  address = address // 1 & 0xFFFF
  if address < 0xFF10 or address > 0xFF3F or address >= 0xFF24 and address < 0xFF30 then return read8(address) end
  local registers, wave = emu.sound()
  return address < 0xFF30 and registers:byte(address - 0xFF0F) or wave:byte(address - 0xFF2F)
end

local bus = {
  read = function(address, size)
    local number = read_byte(address)
    for index = 1, size - 1 do number = number | read_byte(address + index) << 8 * index end
    return number
  end,
}

for prefix, domain in pairs({ read = bus, gbromread = machine.domain("rom") }) do
  for name, size in pairs({ byte = 1, word = 2, short = 2, dword = 4, long = 4 }) do
    local function read(address) return domain.read(address, size) or read_around(domain, address, size) end
    own_memory[prefix .. name], own_memory[prefix .. name .. "unsigned"] = read, read
    own_memory[prefix .. name .. "signed"] = function(address) return signed(read(address), size) end
    own_memory["write" .. name] = function(address, value) machine.write_around(machine.bus, address, value, size) end
  end

  own_memory[prefix .. "byterange"] = function(address, count)
    local bytes = {}
    for index = 1, math.abs(count) do
      bytes[index] = read_around(domain, address + math.min(count, 0) + index - 1, 1)
    end
    return bytes
  end
end

own_memory.readbyte, own_memory.readbyteunsigned = read_byte, read_byte

local function register_named(name) return name:lower():match("[^.]*$") end

function own_memory.getregister(name) return emu.registers()[register_named(name)] end
function own_memory.setregister(name, value) machine.set_register(register_named(name), value) end

---Each address has one callback of each kind, which a later one replaces and nil removes.
local function registrar(touch)
  ---For each address, the range that it was last registered in. A range's hook goes with the last of its addresses.
  local owners = {}
  return function(address, size, callback)
    if type(size) ~= "number" then size, callback = 1, size end
    local first = integer(address) + math.min(integer(size), 0)
    local last = math.min(first + math.abs(integer(size)) - 1, 0xFFFF)
    if first < 0 or first > last then return script.remark(("a hook at 0x%X is outside a Game Boy"):format(first)) end
    local range = callback and { count = last - first + 1 }
    for at = first, last do
      local old = owners[at]
      owners[at] = range
      if old then old.count = old.count - 1 end
      if old and old.count == 0 then machine.unhook(old.id) end
    end
    if not range then return end
    range.id = machine.hook(touch, first, range.count, function(at)
      if owners[at] == range then callback(at, 1) end
    end)
  end
end

own_memory.registerread, own_memory.registerwrite = registrar("read"), registrar("write")
own_memory.registerexec = registrar("execute")
script.alias(own_memory, { registerwrite = "register", registerexec = "registerrun registerexecute" })

return own_memory
