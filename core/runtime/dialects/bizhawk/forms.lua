-- `forms`. A form is a page of the menu, with an item for each control.

local drawing = require("bizhawk.drawing")
local script = require("shared.script")
local windows = require("shared.windows")

local forms = {}
script.globals.forms = forms

---@class Widget
---@field handle integer
---@field kind string
---@field properties table<string, any>
---@field clicks function[]
---@field controls Widget[]?
---@field window Window?
---@field on_close function?
---@field choices string[]?
---@field image Image?
---@field draw table<string, function>?

---@type table<integer, Widget>
local widgets = {}
local last_handle = 0

local function add(kind, text, x, y, width, height)
  last_handle = last_handle + 1
  local properties = { Text = tostring(text or ""), Left = x or 0, Top = y or 0, Width = width or 100,
    Height = height or 20, Visible = true, Enabled = true, Checked = false }
  widgets[last_handle] = { kind = kind, properties = properties, clicks = {}, handle = last_handle }
  return widgets[last_handle]
end

local function add_to(form, ...)
  local control, owner = add(...), widgets[form]
  if owner and owner.controls then table.insert(owner.controls, control) end
  return last_handle, control
end

---Has the menu's button do `change`, and then click the control.
---@param control Widget
local function clicking(control, change)
  return control.properties.Enabled and function(step)
    if change then change(step) end
    for _, click in ipairs(control.clicks) do script.call(click) end
  end or nil
end

local function choose(dropdown, index)
  dropdown.properties.SelectedIndex, dropdown.properties.Text = index, dropdown.choices[index + 1] or ""
end

