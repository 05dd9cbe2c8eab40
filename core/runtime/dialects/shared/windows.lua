-- A script's console and other windows. Each is a page of the menu, and can be shown beside the game too.

local windows = {
  ---What the script has added around the game: left, top, right and bottom.
  margins = { 0, 0, 0, 0 },
}

local CONSOLE_LINES, MAX_LINE_SIZE, MAX_MARGIN = 200, 1000, 320
local PAGE_COLUMNS, PAGE_ROWS, PAGE_FONT, PAGE_LINE_HEIGHT = 35, 11, "4x8", 8
local SIDE_COLUMNS, SIDE_ROWS, SIDE_FONT = 80, 31, "6x9"
local WHITE, DARK = 0xFFFFFFFF, 0xFF181818

---@class Window
---@field title string
---@field lines (fun(): string[])? its text
---@field items (fun(): table[])? what can be worked in it, as a page's items
---@field images (fun(): Image[])? its pictures
---@field is_beside boolean? whether it shows beside the game
---@field is_printed boolean? whether its last text goes to the log as the script ends
---@field drawn { text: string, image: Image }? its text as it last showed beside the game

---@type Window[]
local open = {}

---@param window Window
function windows.add(window)
  open[#open + 1] = window
  return window
end

function windows.remove(window)
  for index = #open, 1, -1 do
    if open[index] == window then table.remove(open, index) end
  end
end

-- The console

local console, unfinished = {}, ""
---Each `print` costs much work, so past this many in a frame the rest go out together.
local PRINTS_PER_FRAME, prints, unprinted = 100, 0, {}

local function print_the_rest()
  if #unprinted > 0 then print(table.concat(unprinted, "\n")) end
  prints, unprinted = 0, {}
end

windows.add({ title = "Console", lines = function() return table.move(console, 1, #console, 1, {}) end })

function windows.write(text)
  text = unfinished .. text
  local start = 1
  while true do
    local ending = text:find("\n", start, true)
    if not ending then break end
    if #console == CONSOLE_LINES then table.remove(console, 1) end
    console[#console + 1], start = text:sub(start, math.min(ending - 1, start + MAX_LINE_SIZE)), ending + 1
  end
  unfinished = text:sub(start)
  if start == 1 then return end
  prints = prints + 1
  local lines = text:sub(1, start - 2)
  if prints <= PRINTS_PER_FRAME then print(lines) else unprinted[#unprinted + 1] = lines end
end

function windows.clear_console() console = {} end

function windows.close()
  if unfinished ~= "" then windows.write("\n") end
  print_the_rest()
  for _, window in ipairs(open) do
    if window.is_printed then print("[" .. window.title .. "]\n" .. table.concat(window.lines(), "\n")) end
  end
end

---Cuts lines into rows of at most `columns` letters.
local function wrap(lines, columns)
  local rows = {}
  for _, line in ipairs(lines) do
    local rest = line:find("\t", 1, true) and line:gsub("\t", "  ") or line
    while #rest > columns do
      local cut = (utf8.len(rest) and utf8.offset(rest, columns + 1)) or (not utf8.len(rest) and columns + 1)
      if not cut or cut > #rest then break end
      rows[#rows + 1], rest = rest:sub(1, cut - 1), rest:sub(cut)
    end
    rows[#rows + 1] = rest
  end
  return rows
end

-- Beside the game

---@param window Window
local function text_image(window)
  local rows = wrap(window.lines(), SIDE_COLUMNS)
  local text = window.title .. "\n" .. table.concat(rows, "\n", math.max(1, #rows - SIDE_ROWS + 2))
  if not window.drawn or window.drawn.text ~= text then
    local width, height = gui.measure(text, SIDE_FONT)
    -- It only grows, and in steps, since the frontend resizes its picture each time.
    local least = window.drawn and window.drawn.image:size() or 0
    local image = gui.new_image(math.min(math.max(least, width // 32 * 32 + 36), 2 * MAX_MARGIN), height + 4)
    image:clear(DARK)
    image:text(2, 2, text, WHITE, SIDE_FONT)
    window.drawn = { text = text, image = image }
  end
  return window.drawn.image
end

---Shows the margins, and in the right one the windows that belong there.
function windows.draw()
  if prints > 0 then print_the_rest() end
  local margins = windows.margins
  local left, top, right, bottom = margins[1], margins[2], margins[3], margins[4]
  local x, y = 2 * (160 + right), -2 * top
  for index = 1, #open do
    local window = open[index]
    if window.is_beside then
      local images = window.images and window.images() or {}
      for _, image in ipairs(#images > 0 and images or { text_image(window) }) do
        local width, height = image:size()
        gui.show(image, x, y, true)
        y = y + height + 2
        right, bottom = math.max(right, (x + width + 1) // 2 - 160), math.max(bottom, (y - 1) // 2 - 144)
      end
    end
  end
  if left + top + right + bottom > 0 then
    gui.margins(left, top, math.min(right, MAX_MARGIN), math.min(bottom, MAX_MARGIN))
  end
end

-- In the menu

---@param window Window
local function beside_item(window, help)
  return {
    label = "Beside the game",
    value = window.is_beside and "on" or "off",
    help = help,
    on_select = function() window.is_beside = not window.is_beside end,
  }
end

local page_image = gui.new_image(4 * PAGE_COLUMNS + 4, PAGE_ROWS * PAGE_LINE_HEIGHT)

---Its one item stands for every place that the text can be scrolled to. The console starts at its end.
---@param window Window
local function text_page(window, is_console)
  local rows = wrap(window.lines(), PAGE_COLUMNS)
  local places = math.max(1, #rows - PAGE_ROWS + 1)
  local item = beside_item(window, is_console and "Down: older   Up: newer" or "Up and Down scroll.")
  return {
    title = window.title,
    count = places,
    item = function() return item end,
    space = PAGE_ROWS * PAGE_LINE_HEIGHT + 1,
    draw = function(top, index)
      local first = is_console and places + 1 - index or index
      page_image:clear(DARK)
      page_image:text(2, 1, table.concat(rows, "\n", first, math.min(#rows, first + PAGE_ROWS - 1)), WHITE, PAGE_FONT)
      gui.show(page_image, 8, top - 1)
    end,
  }
end

gui.menu("Windows", "windows", "Its console, and any forms, canvases and text buffers.")

gui.page("windows", function()
  local items = {}
  for index, window in ipairs(open) do
    items[index] = { label = window.title, on_select = function() gui.open("window", index) end }
  end
  return { title = "Windows", items = items }
end)

gui.page("window", function(index)
  local window = open[index]
  if not window then return { title = "Windows", text = "The script has closed this one." } end
  if not window.items then return text_page(window, index == 1) end
  local items = window.items()
  items[#items + 1] = beside_item(window)
  return { title = window.title, items = items }
end)

local editing = { title = "" }

gui.page("edit", function() return editing end)

---Opens the menu's keyboard.
---@param on_done fun(text: string)
function windows.edit(title, text, on_done)
  editing = { title = title, edit = "text", value = text, on_done = on_done }
  gui.open("edit")
end

return windows
