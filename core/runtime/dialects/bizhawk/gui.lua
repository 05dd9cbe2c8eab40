-- `gui`. BizHawk's window is taken to be at twice the game's size, so its "client" surface is a fine layer.

local drawing = require("bizhawk.drawing")
local files = require("shared.files")
local script = require("shared.script")
local windows = require("shared.windows")

local screen = {
  SCALE = 2,
  ---Left, top, right and bottom, in the game's pixels and in the window's.
  game_padding = { 0, 0, 0, 0 },
  client_padding = { 0, 0, 0, 0 },
}

local WHITE, BLACK, MAX_MARGIN, TEXT_FONT = 0xFFFFFFFF, 0xFF000000, 320, "10x15"

---@class Surface
---@field image Image?
---@field is_stale boolean? it is cleared before anything more is drawn on it

---@type table<string, Surface>
local surfaces = { emucore = {}, client = {} }
local emucore, client = surfaces.emucore, surfaces.client
local default_surface, has_text = emucore, false

function screen.size()
  local margins = windows.margins
  return 2 * (margins[1] + 160 + margins[3]), 2 * (margins[2] + 144 + margins[4])
end

---@param padding integer[] one of the two above
function screen.pad(padding, ...)
  local has_changed = false
  for side = 1, 4 do
    local size = math.max(script.integer((select(side, ...))), 0)
    has_changed, padding[side] = has_changed or size ~= padding[side], size
    local margin = screen.game_padding[side] + (screen.client_padding[side] + 1) // 2
    if margin > MAX_MARGIN then
      script.remark("padding is cut to " .. MAX_MARGIN .. " of the game's pixels on a side")
    end
    windows.margins[side] = math.min(margin, MAX_MARGIN)
  end
  if has_changed then emucore.image, client.image = nil, nil end
end

---@return Surface
local function surface_named(name)
  return surfaces[name] or name == "emu" and emucore or name == "native" and client
    or error("there is no surface " .. tostring(name) .. "; they are emucore and client", 0)
end

local function padding_at(side) return math.min(screen.game_padding[side], MAX_MARGIN) end

local function target(name)
  local surface = name and surface_named(name) or default_surface
  if not surface.image then
    local width, height = padding_at(1) + 160 + padding_at(3), padding_at(2) + 144 + padding_at(4)
    if surface == client then width, height = screen.size() end
    surface.image = gui.new_image(width, height)
  elseif surface.is_stale then
    surface.image:clear()
  end
  surface.is_stale = false
  return surface.image
end

---What is drawn stays until something else is, but for `gui.text`, which lasts one frame.
function screen.start_frame()
  if has_text and client.image then client.image:clear() end
  emucore.is_stale, client.is_stale, has_text = true, true, false
end

function screen.show()
  if emucore.image then gui.show(emucore.image, -padding_at(1), -padding_at(2)) end
  if client.image then gui.show(client.image, -2 * windows.margins[1], -2 * windows.margins[2], true) end
end

local own_gui = drawing.functions(target, WHITE)
script.globals.gui, own_gui.drawArc = own_gui, nil

function own_gui.addmessage(message) emu.message(tostring(message)) end
function own_gui.use_surface(name) default_surface = surface_named(name) end

function own_gui.clearGraphics(name)
  local surface = name and surface_named(name) or default_surface
  if surface.image then surface.image:clear() end
end

function own_gui.cleartext()
  if has_text then own_gui.clearGraphics("client") end
end

function own_gui.DrawNew(name, clears)
  own_gui.use_surface(name)
  if clears ~= false then own_gui.clearGraphics() end
end

---What is drawn always shows at the end of the frame.
function own_gui.DrawFinish() end

local ANCHORS = { [0] = "topleft", "topright", "bottomleft", "bottomright" }

function own_gui.text(x, y, message, ink, anchor)
  local text, image = tostring(message == nil and "" or message), target("client")
  anchor = anchor and (ANCHORS[tonumber(anchor)] or tostring(anchor))
  if anchor then
    local width, height = gui.measure(text, TEXT_FONT)
    local right, bottom = image:size()
    x, y = anchor:find("right") and right - x - width or x, anchor:find("bottom") and bottom - y - height or y
  end
  image:text(x, y, text, drawing.color(ink) or WHITE, TEXT_FONT, BLACK)
  has_text = true
end

---A canvas is a window that shows beside the game. Its functions can be called with a dot or a colon.
function own_gui.createcanvas(width, height)
  local image, functions, canvas = gui.new_image(width, height), {}, {}
  local window = windows.add({
    title = "Canvas",
    is_beside = true,
    images = function() return { image } end,
    items = function() return {} end,
  })
  for name, draw in pairs(drawing.functions(function() return image end, WHITE)) do
    functions[name:gsub("^default", "SetDefault"):gsub("^%l", string.upper)] = draw
  end
  functions.SetDefaultForegroundColor, functions.SetDefaultBackgroundColor =
    functions.SetDefaultForeground, functions.SetDefaultBackground
  function functions.Clear(ink) image:clear(drawing.color(ink)) end
  function functions.SetTitle(title) window.title = tostring(title) end
  function functions.save_image_to_disk(path) assert(files.write(path, image:encode())) end
  ---It shows afresh in every frame.
  function functions.Refresh() end
  script.ignore(functions, "LuaCanvas.", "SetLocation", "a canvas shows beside the game")
  script.refuse(functions, "LuaCanvas.", "GetMouseX GetMouseY", "a canvas takes no clicks")
  for name, call in pairs(functions) do
    canvas[name] = function(first, ...)
      if first == canvas then return call(...) end
      return call(first, ...)
    end
  end
  return canvas
end

return screen
