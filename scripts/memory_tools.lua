-- RAM search, watches and a hex view.
-- title: Memory tools
-- default: off

-- A search and the watches are in `storage`, so that they outlast the loads and rewinds that a search is done with.

local MAX_WATCHES = 12
local GAME = emu.rom().checksum

---Where each memory starts among the CPU's addresses, the size of a bank, and whether later banks follow the first.
local MEMORIES = {
  { name = "wram", start = 0xC000, bank_size = 0x1000, has_fixed_bank = true },
  { name = "hram", start = 0xFF80, bank_size = 0x7F },
  { name = "sram", start = 0xA000, bank_size = 0x2000 },
  { name = "vram", start = 0x8000, bank_size = 0x2000 },
  { name = "oam", start = 0xFE00, bank_size = 0xA0 },
  { name = "rom", start = 0, bank_size = 0x4000, has_fixed_bank = true },
}
local SEARCHED_MEMORIES = 3

---A place is the number of a memory, an offset in it, and a size in bytes.
---@alias Spot { memory: integer, offset: integer, size: integer }

local function name_of(spot)
  local area = MEMORIES[spot.memory]
  local bank, address = spot.offset // area.bank_size, area.start + spot.offset % area.bank_size
  if area.has_fixed_bank and bank > 0 then address = address + area.bank_size end
  return (bank > (area.has_fixed_bank and 1 or 0) and ("%X:"):format(bank) or "") .. ("%04X"):format(address)
end

local function size_of(number) return memory.size(MEMORIES[number].name) end
local function contents_of(number) return memory.read_domain(MEMORIES[number].name, 0, size_of(number)) end

local function value_at(spot)
  return (string.unpack("<I" .. spot.size, memory.read_domain(MEMORIES[spot.memory].name, spot.offset, spot.size)))
end

local function set_value(spot, value)
  local bytes = string.pack("<I" .. spot.size, value % (1 << 8 * spot.size))
  memory.write_domain(MEMORIES[spot.memory].name, spot.offset, bytes)
end

---Steps through the first `count` memories, past any that the cartridge lacks.
local function next_memory(number, step, count)
  repeat number = (number + step - 1) % count + 1 until size_of(number) > 0
  return number
end

---A decimal number, or a hexadecimal one after "0x" or "#".
local function parse(text) return math.tointeger(tonumber((text:gsub("^#", "0x"))) or 0.5) end

-- Watches

---@return Spot[]
local function watches() return storage.get("watches " .. GAME) or {} end

local function find_watch(spot)
  local list = watches()
  for index, watch in ipairs(list) do
    if watch.memory == spot.memory and watch.offset == spot.offset then return list, index end
  end
  return list, nil
end

emu.on("draw", function()
  for index, spot in ipairs(watches()) do gui.text(2, 7 * index - 5, name_of(spot) .. " " .. value_at(spot)) end
end)

local function spot_item(spot, help)
  return {
    label = name_of(spot),
    value = ("%d  $%X"):format(value_at(spot), value_at(spot)),
    help = help,
    on_select = function() gui.open("spot", spot) end,
  }
end

