-- Saves and loads anywhere, autosaves in port, and resumes.
-- title: Save slots

local SHELVES = {
  saved = "Saved slots", auto = "Autosaves", backup = "Battery backups", trash = "Trash", resume = "Last sessions",
}

---@param name string
---@return boolean
local function is_on(name)
  local value = storage.get(name)
  if value == nil then return game.is_nine_isles() end
  return value
end

---@param id string
---@return string
local function name_of(id)
  local info = slots.info(id)
  return not info and "(gone)" or info.damage and "(damaged)" or info.name
end

---@return string
local function suggested_name()
  local voyage = game.voyage()
  local place = voyage and voyage.cell and chart.name(voyage.cell.x, voyage.cell.y)
  return place or voyage and "At sea" or "Slot " .. slots.count("saved") + 1
end

---Draws a slot's picture and its particulars, 74 pixels high.
---@param id string|nil
---@param top integer
local function draw_card(id, top)
  local info = id and slots.info(id)
  if not info then return end
  if info.damage then return gui.text(10, top + 4, "This slot cannot be read.\nThe others are not affected.", "ink") end
  slots.draw(id, 10, top)
  gui.rect(10, top, 80, 72, "ink")
  local played = timer.format(info.frames):gsub("%..*", "")
  local lines = { (#played > 2 and played or played .. " s") .. " played", (emu.date(info.time):gsub(" ", "\n")) }
  if info.seed then
    gui.text(94, top + 2, info.seed, "ink")
    gui.seed_icons(94, top + 10, info.seed)
    table.insert(lines, 1, info.gold .. " gold\n" .. info.fragments .. " of 9 isles")
  end
  gui.text(94, top + (info.seed and 24 or 2), table.concat(lines, "\n"), "ink")
end

---@param label string
---@param page string
---@param argument any
---@param help? string
---@return MenuItem
local function link(label, page, argument, help)
  return { label = label, help = help, on_select = function() gui.open(page, argument) end }
end

---@param label string
---@param key string
---@param help string
---@return MenuItem
local function switch(label, key, help)
  local value = is_on(key)
  local function flip() storage.set(key, not value) end
  return { label = label, value = value and "on" or "off", help = help, on_change = flip }
end

---@param has_worked boolean
---@param cause string|nil
local function report(has_worked, cause)
  if not has_worked then emu.message(cause) end
end

---What each confirmation asks, and does.
---@type table<string, { title: string, text: string, act: fun(subject: string) }>
local DEEDS = {
  overwrite = {
    title = "Overwrite it?",
    text = "The old slot goes to the trash.",
    act = function(id)
      slots.save(slots.info(id).name or suggested_name(), id)
      storage.set("overwritten", id)
      emu.message("Saved.")
    end,
  },
  delete = {
    title = "Delete it?",
    text = "It goes to the trash.",
    act = function(id)
      slots.delete(id)
      storage.set("overwritten", id)
      gui.back()
    end,
  },
  import = {
    title = "Import it?",
    text = "It replaces the whole battery save, which is backed up first. The game restarts.",
    act = function(file) report(slots.import_battery(file)) end,
  },
  restore = {
    title = "Restore it?",
    text = "Its whole battery save replaces this one, which is backed up first. The game restarts.",
    act = function(id) report(slots.restore_battery(id)) end,
  },
}

gui.menu("Save slots", "main", "Save, load and undo.")

gui.page("main", function()
  local undo, overwritten = slots.id("undo", 1), storage.get("overwritten")
  local function shelf(label, name)
    local item = link(label, "shelf", name)
    item.value = tostring(slots.count(name))
    return item
  end
  return {
    title = "Save slots",
    items = {
      link("Save a new slot", "name", {}),
      shelf("Load or manage", "saved"),
      shelf("Autosaves", "auto"),
      {
        label = "Undo last load",
        help = "Back to the game as it was before.",
        on_select = undo and function() slots.load(undo) end,
      },
      {
        label = "Undo overwrite",
        help = "Brings back the slot that was last overwritten or deleted.",
        on_select = overwritten and slots.id("trash", 1) and function()
          emu.message(slots.copy(slots.id("trash", 1), overwritten) and "It is back." or "That slot is damaged.")
          storage.set("overwritten", nil)
        end,
      },
      shelf("Trash", "trash"),
      link("Battery save", "battery", nil, "Import, export and backups."),
      switch("Resume on start", "resume", "Goes on from where you closed the game."),
      game.is_nine_isles() and switch("Autosave in port", "autosave", "Keeps your last ten dockings.") or nil,
    },
  }
end)

gui.page("shelf", function(shelf)
  local count = slots.count(shelf)
  return {
    title = SHELVES[shelf],
    text = count == 0 and "There is nothing here yet." or nil,
    space = 73,
    count = count,
    item = function(index)
      local id = slots.id(shelf, index)
      return link(name_of(id), "slot", id, "A: load or change it\nL, R: skip along   B: back")
    end,
    draw = function(top, index) draw_card(slots.id(shelf, index), top) end,
  }
end)

gui.page("slot", function(id)
  local info, shelf, items = slots.info(id), id:match("%a+"), {}
  local function add(is_offered, item) items[#items + 1] = is_offered and item or nil end
  local is_whole = info and not info.damage
  add(is_whole, { label = "Load", help = "It changes only its own voyage.", on_select = function() slots.load(id) end })
  add(is_whole and shelf == "backup", link("Restore battery", "confirm", { "restore", id }, "All three voyages."))
  add(info and shelf == "saved", link("Overwrite", "confirm", { "overwrite", id }))
  add(is_whole and shelf == "saved", link("Rename", "name", { id = id }))
  add(is_whole, {
    label = shelf == "saved" and "Copy" or "Keep a copy",
    on_select = function()
      slots.copy(id)
      emu.message("Copied to the saved slots.")
      gui.back()
    end,
  })
  add(info and shelf == "saved", link("Delete", "confirm", { "delete", id }))
  return { title = name_of(id), text = info and info.damage, items = items }
end)

gui.page("name", function(slot)
  return {
    title = slot.id and "Rename" or "Name the slot",
    edit = "text",
    value = slot.id and name_of(slot.id) or suggested_name(),
    on_done = function(name)
      if name == "" then name = suggested_name() end
      if slot.id then return slots.rename(slot.id, name) end
      slots.save(name)
      emu.message("Saved.")
    end,
  }
end)

gui.page("confirm", function(request)
  local deed = DEEDS[request[1]]
  local function yes()
    gui.back()
    deed.act(request[2])
  end
  local items = { { label = "No", on_select = gui.back }, { label = "Yes", on_select = yes } }
  return { title = deed.title, text = deed.text, items = items }
end)

gui.page("battery", function()
  local items = {
    {
      label = "Export a .sav",
      help = "For a real cartridge, or another emulator.",
      on_select = function() report(slots.export_battery()) end,
    },
    link("Backups", "shelf", "backup", "Made before each load or import that changed the battery save."),
  }
  for _, file in ipairs(slots.batteries()) do
    items[#items + 1] = link(file, "confirm", { "import", file }, "Import " .. file)
  end
  return { title = "Battery save", text = "The files are in your saves, in nineisles/batteries.", items = items }
end)

-- The autosave waits until the port has faded in, for its picture.
game.on("dock", function() state.is_docking = is_on("autosave") or nil end)
game.on("depart", function() state.is_docking = nil end)
emu.on("frame", function()
  state.port_frames = game.screen() == "port" and (state.port_frames or 0) + 1 or nil
  if state.port_frames == 10 then
    state.is_docking, state.port_frames = nil, nil
    slots.save(suggested_name(), "auto")
  end
end, "is_docking")

-- The note is rubbed out at each start, so that a crash never brings back an older session.
local RESUME = "resume " .. (game.is_nine_isles() and "voyage" or emu.rom().checksum)

emu.on("unload", function()
  if is_on("resume") and (game.seed() or not game.is_nine_isles()) then
    storage.set(RESUME, slots.save(suggested_name(), "resume"))
  end
end)

emu.on("start", function()
  local id = storage.get(RESUME)
  if not id then return end
  storage.set(RESUME, nil)
  local info = slots.info(id)
  -- A battery save that has changed since is newer than the slot.
  if info and info.has_same_battery then slots.load(id) end
end)
