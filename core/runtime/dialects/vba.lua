-- VBA-rr: `emu`, `joypad`, `input`, `savestate`, `movie`, `sound` and `bit`, on Lua 5.1.

local script = require("shared.script")
script.is_lua51, script.stops_on_any_error = true, true

local finish = require("shared.library")
local written = require("shared.lua51").written
local files = require("shared.files")
local machine = require("shared.machine")
local windows = require("shared.windows")
local screen = require("vba.gui")
require("vba.memory")

local globals, integer = script.globals, script.integer

-- Globals

---A table is written out, with what is in it.
local function text_of(value, open)
  if type(value) ~= "table" or getmetatable(value) then return tostring(written(value)) end
  if open[value] then return "table:parent" end
  open[value] = true
  local function quoted(entry) return type(entry) == "string" and "'" .. entry .. "'" or text_of(entry, open) end
  local parts = {}
  for index, entry in ipairs(value) do parts[index] = quoted(entry) end
  local listed = #parts
  for key, entry in pairs(value) do
    if math.type(key) ~= "integer" or key < 1 or key > listed then
      local is_name = type(key) == "string" and key:find("^[%a_][%w_]*$")
      parts[#parts + 1] = (is_name and key or "[" .. quoted(key) .. "]") .. "=" .. quoted(entry)
    end
  end
  open[value] = nil
  return "{" .. table.concat(parts, ", ") .. "}"
end

function globals.tostring(value) return type(value) == "table" and text_of(value, {}) or tostring(written(value)) end
function globals.addressof(value) return tonumber(("%p"):format(value)) or 0 end

function globals.print(...)
  local words = table.pack(...)
  for index = 1, words.n do words[index] = globals.tostring(words[index]) end
  windows.write(table.concat(words, " ") .. "\n")
end

function globals.copytable(original)
  if original == nil then return nil end
  local copy = {}
  for key, value in next, original do copy[key] = value end
  return globals.setmetatable(copy, getmetatable(original))
end

local bit = require("shared.bit")(function(bits) return (bits ~ 1 << 31) - (1 << 31) end)
globals.bit, globals.AND, globals.OR, globals.XOR = bit, bit.band, bit.bor, bit.bxor

function bit.tobit(value) return bit.bor(value) end
function globals.SHIFT(value, count) return count < 0 and bit.lshift(value, -count) or bit.rshift(value, count) end

function bit.tohex(value, digits)
  digits = digits or 8
  return (digits < 0 and "%08X" or "%08x"):format(integer(value) & 0xFFFFFFFF):sub(9 - math.min(math.abs(digits), 8))
end

function globals.BIT(...)
  local bits = 0
  for _, place in ipairs({ ... }) do bits = bits | 1 << integer(place) end
  return bit.tobit(bits)
end

-- emu

local vba, callbacks = {}, {}
globals.emu, globals.vba = vba, vba

---There is one callback of each kind. Setting it returns the last.
local function registrar(kind)
  return function(callback)
    local last = callbacks[kind]
    callbacks[kind] = callback
    return last
  end
end

local function fire(kind, ...)
  if callbacks[kind] then script.call(callbacks[kind], ...) end
end

for kind in ("before after exit run close loading loaded saving saved"):gmatch("%S+") do
  vba["register" .. kind] = registrar(kind)
end
globals.gui.register = registrar("gui")

local SPEEDS = { normal = 100, nothrottle = 6400, turbo = 6400, maximum = 6400 }

function vba.frameadvance() script.advance("emu.frameadvance") end
vba.framecount, vba.print = emu.frames, globals.print
function vba.lagcount() return (emu.lag()) end
function vba.lagged() return (select(2, emu.lag())) end
function vba.emulating() return true end
function vba.message(text) emu.message(globals.tostring(text)) end
function vba.speedmode(mode)
  machine.set_speed("emu.speedmode", SPEEDS[mode:lower()] or error("Invalid mode " .. mode, 0))
end
script.ignore(vba, "emu.", "remapinputdisplay", "there is no display of input")

function vba.pause()
  emu.pause(true)
  if script.can_wait() then script.advance("emu.pause") end
end

-- joypad and input

local BUTTONS = { "A", "B", "select", "start", "right", "left", "up", "down", "R", "L" }
local joypad, own_input = {}, {}
globals.joypad, globals.input = joypad, own_input
---What the script holds in the coming frame, in place of the player.
local held

local function is_first_pad(port)
  if integer(port) < 0 or integer(port) > 4 then
    error("Invalid input port (valid range 0-4, specified " .. port .. ")", 0)
  end
  return integer(port) <= 1
end

function joypad.get(port)
  return machine.button_table(BUTTONS, is_first_pad(port) and (held or select(2, input.buttons())) or 0)
end

local function only(wanted)
  return function(port)
    local pad = joypad.get(port)
    for name, is_held in pairs(pad) do
      if is_held ~= wanted then pad[name] = nil end
    end
    return pad
  end
end
joypad.getdown, joypad.getup = only(true), only(false)

function joypad.set(port, pad)
  if not is_first_pad(port) then return end
  held = 0
  for index = 1, 8 do held = held | (pad[BUTTONS[index]] and 1 << index - 1 or 0) end
end
script.alias(joypad, { get = "read", set = "write", getdown = "readdown", getup = "readup" })

local KEY_NAMES = { mouse1 = "leftclick", mouse2 = "rightclick", mouse3 = "middleclick", lshift = "shift",
  rshift = "shift", lctrl = "control", rctrl = "control", lalt = "alt", ralt = "alt", equals = "plus",
  backquote = "tilde", kp_enter = "enter", kp_multiply = "numpad*", kp_plus = "numpad+", kp_minus = "numpad-",
  kp_period = "numpad.", kp_divide = "numpad/" }
for digit = 0, 9 do KEY_NAMES["kp" .. digit] = "numpad" .. digit end
for name in ([[backspace tab enter pause capslock escape space pageup pagedown end home left up right down insert
  delete numlock scrolllock semicolon comma minus period slash leftbracket backslash rightbracket
  quote]]):gmatch("%S+") do
  KEY_NAMES[name] = name
end

function own_input.get()
  local keys, x, y = machine.keys(KEY_NAMES), input.mouse()
  keys.xmouse, keys.ymouse = math.floor(x), math.floor(y)
  return keys
end
own_input.read = own_input.get

-- savestate

local savestate = {}
globals.savestate = savestate

---With a number it is a file, and without it is kept in memory.
function savestate.create(slot)
  if slot and (slot < 1 or slot > 12) then error("invalid player's savestate " .. slot, 0) end
  return { slot = slot }
end

function savestate.save(object)
  if type(object) == "number" then object = savestate.create(object) end
  fire("saving", object.slot)
  if object.slot then
    storage.write(machine.slot_file(object.slot), emu.save_state())
  else
    object.saved = emu.save_state()
  end
  fire("saved", object.slot)
end

---Loading a state that was never saved does nothing.
function savestate.load(object)
  if type(object) == "number" then object = savestate.create(object) end
  local saved = object.saved or object.slot and files.read(machine.slot_file(object.slot))
  if not saved then return script.remark("savestate.load was given a state that has not been saved") end
  fire("loading", object.slot)
  assert(machine.load(saved))
  fire("loaded", object.slot)
end

-- movie, which answers as it does with none, and avi

local movie = { framecount = emu.frames }
globals.movie, globals.avi = movie, {}
for name in ("active recording playing"):gmatch("%S+") do movie[name] = function() return false end end
for name in ("length rerecordcount"):gmatch("%S+") do movie[name] = function() return 0 end end
function movie.mode() return nil end
script.ignore(movie, "movie.", "rerecordcounting setrerecordcount", "no movie is ever loaded")
script.refuse(movie, "movie.", "author close getauthor getname name stop", "no movie is ever loaded")
script.ignore(globals.avi, "avi.", "pause resume", "the frontend does the recording")
function globals.avi.framecount() return 0 end

-- sound

local function channel(number, level, frequency, register)
  local mixer, volumes = memory.read8(0xFF25) >> number, memory.read8(0xFF24)
  local left, right = (mixer >> 4 & 1) * (volumes >> 4 & 7) / 7 * level, (mixer & 1) * (volumes & 7) / 7 * level
  if memory.read8(0xFF26) >> number & 1 == 0 then left, right = 0, 0 end
  return { volume = (left + right) / 2, panpot = left + right > 0 and right / (left + right) or 0.5,
    frequency = frequency, midikey = 69 + 12 * math.log(frequency / 440, 2), regs = { frequency = register } }
end

local function get_sound()
  local sound, registers, wave, volumes = {}, emu.sound()
  local function period_of(number) return ("<I2"):unpack(registers, 5 * number - 1) & 0x7FF end
  for number = 1, 2 do
    local period = period_of(number)
    sound["square" .. number] = channel(number - 1, volumes[number] / 15, 131072 / (2048 - period), period)
    sound["square" .. number].duty = memory.read8(0xFF0C + 5 * number) >> 6
  end
  local period, shift, noise = period_of(3), memory.read8(0xFF1C) >> 5 & 3, memory.read8(0xFF22)
  sound.wavememory = channel(2, shift == 0 and 0 or 2 / (1 << shift), 65536 / (2048 - period), period)
  sound.wavememory.waveform = wave
  sound.noise = channel(3, volumes[4] / 15, 262144 / math.max(noise & 7, 0.5) / (1 << (noise >> 4)), noise)
  sound.noise.short = noise & 8 ~= 0
  return sound
end
globals.sound = { get = get_sound }

-- Frames

local function before_frame(is_first)
  if is_first then fire("run") end
  screen.clear()
  fire("before")
  if held then input.set(0xFF, held) end
  held = nil
end

emu.on("frame", function()
  fire("after")
  script.resume(true)
  fire("gui")
end)
emu.on("paused", function()
  if callbacks.gui then screen.clear() end
  script.resume(false)
  fire("gui")
end)
emu.on("draw", screen.show)
emu.on("unload", function()
  fire("close")
  fire("exit")
end)
machine.on_outside_load(function() fire("loaded") end)
finish({ gd = screen.open_gd })

return function(file, source) script.start(file, source, before_frame) end