gui.page("watches", function()
  local items = {}
  for index, spot in ipairs(watches()) do items[index] = spot_item(spot) end
  return { title = "Watches", text = #items == 0 and "Add one from a search or the hex view." or nil, items = items }
end)

gui.page("spot", function(spot)
  local list, index = find_watch(spot)
  local is_writable = MEMORIES[spot.memory].name ~= "rom"
  local items = {
    {
      label = "Value",
      value = tostring(value_at(spot)),
      help = "Left and Right change it. A types it.",
      on_change = is_writable and function(step) set_value(spot, value_at(spot) + step) end or nil,
      on_select = is_writable and function() gui.open("value", spot) end or nil,
    },
    {
      label = "Watch",
      value = index and "on" or "off",
      help = "Shows it over the game. There can be " .. MAX_WATCHES .. ".",
      on_select = (index or #list < MAX_WATCHES) and function()
        if index then table.remove(list, index) else list[#list + 1] = spot end
        storage.set("watches " .. GAME, list)
      end or nil,
    },
    {
      label = "Hex view",
      on_select = function()
        state.view = { memory = spot.memory, offset = spot.offset, size = 1 }
        gui.back()
        gui.open("hex")
      end,
    },
  }
  return { title = name_of(spot), items = items }
end)

local function number_page(title, value, on_number)
  local function on_done(text)
    if parse(text) then on_number(parse(text)) else emu.message("That is not a whole number.") end
  end
  return { title = title, edit = "text", value = value, on_done = on_done }
end

gui.page("value", function(spot)
  return number_page(name_of(spot), tostring(value_at(spot)), function(value) set_value(spot, value) end)
end)

-- Search

local TESTS = {
  { "Changed", function(new, old) return new ~= old end },
  { "Unchanged", function(new, old) return new == old end },
  { "Greater", function(new, old) return new > old end },
  { "Less", function(new, old) return new < old end },
}

---`old` is the memory at the last step. `left` lists the offsets that are left, and is nil while all are.
---@alias Search { memory: integer, size: integer, old: string?, left: string? }

---Each offset is written as a letter of UTF-8, because a mod can make and read thousands of those in one call.
local FIRST_LETTER, LETTER_SIZE, BATCH = 0x10000, 4, 1024
---Of a larger cartridge RAM only this much is searched, to stay within a frame's work.
local MAX_SEARCHED = 0x8000

---@return Search
local function search() return storage.get("search " .. GAME) or { memory = 1, size = 1 } end

local function count_of(current)
  if current.left then return #current.left // LETTER_SIZE end
  return math.min(size_of(current.memory), MAX_SEARCHED) - current.size + 1
end

---The letters of the results from `first` to `last`.
local function letters_of(current, first, last)
  if current.left then
    return { utf8.codepoint(current.left:sub(LETTER_SIZE * (first - 1) + 1, LETTER_SIZE * last), 1, -1) }
  end
  local letters = {}
  for index = first, last do letters[#letters + 1] = FIRST_LETTER + index - 1 end
  return letters
end

local function start_search(number, size)
  storage.set("search " .. GAME, { memory = number, size = size, old = contents_of(number) })
end

---The bytes of the memory that is searched, as a list.
local function bytes_of(contents)
  local bytes = {}
  for at = 1, math.min(#contents, MAX_SEARCHED), BATCH do
    table.move({ contents:sub(at, at + BATCH - 1):byte(1, -1) }, 1, BATCH, at, bytes)
  end
  return bytes
end

local function narrow(test)
  local current, parts = search(), {}
  local contents, count, high = contents_of(current.memory), count_of(current), current.size == 2 and 256 or 0
  local new, old = bytes_of(contents), bytes_of(current.old or contents)
  for first = 1, count, BATCH do
    local kept = {}
    for _, letter in ipairs(letters_of(current, first, math.min(first + BATCH - 1, count))) do
      local at = letter - FIRST_LETTER + 1
      if test(new[at] + high * (new[at + 1] or 0), old[at] + high * (old[at + 1] or 0)) then
        kept[#kept + 1] = letter
      end
    end
    parts[#parts + 1] = utf8.char(table.unpack(kept))
  end
  current.old, current.left = contents, table.concat(parts)
  storage.set("search " .. GAME, current)
end

gui.page("search", function()
  local current = search()
  local items = {
    {
      label = "Start again",
      help = "Takes every address, as it is now.",
      on_select = function() start_search(current.memory, current.size) end,
    },
    { label = "Results", value = tostring(count_of(current)), on_select = function() gui.open("results") end },
    { label = "Equal to", help = "Keeps those that have a value now.", on_select = function() gui.open("equal") end },
  }
  for _, test in ipairs(TESTS) do
    items[#items + 1] = {
      label = test[1],
      help = current.old and "Keeps those that are so, since the last step." or "Start first, and then play on.",
      on_select = current.old and function() narrow(test[2]) end,
    }
  end
  items[#items + 1] = {
    label = "Size",
    value = 8 * current.size .. " bits",
    on_change = function() start_search(current.memory, 3 - current.size) end,
  }
  items[#items + 1] = {
    label = "Memory",
    value = MEMORIES[current.memory].name,
    on_change = function(step) start_search(next_memory(current.memory, step, SEARCHED_MEMORIES), current.size) end,
  }
  return { title = "RAM search", items = items }
end)

gui.page("equal", function()
  return number_page("Equal to", "", function(value) narrow(function(new) return new == value end) end)
end)

gui.page("results", function()
  local current = search()
  local function item(index)
    local offset = letters_of(current, index, index)[1] - FIRST_LETTER
    local old = current.old and "It was " .. string.unpack("<I" .. current.size, current.old, offset + 1)
      .. " at the last step."
    return spot_item({ memory = current.memory, offset = offset, size = current.size }, old)
  end
  local count = count_of(current)
  return { title = "Results", text = count == 0 and "None is left." or nil, count = count, item = item }
end)

-- Hex view

local COLUMNS, ROWS = 8, 8

local function draw_hex(view, top)
  local size = size_of(view.memory)
  local first = view.offset // (COLUMNS * ROWS) * COLUMNS * ROWS
  for offset = first, math.min(first + COLUMNS * ROWS, size) - 1 do
    local spot = { memory = view.memory, offset = offset, size = 1 }
    local x, y = 47 + offset % COLUMNS * 13, top + (offset - first) // COLUMNS * 7
    if offset % COLUMNS == 0 then gui.text(10, y, name_of(spot), "shade") end
    if offset == view.offset then gui.fill(x - 1, y - 1, 11, 7, "ink") end
    gui.text(x, y, ("%02X"):format(value_at(spot)), offset == view.offset and "paper" or "ink")
  end
end

gui.page("hex", function()
  local view = state.view or { memory = 1, offset = 0, size = 1 }
  local function mover(label, distance)
    local function on_change(step)
      view.offset = (view.offset + step * distance) % size_of(view.memory)
      state.view = view
    end
    local help = "Left and Right move. A opens the byte."
    return { label = label, value = name_of(view), help = help, on_change = on_change,
      on_select = function() gui.open("spot", view) end }
  end
  local items = {
    mover("Byte", 1),
    mover("Page", COLUMNS * ROWS),
    mover("Leap", 0x400),
    {
      label = "Memory",
      value = MEMORIES[view.memory].name,
      on_change = function(step)
        state.view = { memory = next_memory(view.memory, step, #MEMORIES), offset = 0, size = 1 }
      end,
    },
  }
  return { title = "Hex view", space = 7 * ROWS + 1, draw = function(top) draw_hex(view, top) end, items = items }
end)

gui.menu("Memory tools", "main", "RAM search, watches and a hex view.")

gui.page("main", function()
  local items = {}
  for index, page in ipairs({ { "RAM search", "search" }, { "Watches", "watches" }, { "Hex view", "hex" } }) do
    items[index] = { label = page[1], on_select = function() gui.open(page[2]) end }
  end
  return { title = "Memory tools", items = items }
end)
