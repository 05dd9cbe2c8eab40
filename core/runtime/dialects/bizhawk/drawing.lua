-- BizHawk's colours, and the shapes that `gui`, a canvas and a form's picture box all have.

local files = require("shared.files")
local script = require("shared.script")

local drawing = {}

local integer = script.integer
local WHITE = 0xFFFFFFFF

local colors = { transparent = 0x00FFFFFF }

---A number is 0xAARRGGBB. A string is a name of the web's, "#RRGGBB" or "#AARRGGBB".
---@return integer?
function drawing.color(value)
  if value == nil or colors[value] then return colors[value] end
  if type(value) ~= "string" then return value end
  if not colors[value] then
    local digits = value:match("^#(%x+)$")
    local color = digits and tonumber(digits, 16) | (#digits <= 6 and 0xFF000000 or 0) or guest.color(value:lower())
    -- .NET makes a clear colour of a name that it does not know.
    if not color and not colors[value:lower()] then script.remark("there is no colour " .. value) end
    colors[value] = color or 0
  end
  return colors[value]
end
local color = drawing.color

local images = {}

---@return Image?
local function image_at(path, is_cached)
  if not images[path] or is_cached == false then
    local file = files.read(path)
    if not file then return script.remark("File not found: " .. path) end
    images[path] = gui.decode_image(file)
  end
  return images[path]
end

---The font whose letters are as wide as those of a monospaced one of each size, from 7 on.
local FONTS = { "4x6", "5x8", "5x8", "6x9", "6x9", "7x13", "7x13", "8x13", "9x15", "9x15" }
local ALIGNMENTS = { center = 0.5, middle = 0.5, right = 1, bottom = 1 }

---The points of an arc of the ellipse in a box, as x and y by turns. Angles are degrees, clockwise from the right.
local function arc(x, y, width, height, start, sweep)
  local points, steps = {}, math.min(math.abs(sweep), 360) // 6 + 1
  for step = 0, steps do
    local angle = math.rad(start + sweep * step / steps)
    points[#points + 1] = x + width / 2 * (1 + math.cos(angle)) + 0.5
    points[#points + 1] = y + height / 2 * (1 + math.sin(angle)) + 0.5
  end
  return points
end

local function path_through(image, points, ink)
  for at = 1, #points - 3, 2 do image:line(points[at], points[at + 1], points[at + 2], points[at + 3], ink) end
end

---Makes the drawing functions for one target.
---@param target fun(surface: string?): Image
---@param foreground integer
function drawing.functions(target, foreground)
  local draw, background, text_background = {}, nil, 0x80000000

  function draw.defaultForeground(value) foreground = color(value) or WHITE end
  function draw.defaultBackground(value) background = color(value) end
  function draw.defaultTextBackground(value) text_background = color(value) or 0 end
  function draw.clearImageCache() images = {} end

  function draw.drawPixel(x, y, ink, surface) target(surface):pixel(x, y, color(ink) or foreground) end
  function draw.drawLine(x, y, to_x, to_y, ink, surface)
    target(surface):line(x, y, to_x, to_y, color(ink) or foreground)
  end

  function draw.drawAxis(x, y, size, ink, surface)
    draw.drawLine(x - size, y, x + size, y, ink, surface)
    draw.drawLine(x, y - size, x, y + size, ink, surface)
  end

  ---The line goes around the size, so a shape is one pixel wider and higher.
  function draw.drawRectangle(x, y, width, height, line, fill, surface)
    if width < 0 then x, width = x + width, -width end
    if height < 0 then y, height = y + height, -height end
    target(surface):rect(x, y, width + 1, height + 1, color(line) or foreground, color(fill) or background)
  end

  function draw.drawBox(x, y, to_x, to_y, ...)
    draw.drawRectangle(x // 1, y // 1, to_x // 1 - x // 1, to_y // 1 - y // 1, ...)
  end

  function draw.drawEllipse(x, y, width, height, line, fill, surface)
    target(surface):ellipse(x, y, width + 1, height + 1, color(line) or foreground, color(fill) or background)
  end

  function draw.drawPolygon(corners, x, y, line, fill, surface)
    local points = {}
    for index, corner in ipairs(corners) do
      points[2 * index - 1], points[2 * index] = corner[1] + (x or 0), corner[2] + (y or 0)
    end
    target(surface):polygon(points, color(line) or foreground, color(fill) or background)
  end

  function draw.drawArc(x, y, width, height, start, sweep, ink)
    path_through(target(), arc(x, y, width, height, start, sweep), color(ink) or foreground)
  end

  function draw.drawPie(x, y, width, height, start, sweep, line, fill, surface)
    local points = arc(x, y, width, height, start, sweep)
    table.move({ x + width / 2, y + height / 2 }, 1, 2, #points + 1, points)
    target(surface):polygon(points, color(line) or foreground, color(fill) or background)
  end

  function draw.drawBezier(corners, ink, surface)
    local points = {}
    for step = 0, 32 do
      local t, u = step / 32, 1 - step / 32
      for axis = 1, 2 do
        points[#points + 1] = u ^ 3 * corners[1][axis] + 3 * u * u * t * corners[2][axis]
          + 3 * u * t * t * corners[3][axis] + t ^ 3 * corners[4][axis] + 0.5
      end
    end
    path_through(target(surface), points, color(ink) or foreground)
  end

  function draw.drawText(x, y, message, ink, ground, size, _, _, across, down, surface)
    local text, font = tostring(message), FONTS[math.max(integer(size or 12) - 6, 1)] or "10x20"
    if across or down then
      local width, height = gui.measure(text, font)
      x = x - width * (ALIGNMENTS[tostring(across):lower()] or 0)
      y = y - height * (ALIGNMENTS[tostring(down):lower()] or 0)
    end
    target(surface):text(x + 2, y + 1, text, color(ink) or foreground, font, nil, color(ground) or background)
  end
  draw.drawString = draw.drawText

  local pixel_font = "4x7"
  local function pixel_font_for(family)
    return (family == "fceux" or family == "0" or family == 0) and "6x9" or "4x7"
  end
  function draw.defaultPixelFont(family) pixel_font = pixel_font_for(family) end

  function draw.pixelText(x, y, message, ink, ground, family, surface)
    local font = family and pixel_font_for(family) or pixel_font
    ground = color(ground) or text_background
    target(surface):text(x + 1, y + 1, tostring(message), color(ink) or foreground, font, nil, ground)
  end

  function draw.drawImage(path, x, y, width, height, is_cached, surface)
    local image = image_at(path, is_cached)
    if image then target(surface):draw(image, x, y, width and { width = width, height = height }) end
  end

  function draw.drawImageRegion(path, from_x, from_y, from_width, from_height, x, y, width, height, surface)
    local image = image_at(path)
    local options = { from_x = from_x, from_y = from_y, from_width = from_width, from_height = from_height }
    options.width, options.height = width, height
    if image then target(surface):draw(image, x, y, options) end
  end

  script.refuse(draw, "", "drawIcon", "only PNG images are read")
  return draw
end

return drawing
