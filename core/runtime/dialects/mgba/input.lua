-- `input`: the keyboard, the mouse, and the RetroPad as a gamepad.

local script = require("shared.script")

local C = script.globals.C

C.INPUT_DIR = { NONE = 0, NORTH = 1, EAST = 2, SOUTH = 4, WEST = 8, UP = 1, RIGHT = 2, DOWN = 4, LEFT = 8,
  NORTHEAST = 3, NORTHWEST = 9, SOUTHEAST = 6, SOUTHWEST = 12 }
C.KEY = { NONE = 0, BACKSPACE = 8, TAB = 9, ENTER = 10, ESCAPE = 27, DELETE = 127 }
C.KMOD = { NONE = 0, CAPS_LOCK = 0x100, NUM_LOCK = 0x200, SCROLL_LOCK = 0x400 }

local SPECIAL = 0x800000
for first, names in pairs({
  [0x20] = "UP RIGHT DOWN LEFT PAGE_UP PAGE_DOWN HOME END INSERT BREAK CLEAR PRINT_SCREEN SYSRQ MENU HELP",
  [0x30] = "LSHIFT RSHIFT SHIFT LCONTROL RCONTROL CONTROL LALT RALT ALT LSUPER RSUPER SUPER",
  [0x3C] = "CAPS_LOCK NUM_LOCK SCROLL_LOCK",
  [0x4A] = "KP_PLUS KP_MINUS KP_MULTIPLY KP_DIVIDE KP_COMMA KP_POINT KP_ENTER",
}) do
  local code = SPECIAL + first
  for name in names:gmatch("%S+") do C.KEY[name], code = code, code + 1 end
end
for number = 1, 24 do C.KEY["F" .. number] = SPECIAL + number end
for digit = 0, 9 do C.KEY["KP_" .. digit] = SPECIAL + 0x40 + digit end
for index, name in ipairs({ "SHIFT", "CONTROL", "ALT", "SUPER" }) do
  local left = 1 << 2 * index - 2
  C.KMOD["L" .. name], C.KMOD["R" .. name], C.KMOD[name] = left, 2 * left, 3 * left
end

---The core's keys whose names here are not the same in capitals.
local KEY_NAMES = { pageup = "PAGE_UP", pagedown = "PAGE_DOWN", pause = "BREAK", lshift = "SHIFT", rshift = "SHIFT",
  lctrl = "CONTROL", rctrl = "CONTROL", lalt = "ALT", ralt = "ALT", capslock = "CAPS_LOCK", numlock = "NUM_LOCK",
  scrolllock = "SCROLL_LOCK", kp_period = "KP_POINT", space = " ", quote = "'", comma = ",", minus = "-", period = ".",
  slash = "/", semicolon = ";", equals = "=", leftbracket = "[", backslash = "\\", rightbracket = "]", backquote = "`" }
for digit = 0, 9 do KEY_NAMES["kp" .. digit] = "KP_" .. digit end

---The codes of the keys that are held, as a set, and the modifiers among them.
local function held_keys()
  local codes, modifiers = {}, 0
  for key in pairs(input.keys()) do
    local name = KEY_NAMES[key] or key:upper()
    local code = C.KEY[name] or #name == 1 and name:byte()
    if code then codes[code], modifiers = true, modifiers | (C.KMOD[name] or 0) end
  end
  return codes, modifiers
end

local function hat_of(buttons)
  local hat = 0
  for bit, name in pairs({ [4] = "RIGHT", [5] = "LEFT", [6] = "UP", [7] = "DOWN" }) do
    hat = hat | (buttons >> bit & 1) * C.INPUT_DIR[name]
  end
  return hat
end

---The bits of the pad's buttons, but for the D-pad, which is its hat.
local PAD_BITS = { 0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15 }

local function gamepad()
  local held, buttons = input.buttons(), {}
  for index, bit in ipairs(PAD_BITS) do buttons[index] = held >> bit & 1 == 1 end
  return { visibleName = "RetroPad", internalName = "RetroPad", buttons = buttons, axes = { input.stick() },
    hats = { hat_of(held) } }
end

local own_input = setmetatable({ seq = 0 }, {
  __index = function(_, key) return key == "activeGamepad" and gamepad() or nil end,
})
script.globals.input = own_input

function own_input.isKeyActive(_, key)
  return held_keys()[type(key) == "string" and utf8.codepoint(key:upper()) or key] == true
end

function own_input.activeKeys()
  local list = {}
  for code in pairs((held_keys())) do list[#list + 1] = code end
  table.sort(list)
  return list
end

local last = { keys = {}, clicks = {}, buttons = 0, x = 0, y = 0 }

---Tells of all that has changed since the last call.
---@param fire fun(name: string, event: table)
local function fire_events(fire)
  local function tell(name, kind, event)
    event.type, event.seq, own_input.seq = C.EV_TYPE[kind], own_input.seq, own_input.seq + 1
    fire(name, event)
  end
  local function state_of(is_down) return is_down and C.INPUT_STATE.DOWN or C.INPUT_STATE.UP end
  local keys, modifiers = held_keys()
  local clicks, buttons, x, y, wheel = input.keys(), input.buttons(), input.mouse()
  for is_down, sets in pairs({ [true] = { keys, last.keys }, [false] = { last.keys, keys } }) do
    for key in pairs(sets[1]) do
      if not sets[2][key] then tell("key", "KEY", { key = key, state = state_of(is_down), modifiers = modifiers }) end
    end
  end
  x, y = math.floor(x), math.floor(y)
  if x ~= last.x or y ~= last.y then tell("mouseMove", "MOUSE_MOVE", { mouse = 0, x = x, y = y }) end
  if wheel ~= 0 then tell("mouseWheel", "MOUSE_WHEEL", { mouse = 0, x = 0, y = 120 * wheel }) end
  for button = 0, 2 do
    local is_down = clicks["mouse" .. button + 1]
    if is_down ~= last.clicks["mouse" .. button + 1] then
      tell("mouseButton", "MOUSE_BUTTON", { mouse = 0, button = button, state = state_of(is_down) })
    end
  end
  for index, bit in ipairs(PAD_BITS) do
    if (buttons ~ last.buttons) >> bit & 1 == 1 then
      tell("gamepadButton", "GAMEPAD_BUTTON", { pad = 0, button = index - 1,
        state = state_of(buttons >> bit & 1 == 1) })
    end
  end
  if hat_of(buttons) ~= hat_of(last.buttons) then
    tell("gamepadHat", "GAMEPAD_HAT", { pad = 0, hat = 0, direction = hat_of(buttons) })
  end
  last = { keys = keys, clicks = clicks, buttons = buttons, x = x, y = y }
end

return { fire_events = fire_events }
