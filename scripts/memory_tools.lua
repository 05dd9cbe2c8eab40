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

---The number of a memory, an offset in it, and a size in bytes.
---@alias Spot { memory: integer, offset: integer, size: integer }

local function name_of(spot)
  local area = MEMORIES[spot.memory]
  local bank, address = spot.offset // area.bank_size, area.start + spot.offset % area.bank_size
  if area.has_fixed_bank and bank > 0 then address = address + area.bank_size end
  return (bank > (area.has_fixed_bank and 1 or 0) and ("%X:"):format(bank) or "") .. ("%04X"):format(address)
end

local function size_of(number) return memory.size(MEMORIES[number].name) end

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

---A search is kept in parts, because a long string makes all of a mod's work dearer. `old` is a part as it was at the
---last step, and `left` has a byte for each offset in it that is left.
---@alias Search { memory: integer, size: integer, count: integer, parts: { old: string, left: string }[] }

local PART_SIZE = 256
---Of a larger cartridge RAM only this much is searched, to stay within a frame's work.
local MAX_SEARCHED = 0x8000

---@return Search
local function search() return storage.get("search " .. GAME) or { memory = 1, size = 1, count = 0, parts = {} } end

---With the byte after it, if a value that starts in it can reach that.
local function read_part(current, index)
  local start = (index - 1) * PART_SIZE
  local size = math.min(PART_SIZE + current.size - 1, size_of(current.memory) - start)
  return memory.read_domain(MEMORIES[current.memory].name, start, size)
end

local function start_search(number, size)
  local current, all = { memory = number, size = size, count = 0, parts = {} }, ""
  for offset = 0, PART_SIZE - 1 do all = all .. string.char(offset) end
  for index = 1, (math.min(size_of(number), MAX_SEARCHED) - 1) // PART_SIZE + 1 do
    local old = read_part(current, index)
    current.parts[index] = { old = old, left = all:sub(1, #old - size + 1) }
    current.count = current.count + #old - size + 1
  end
  storage.set("search " .. GAME, current)
end

local function narrow(test)
  local current = search()
  local high = current.size == 2 and 256 or 0
  current.count = 0
  for index, part in ipairs(current.parts) do
    local contents, kept = read_part(current, index), {}
    local new, old = { contents:byte(1, -1) }, { part.old:byte(1, -1) }
    for _, offset in ipairs({ part.left:byte(1, -1) }) do
      local now = new[offset + 1] + high * (new[offset + 2] or 0)
      if test(now, old[offset + 1] + high * (old[offset + 2] or 0)) then kept[#kept + 1] = offset end
    end
    part.old, part.left, current.count = contents, string.char(table.unpack(kept)), current.count + #kept
  end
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
    { label = "Results", value = tostring(current.count), on_select = function() gui.open("results") end },
    { label = "Equal to", help = "Keeps those that have a value now.", on_select = function() gui.open("equal") end },
  }
  for _, test in ipairs(TESTS) do
    items[#items + 1] = {
      label = test[1],
      help = current.count > 0 and "Keeps those that are so, since the last step." or "Start first, and then play on.",
      on_select = current.count > 0 and function() narrow(test[2]) end or nil,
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
  local function item(place)
    for index, part in ipairs(current.parts) do
      if place <= #part.left then
        local offset = part.left:byte(place)
        local help = ("It was %d at the last step."):format((string.unpack("<I" .. current.size, part.old, offset + 1)))
        offset = (index - 1) * PART_SIZE + offset
        return spot_item({ memory = current.memory, offset = offset, size = current.size }, help)
      end
      place = place - #part.left
    end
  end
  local text = current.count == 0 and "There are none." or nil
  return { title = "Results", text = text, count = current.count, item = item }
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
