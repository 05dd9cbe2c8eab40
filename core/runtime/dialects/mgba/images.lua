-- `image`, its painters, and `canvas`. Returns the function that shows the layers.

local files = require("shared.files")
local script = require("shared.script")

local globals, integer = script.globals, script.integer
local ALIGN = globals.C.ALIGN

-- Images

local image, Picture = {}, {}
globals.image, Picture.__index = image, Picture

---@param own Image
function image.wrap(own)
  local width, height = own:size()
  return setmetatable({ own = own, width = width, height = height }, Picture)
end

function image.new(width, height)
  return width > 0 and height > 0 and image.wrap(gui.new_image(width, height)) or nil
end

function image.load(path)
  local file = files.read(path)
  return file and image.wrap(gui.decode_image(file))
end

---The core's image, set to mix what is drawn or to replace what is there.
---@return Image
local function target(picture, blends)
  if picture.blends ~= blends then picture.own:blend(blends) end
  picture.blends = blends
  return picture.own
end

function Picture:getPixel(x, y) return self.own:get(x, y) or 0 end
function Picture:setPixel(x, y, color) target(self, false):pixel(x, y, color) end
function Picture:drawImageOpaque(other, x, y) target(self, false):draw(other.own, x, y) end
function Picture:save(path, format)
  return (format or "PNG"):upper() == "PNG" and files.write(path, self.own:encode()) == true
end

function Picture:drawImage(other, x, y, alpha)
  local tint = alpha and math.min(math.max(integer(255 * alpha), 0), 255) << 24 | 0xFFFFFF
  target(self, true):draw(other.own, x, y, tint and { tint = tint })
end

-- Painters

local Painter = {}
Painter.__index = Painter

function image.newPainter(picture)
  local painter = { picture = picture, blends = false, fills = false, fill = 0, stroke = 0, stroke_width = 0,
    font_size = 11 }
  return setmetatable(painter, Painter)
end

for name, field in pairs({ setBlend = "blends", setFill = "fills", setFillColor = "fill", setStrokeColor = "stroke",
  setStrokeWidth = "stroke_width" }) do
  Painter[name] = function(painter, value) painter[field] = value end
end

local function shape(painter, kind, x, y, width, height)
  -- With no fill, the inside must be left as it is, which takes blending.
  local own = target(painter.picture, painter.blends or not painter.fills)
  own[kind](own, x, y, width, height, painter.stroke, painter.fills and painter.fill or 0, painter.stroke_width)
end

function Painter:drawRectangle(x, y, width, height) shape(self, "rect", x, y, width, height) end
function Painter:drawCircle(x, y, diameter) shape(self, "ellipse", x, y, diameter, diameter) end
function Painter:drawMask(mask, x, y) target(self.picture, self.blends):draw(mask.own, x, y, { tint = self.fill }) end

function Painter:drawLine(x, y, to_x, to_y)
  if self.stroke_width > 0 then
    target(self.picture, self.blends):line(x, y, to_x, to_y, self.stroke, self.stroke_width)
  end
end

---mGBA has 100 pixels to an inch.
function Painter:setFontSize(points) self.font_size = points * 100 / 72 end
function Painter:loadFont(path) self.font = gui.load_font(files.plain_path(path)) end

local function measure(painter, line)
  if not painter.font then error("call painter:loadFont before drawing or measuring text", 0) end
  return painter.font:measure(line, painter.font_size)
end

local function lines_of(text) return (tostring(text) .. "\n"):gmatch("(.-)\n") end

function Painter:textRunMetrics(text)
  local width, above, below = measure(self, text)
  local metrics = {}
  for name, value in pairs({ width = width, height = above + below, ascender = above, descender = below }) do
    metrics[name] = function() return value end
  end
  return metrics
end

function Painter:textBoxSize(text)
  local widest, height = 0, 0
  for line in lines_of(text) do
    local width, above, below = measure(self, line)
    widest, height = math.max(widest, width), height + above + below
  end
  return globals.util.newSize(math.ceil(widest), math.ceil(height))
end

function Painter:drawText(text, x, y, alignment)
  local across, down = (alignment or 0) & 0x0F, (alignment or 0) & 0xF0
  local _, above, below = measure(self, "")
  local share = down == ALIGN.VCENTER and 0.5 or down == ALIGN.BOTTOM and 1 or 0
  y = y + (down == ALIGN.BASELINE and 0 or above - share * self:textBoxSize(text).height)
  for line in lines_of(text) do
    local left = x - measure(self, line) * (across == ALIGN.HCENTER and 0.5 or across == ALIGN.RIGHT and 1 or 0)
    self.font:draw(target(self.picture, true), left, y, line, self.font_size, self.fill, self.stroke, self.stroke_width)
    y = y + above + below
  end
end

-- The canvas

local canvas, Layer, layers = {}, {}, {}
globals.canvas, Layer.__index = canvas, Layer

function canvas.width() return 160 end
function canvas.height() return 144 end
canvas.screenWidth, canvas.screenHeight = canvas.width, canvas.height

function canvas.newLayer(_, width, height)
  local picture = image.new(width, height)
  layers[#layers + 1] = picture and setmetatable({ image = picture, x = 0, y = 0 }, Layer)
  return picture and layers[#layers]
end

function Layer:setPosition(x, y) self.x, self.y = integer(x), integer(y) end

---From its first update on, a layer shows as its image is at the end of each frame.
function Layer:update() self.is_shown = true end

function canvas.update()
  for _, layer in ipairs(layers) do layer:update() end
end

return function()
  for index = 1, #layers do
    local layer = layers[index]
    if layer.is_shown then gui.show(layer.image.own, layer.x, layer.y) end
  end
end