---@param control Widget
---@param caption string the text of the label before it
local function item_for(control, caption)
  local properties, kind = control.properties, control.kind
  local item = { label = properties.Text:gsub("%s+", " "), help = properties.Text }
  if kind == "checkbox" then
    item.value = properties.Checked and "on" or "off"
    item.on_select = clicking(control, function() properties.Checked = not properties.Checked end)
  elseif kind == "dropdown" then
    item.label, item.value = caption, properties.Text
    local count = math.max(#control.choices, 1)
    item.on_change = clicking(control, function(step) choose(control, (properties.SelectedIndex + step) % count) end)
  elseif kind == "textbox" then
    item.label, item.value = caption, properties.Text
    item.on_select = not properties.ReadOnly and clicking(control, function()
      windows.edit(caption, properties.Text, function(text) properties.Text = text:sub(1, properties.MaxLength) end)
    end) or nil
  elseif kind == "button" or #control.clicks > 0 then
    item.on_select = clicking(control)
  end
  return item
end

---The controls that show, as they would be read.
---@param form Widget
local function in_order(form)
  local shown = {}
  for _, control in ipairs(form.controls) do
    if control.properties.Visible then shown[#shown + 1] = control end
  end
  local function place(control)
    return (tonumber(control.properties.Top) or 0) // 8, tonumber(control.properties.Left) or 0
  end
  table.sort(shown, function(one, other)
    local row, left = place(one)
    local other_row, other_left = place(other)
    return row < other_row or row == other_row and left < other_left
  end)
  return shown
end

function forms.newform(width, height, title, on_close)
  local form = add("form", title or "Lua Dialog", 0, 0, width, height)
  local function items()
    local list, caption = {}, ""
    for _, control in ipairs(in_order(form)) do
      -- The label before a box or a list becomes its name.
      if caption ~= "" and (control.kind == "dropdown" or control.kind == "textbox") then list[#list] = nil end
      if not control.image then list[#list + 1] = item_for(control, caption) end
      caption = control.kind == "label" and control.properties.Text or ""
    end
    return list
  end
  local function lines()
    local list = items()
    for index, item in ipairs(list) do list[index] = item.label .. (item.value and ": " .. item.value or "") end
    return list
  end
  local function images()
    local list = {}
    for _, control in ipairs(form.controls) do list[#list + 1] = control.properties.Visible and control.image or nil end
    return list
  end
  form.controls, form.on_close = {}, on_close
  form.window = windows.add({ title = form.properties.Text, items = items, lines = lines, images = images })
  return last_handle
end

function forms.destroy(handle)
  local form = widgets[handle]
  if not form or not form.controls then return false end
  windows.remove(form.window)
  widgets[handle] = nil
  for _, control in ipairs(form.controls) do widgets[control.handle] = nil end
  if form.on_close then script.call(form.on_close) end
  return true
end

function forms.destroyall()
  for handle = 1, last_handle do forms.destroy(handle) end
end

function forms.label(form, text, ...) return (add_to(form, "label", text, ...)) end
function forms.checkbox(form, text, x, y) return (add_to(form, "checkbox", text, x, y)) end
function forms.textbox(form, text, width, height, _, x, y)
  return (add_to(form, "textbox", text, x, y, width, height))
end

function forms.button(form, text, on_click, ...)
  local handle, button = add_to(form, "button", text, ...)
  button.clicks[1] = on_click
  return handle
end

function forms.setdropdownitems(handle, items, is_sorted)
  local dropdown, choices = widgets[handle], {}
  if not dropdown then return end
  for _, item in pairs(items) do choices[#choices + 1] = tostring(item) end
  if is_sorted ~= false then table.sort(choices) end
  dropdown.choices = choices
  choose(dropdown, 0)
end

function forms.dropdown(form, items, ...)
  local handle = add_to(form, "dropdown", "", ...)
  forms.setdropdownitems(handle, items)
  return handle
end

function forms.setproperty(handle, name, value)
  local widget = widgets[handle]
  if not widget then return end
  if name == "Text" then value = tostring(value) end
  if type(widget.properties[name]) == "boolean" then value = tostring(value):lower() == "true" end
  widget.properties[name] = value
  if widget.window then widget.window.title = widget.properties.Text end
  if not widget.choices then return end
  if name == "SelectedIndex" then choose(widget, script.integer(value)) end
  for index, choice in ipairs((name == "SelectedItem" or name == "Text") and widget.choices or {}) do
    if choice == tostring(value) then choose(widget, index - 1) end
  end
end

function forms.getproperty(handle, name)
  if not widgets[handle] then return "" end
  local value = widgets[handle].properties[name == "SelectedItem" and "Text" or name]
  if value == nil then error("forms.getproperty: in Nine Isles a control has no " .. name .. " until it is set", 0) end
  return value == true and "True" or value == false and "False" or tostring(value)
end

function forms.gettext(handle) return forms.getproperty(handle, "Text") end
function forms.settext(handle, text) forms.setproperty(handle, "Text", text) end
function forms.ischecked(handle) return widgets[handle] ~= nil and widgets[handle].properties.Checked end
function forms.createcolor(red, green, blue, alpha) return alpha << 24 | red << 16 | green << 8 | blue end

function forms.setlocation(handle, x, y)
  forms.setproperty(handle, "Left", x)
  forms.setproperty(handle, "Top", y)
end

function forms.setsize(handle, width, height)
  forms.setproperty(handle, "Width", width)
  forms.setproperty(handle, "Height", height)
end

function forms.addclick(handle, on_click)
  if widgets[handle] then table.insert(widgets[handle].clicks, on_click) end
end

function forms.clearclicks(handle)
  if widgets[handle] then widgets[handle].clicks = {} end
end

-- Picture boxes, which show beside the game

local FORM_COLOR, BLACK = 0xFFF0F0F0, 0xFF000000

function forms.pictureBox(form, x, y, width, height)
  local handle, box = add_to(form, "picture", "", x, y, width, height)
  box.image = gui.new_image(math.max(width or 100, 1), math.max(height or 50, 1))
  box.image:clear(FORM_COLOR)
  box.draw = drawing.functions(function() return box.image end, BLACK)
  function box.draw.clear(ink) box.image:rect(0, 0, 4096, 4096, nil, drawing.color(ink), 0) end
  if widgets[form] then widgets[form].window.is_beside = true end
  return handle
end

local DRAWING_NAMES = { setDefaultForegroundColor = "defaultForeground",
  setDefaultBackgroundColor = "defaultBackground", setDefaultTextBackground = "defaultTextBackground" }
for name in ([[clear clearImageCache drawArc drawAxis drawBezier drawBox drawEllipse drawIcon drawImage drawImageRegion
  drawLine drawPie drawPixel drawPolygon drawRectangle drawString drawText]]):gmatch("%S+") do
  DRAWING_NAMES[name] = name
end
for name, own in pairs(DRAWING_NAMES) do
  forms[name] = function(handle, ...)
    local box = widgets[handle]
    if box and box.draw then box.draw[own](...) end
  end
end

---A picture box shows afresh in every frame.
function forms.refresh() end
script.refuse(forms, "forms.", "getMouseX getMouseY openfile", "a form is a page for a gamepad")

return forms
