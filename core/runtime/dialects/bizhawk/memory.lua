-- `memory` and `mainmemory`.

local machine = require("shared.machine")
local script = require("shared.script")

local globals, integer, signed = script.globals, script.integer, machine.signed

local domains, names = {}, {}
for _, entry in ipairs({ { "WRAM", "wram" }, { "ROM", "rom" }, { "VRAM", "vram" }, { "OAM", "oam" }, { "HRAM", "hram" },
  { "System Bus" }, { "CartRAM", "sram" } }) do
  local name, domain = entry[1], entry[2] and machine.domain(entry[2]) or machine.bus
  if domain.size > 0 then domains[name], names[#names + 1] = domain, name end
end
-- As BizHawk's other Game Boy cores name them.
script.alias(domains, { WRAM = "RAM", CartRAM = "SRAM" })
domains["Main RAM"], domains["Zero Page RAM"], domains["Cart RAM"] = domains.WRAM, domains.HRAM, domains.CartRAM

local function named(name)
  if domains[name] then return domains[name] end
  error(("there is no memory domain %q; they are %s"):format(name, table.concat(names, ", ")), 0)
end

---BizHawk warns of an address outside a domain, reads zero there, and goes on.
local function outside(domain)
  script.remark(("an address is outside the %d bytes of its memory domain"):format(domain.size))
  return 0
end

local function read_bytes(domain, address, count)
  address, count = integer(address), integer(count)
  if address >= 0 and address + count <= domain.size then return domain.bytes(address, count) end
  local bytes = {}
  for index = 1, count do bytes[index] = string.char(domain.read(address + index - 1, 1) or outside(domain)) end
  return table.concat(bytes)
end

local function write_bytes(domain, address, bytes)
  address = integer(address)
  if address < 0 or address + #bytes > domain.size then outside(domain) end
  if address >= 0 and address < domain.size then domain.write(address, bytes:sub(1, domain.size - address)) end
end

local function swapped(number, size) return (string.unpack(">I" .. size, string.pack("<I" .. size, number))) end

---Makes the functions that both libraries have.
---@param default fun(): MemoryDomain
local function library_for(default)
  local library = {}
  local function pick(name) return name and named(name) or default() end

  local function add_numbers(suffix, size, is_big_endian)
    local function read(address, name)
      local domain = name and (domains[name] or named(name)) or default()
      local number = domain.read(address, size) or outside(domain)
      return is_big_endian and swapped(number, size) or number
    end
    local layout, mask = (is_big_endian and ">I" or "<I") .. size, (1 << 8 * size) - 1
    local function write(address, value, name) write_bytes(pick(name), address, layout:pack(integer(value) & mask)) end
    library["read_u" .. suffix], library["write_u" .. suffix], library["write_s" .. suffix] = read, write, write
    library["read_s" .. suffix] = function(address, name) return signed(read(address, name), size) end
  end
  add_numbers("8", 1, false)
  for size = 2, 4 do
    add_numbers(8 * size .. "_le", size, false)
    add_numbers(8 * size .. "_be", size, true)
  end
  script.alias(library, { read_u8 = "readbyte", write_u8 = "writebyte" })

  local function read_list(address, count, name, first_key)
    local bytes, list = read_bytes(pick(name), address, count), {}
    for index = 1, #bytes do list[first_key + index - 1] = bytes:byte(index) end
    return list
  end
  function library.readbyterange(address, count, name) return read_list(address, count, name, 0) end
  function library.read_bytes_as_array(address, count, name) return read_list(address, count, name, 1) end
  function library.read_bytes_as_dict(address, count, name) return read_list(address, count, name, integer(address)) end
  function library.read_bytes_as_binary_string(address, count, name) return read_bytes(pick(name), address, count) end
  function library.write_bytes_as_binary_string(address, bytes, name) write_bytes(pick(name), address, bytes) end

  function library.write_bytes_as_array(address, list, name)
    local bytes = {}
    for index, value in ipairs(list) do bytes[index] = string.char(integer(value) & 0xFF) end
    write_bytes(pick(name), address, table.concat(bytes))
  end

  function library.write_bytes_as_dict(values, name)
    for address, value in pairs(values) do library.write_u8(address, value, name) end
  end
  library.writebyterange = library.write_bytes_as_dict

  function library.readfloat(address, is_big_endian, name)
    return (string.unpack(is_big_endian and ">f" or "<f", read_bytes(pick(name), address, 4)))
  end

  function library.writefloat(address, value, is_big_endian, name)
    write_bytes(pick(name), address, string.pack(is_big_endian and ">f" or "<f", value))
  end

  function library.getcurrentmemorydomainsize() return default().size end
  return library
end

local current, current_name = machine.bus, "System Bus"
local own_memory = library_for(function() return current end)
local mainmemory = library_for(function() return domains.WRAM end)
globals.memory, globals.mainmemory = own_memory, mainmemory

function mainmemory.getname() return "WRAM" end
function own_memory.getcurrentmemorydomain() return current_name end
function own_memory.getmemorydomainsize(name) return (name and name ~= "" and named(name) or current).size end
function own_memory.getmemorydomainlist() return table.move(names, 1, #names, 0, {}) end

function own_memory.usememorydomain(name)
  if not domains[name] then
    script.remark("there is no memory domain " .. tostring(name) .. " on a Game Boy")
    return false
  end
  current, current_name = domains[name], name
  return true
end

function own_memory.hash_region(address, count, name)
  return guest.sha256(read_bytes(name and named(name) or current, address, count))
end

return domains
