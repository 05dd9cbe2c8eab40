-- `console`, `bit`, `bizstring`, `userdata`, and the libraries that are refused whole.

local script = require("shared.script")
local windows = require("shared.windows")

local globals, integer = script.globals, script.integer

-- console

local console = { clear = windows.clear_console, getluafunctionslist = globals.client.getluafunctionslist }
globals.console = console

---A table is shown as a line for each key.
local function shown(value)
  if type(value) ~= "table" or getmetatable(value) then return tostring(value) end
  local lines = {}
  for key, entry in pairs(value) do lines[#lines + 1] = ('"%s": "%s"'):format(tostring(key), tostring(entry)) end
  table.sort(lines)
  return table.concat(lines, "\n")
end

local function writer(between, ending)
  return function(...)
    local words = table.pack(...)
    for index = 1, words.n do words[index] = shown(words[index]) end
    windows.write(table.concat(words, between) .. ending)
  end
end
console.log, console.writeline, console.write = writer("\t", "\n"), writer("\n", "\n"), writer("", "")
globals.print, console.output = console.log, console.log

-- bit

local bit = require("shared.bit")(function(bits) return bits end)
globals.bit, bit.byteswap_32, bit.bswap = bit, bit.bswap, nil

function bit.check(value, place) return integer(value) >> integer(place) & 1 == 1 end
function bit.set(value, place) return integer(value) | 1 << integer(place) end
function bit.clear(value, place) return integer(value) & ~(1 << integer(place)) end
function bit.byteswap_16(value) return bit.byteswap_32(value) >> 16 end
function bit.byteswap_64(value) return (string.unpack("<i8", string.pack(">i8", integer(value)))) end

-- bizstring

local bizstring = {}
globals.bizstring = bizstring

local function digits(number, bits)
  local text = ""
  repeat
    text, number = (number & (1 << bits) - 1) .. text, number >> bits
  until number == 0
  return text
end

local function escaped(text) return (text:gsub("%p", "%%%0")) end
local function padding(text, size, letter) return letter:sub(1, 1):rep(size - (utf8.len(text) or #text)) end

function bizstring.hex(number) return ("%02X"):format(integer(number)) end
function bizstring.binary(number) return digits(integer(number), 1) end
function bizstring.octal(number) return ("%02o"):format(integer(number)) end
function bizstring.trim(text) return text:match("^%s*(.-)%s*$") end
function bizstring.replace(text, old, new) return (text:gsub(escaped(old), function() return new end)) end
bizstring.toupper, bizstring.tolower = string.upper, string.lower
function bizstring.substring(text, start, size) return text:sub(start + 1, start + size) end
function bizstring.remove(text, start, size) return text:sub(1, start) .. text:sub(start + size + 1) end
function bizstring.contains(text, part) return text:find(part, 1, true) ~= nil end
function bizstring.startswith(text, part) return text:sub(1, #part) == part end
function bizstring.endswith(text, part) return part == "" or text:sub(-#part) == part end
function bizstring.pad_start(text, size, letter) return padding(tostring(text), size, letter) .. text end
function bizstring.pad_end(text, size, letter) return text .. padding(tostring(text), size, letter) end

function bizstring.split(text, separator)
  local parts = {}
  for part in (text .. separator):gmatch("(.-)" .. escaped(separator)) do
    parts[#parts + 1] = part ~= "" and part or nil
  end
  return parts
end

script.refuse(bizstring, "bizstring.", "decode encode", "strings here are bytes or UTF-8")

-- userdata

local userdata, values = {}, {}
globals.userdata = userdata

function userdata.get(key) return values[key] end
function userdata.set(key, value) values[key] = value end
function userdata.containskey(key) return values[key] ~= nil end
function userdata.clear() values = {} end

function userdata.remove(key)
  local was_there = values[key] ~= nil
  values[key] = nil
  return was_there
end

function userdata.get_keys()
  local keys = {}
  for key in pairs(values) do keys[#keys + 1] = key end
  return keys
end

globals.SQL, globals.luanet = {}, {}
script.refuse(globals.SQL, "SQL.", "createdatabase opendatabase readcommand writecommand", "there is no SQLite")
script.refuse(globals.luanet, "luanet.", "import_type load_assembly", "there is no .NET")

return console
