-- `gui`, whose colours are 0xRRGGBBAA, and as much of the GD library as scripts use to draw a PNG with it.

local files = require("shared.files")
local script = require("shared.script")
local windows = require("shared.windows")

local screen, own_gui = {}, {}
script.globals.gui = own_gui

local globals, integer = script.globals, script.integer
local WHITE, BLACK, FAINT_WHITE = 0xFFFFFFFF, 0x000000FF, 0xFFFFFF3F
local MAX_CACHED_IMAGES, MAX_KNOWN_COLORS = 256, 1024

local image, is_drawn, opacity = gui.new_image(160, 144), false, 255

function screen.clear()
  if is_drawn then image:clear() end
  is_drawn = false
end

function screen.show()
  if is_drawn then gui.show(image, 0, 0) end
end

local function canvas()
  is_drawn = true
  return image
end

local NAMED = { white = WHITE, black = BLACK, clear = 0, gray = 0x7F7F7FFF, grey = 0x7F7F7FFF, red = 0xFF0000FF,
  orange = 0xFF7F00FF, yellow = 0xFFFF00FF, chartreuse = 0x7FFF00FF, green = 0x00FF00FF, teal = 0x00FF7FFF,
  cyan = 0x00FFFFFF, blue = 0x0000FFFF, purple = 0x7F00FFFF, magenta = 0xFF00FFFF }
local SHIFTS = { 24, 16, 8, 0, r = 24, g = 16, b = 8, a = 0 }

---@param default integer? without one, a colour must be given
---@return integer
local function parse(value, default)
  local kind = type(value)
  if kind == "number" then return integer(value) & 0xFFFFFFFF end
  if kind == "table" then
    local color = 0xFF
    for key, level in pairs(value) do
      local shift = SHIFTS[type(key) == "string" and key:sub(1, 1):lower() or key]
      if shift then color = color & ~(0xFF << shift) | math.min(math.max(integer(level), 0), 255) << shift end
    end
    return color
  end
  if kind ~= "string" then return default or error("invalid colour", 0) end
  local named = NAMED[value] or NAMED[value:lower()]
  if named then return named end
  local digits = value:match("^#(%x+)")
  if digits then
    return (tonumber(digits, 16) << 4 * math.max(8 - #digits, 0) | (#digits <= 6 and 0xFF or 0)) & 0xFFFFFFFF
  end
  if value:lower():find("^rand") then return math.random(0, 0xFFFFFF) << 8 | 0xFF end
  return default or error("unknown colour " .. value, 0)
end

---The colours that have been worked out lately, at the present opacity.
local known, known_count = {}, 0

---As the core has it, and faded by `gui.opacity`.
local function color(value, default)
  if value == nil then value = default end
  if known[value] then return known[value] end
  local parsed = parse(value, default)
  local own = math.min((parsed & 0xFF) * opacity // 255, 255) << 24 | parsed >> 8
  if known_count == MAX_KNOWN_COLORS then known, known_count = {}, 0 end
  if math.type(value) == "integer" or NAMED[value] or type(value) == "string" and value:sub(1, 1) == "#" then
    known[value], known_count = own, known_count + 1
  end
  return own
end

local function channels(parsed) return parsed >> 24, parsed >> 16 & 0xFF, parsed >> 8 & 0xFF, parsed & 0xFF end

function own_gui.parsecolor(value) return channels(parse(value)) end

function own_gui.opacity(share)
  local old = opacity
  opacity = math.max(integer(255 * share), 0)
  if opacity ~= old then known, known_count = {}, 0 end
end

function own_gui.transparency(level) own_gui.opacity((4 - level) / 4) end
function own_gui.pixel(x, y, ink) canvas():pixel(x, y, color(ink, WHITE)) end

function own_gui.line(x, y, to_x, to_y, ink, skips_first)
  local steps = math.max(math.abs(to_x - x), math.abs(to_y - y))
  if skips_first and steps < 1 then return end
  if skips_first then x, y = x + (to_x - x) / steps + 0.5, y + (to_y - y) / steps + 0.5 end
  canvas():line(x, y, to_x, to_y, color(ink, WHITE))
end

function own_gui.box(x, y, to_x, to_y, fill, line)
  x, y, to_x, to_y = x // 1, y // 1, to_x // 1, to_y // 1
  if x > to_x then x, to_x = to_x, x end
  if y > to_y then y, to_y = to_y, y end
  line = known[line] or color(line, parse(fill, FAINT_WHITE) | 0xFF)
  canvas():rect(x, y, to_x - x + 1, to_y - y + 1, line, color(fill, FAINT_WHITE))
end

function own_gui.text(x, y, message, ink, outline)
  local text = type(message) == "string" and message or globals.tostring(message)
  canvas():text(x, y + 1, text, color(ink, WHITE), "4x8", color(outline, BLACK))
end

function own_gui.getpixel(x, y)
  local red, green, blue = channels((gui.get_pixel(x, y) or 0) << 8)
  return red, green, blue
end

function own_gui.gdscreenshot() return gui.capture():encode("gd") end

local decoded, decoded_count = {}, 0

---It takes `[x, y,] image [, from_x, from_y, width, height] [, opacity]`.
function own_gui.gdoverlay(...)
  local arguments = { ... }
  if type(arguments[1]) ~= "number" then table.insert(arguments, 1, 0) end
  if type(arguments[2]) ~= "number" then table.insert(arguments, 2, 0) end
  local x, y, bytes, from_x, from_y, width, height, share = table.unpack(arguments)
  if type(bytes) ~= "string" then error("gui.gdoverlay needs an image", 0) end
  if not height then from_x, from_y, width, share = nil, nil, nil, from_x end
  if not decoded[bytes] then
    if decoded_count == MAX_CACHED_IMAGES then decoded, decoded_count = {}, 0 end
    decoded[bytes], decoded_count = gui.decode_image(bytes), decoded_count + 1
  end
  local tint = math.min(math.max(integer(opacity * (share or 1)), 0), 255) << 24 | 0xFFFFFF
  local options = { from_x = from_x, from_y = from_y, from_width = width, from_height = height, tint = tint }
  canvas():draw(decoded[bytes], x, y, options)
end

---A message needs no answer. A question cannot wait for one.
function own_gui.popup(message, kind)
  if kind and kind:lower() ~= "ok" then error("gui.popup is not available in Nine Isles for a question", 0) end
  windows.write(globals.tostring(message) .. "\n")
  emu.message(globals.tostring(message))
  return "ok"
end

script.alias(own_gui, { text = "drawtext", box = "drawbox rect drawrect", line = "drawline", getpixel = "readpixel",
  pixel = "drawpixel setpixel writepixel", gdoverlay = "drawimage image" })

local function gd_image(own)
  local methods = {
    gdStr = function() return own:encode("gd") end,
    pngStr = function() return own:encode() end,
    png = function(_, path) return files.write(path, own:encode()) or false end,
    sizeX = function() return (own:size()) end,
    sizeY = function() return (select(2, own:size())) end,
    sizeXY = function() return own:size() end,
  }
  return setmetatable(methods, {
    __index = function(_, name) error("GD's " .. tostring(name) .. " is not available in Nine Isles", 0) end,
  })
end

function screen.open_gd()
  local gd = { createFromPngStr = function(bytes) return gd_image(gui.decode_image(bytes)) end }
  function gd.createFromPng(path)
    local bytes = files.read(path)
    return bytes and gd.createFromPngStr(bytes)
  end
  script.alias(gd, { createFromPng = "createFromGd", createFromPngStr = "createFromGdStr" })
  script.refuse(gd, "gd.", "create createFromGif createFromJpeg createTrueColor", "GD here only converts PNG images")
  globals.gd = gd
  return gd
end

return screen
