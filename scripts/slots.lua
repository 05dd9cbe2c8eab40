-- Saves and loads anywhere, autosaves in port, and resumes.
-- title: Save slots

local SHELVES = {
  saved = "Saved slots", auto = "Autosaves", quick = "Quick saves", backup = "Battery backups", trash = "Trash",
  resume = "Last sessions", undo = "Before loads",
}
-- The seeds mod has the other buttons, so that no press both loads and starts anew.
local BUTTONS = { "off", "L", "R", "L2", "R2" }
local GAME = game.is_nine_isles() and "voyage" or emu.rom().checksum

---Each game has its own switches. The one that version 0.1 kept for all games is the default of each.
---@param name string
---@return boolean
local function is_on(name)
  local value = storage.get("switch " .. name .. " " .. GAME)
  if value == nil then value = storage.get(name) end
  if value == nil then return game.is_nine_isles() end
  return value
end

---@param id string
---@return string
local function name_of(id)
  local info = slots.info(id)
  if not info then return "(gone)" end
  return info.damage and "(damaged)" or info.name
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
  local function flip() storage.set("switch " .. key .. " " .. GAME, not value) end
  return { label = label, value = value and "on" or "off", help = help, on_change = flip }
end

---Says why something was refused, or else `success`.
---@param success string|nil
---@param result any
---@param cause string|nil
local function report(success, result, cause)
  local message = result and success or cause
  if message then emu.message(message) end
end

---What each confirmation asks, and does.
---@type table<string, { title: string, text: string, act: fun(subject: string) }>
local DEEDS = {
  overwrite = {
    title = "Overwrite it?",
    text = "The old slot goes to the trash.",
    act = function(id)
      local info = slots.info(id)
      report("Saved.", slots.save(info and info.name or suggested_name(), id))
    end,
  },
  delete = {
    title = "Delete it?",
    text = "It goes to the trash.",
    act = function(id)
      report(nil, slots.delete(id))
      gui.back()
    end,
  },
  empty = {
    title = "Empty the trash?",
    text = "Its slots are gone for good.",
    act = function() report("The trash is empty.", slots.empty_trash()) end,
  },
  load = {
    title = "Load this state?",
    text = "You can undo it. A battery save that it changes is backed up first.",
    act = function(file) report(nil, slots.import_state(file)) end,
  },
  import = {
    title = "Import it?",
    text = "It replaces the whole battery save, which is backed up first. The game restarts.",
    act = function(file) report(nil, slots.import_battery(file)) end,
  },
  restore = {
    title = "Restore it?",
    text = "Its whole battery save replaces this one, which is backed up first. The game restarts.",
    act = function(id) report(nil, slots.restore_battery(id)) end,
  },
}

gui.menu("Save slots", "main", "Save, load and undo.")

---@param label string
---@param shelf Shelf
---@param help? string
---@return MenuItem
local function shelf_link(label, shelf, help)
  local item = link(label, "shelf", shelf, help)
  item.value = tostring(slots.count(shelf))
  return item
end

gui.page("main", function()
  local undo, discarded = slots.last("undo"), slots.last("trash")
  return {
    title = "Save slots",
    items = {
      link("Save a new slot", "name", {}),
      shelf_link("Load or manage", "saved"),
      shelf_link("Autosaves", "auto"),
      {
        label = "Undo last load",
        help = "Back to the game as it was before.",
        on_select = undo and function() slots.load(undo) end,
      },
      {
        label = "Undo overwrite",
        help = "Brings back the slot that was last overwritten or deleted.",
        on_select = discarded and function() report("It is back.", slots.restore(discarded)) end,
      },
      shelf_link("Trash", "trash"),
      {
        label = "Empty the trash",
        on_select = slots.count("trash") > 0 and function() gui.open("confirm", { "empty" }) end or nil,
      },
      link("Quick save and load", "quick", nil, "With buttons of your choice."),
      shelf_link("Last sessions", "resume", "The game as you closed it."),
      shelf_link("Before loads", "undo", "The game as it was before each of the last loads."),
      link("Other emulators", "states", nil, "Exchange save states with SameBoy and others."),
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
  local caution = "All voyages, as last saved in the game. Load has later play."
  add(is_whole and shelf == "backup", link("Restore battery", "confirm", { "restore", id }, caution))
  add(info and shelf == "trash", {
    label = "Put it back",
    on_select = function()
      report("It is back.", slots.restore(id))
      gui.back()
    end,
  })
  add(info and shelf == "saved", link("Overwrite", "confirm", { "overwrite", id }))
  add(is_whole and shelf == "saved", link("Rename", "name", { id = id }))
  add(is_whole, {
    label = shelf == "saved" and "Copy" or "Keep a copy",
    on_select = function()
      report("Copied to the saved slots.", slots.copy(id))
      gui.back()
    end,
  })
  add(is_whole, {
    label = "Export",
    help = "As a state for other emulators.",
    on_select = function() report(nil, slots.export_state(id)) end,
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
      if slot.id then return report(nil, slots.rename(slot.id, name)) end
      report("Saved.", slots.save(name))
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
      on_select = function() report(nil, slots.export_battery()) end,
    },
    link("Backups", "shelf", "backup", "Made before each load or import that changed the battery save."),
  }
  for _, file in ipairs(slots.batteries()) do
    items[#items + 1] = link(file, "confirm", { "import", file }, "Import " .. file)
  end
  return { title = "Battery save", text = "The files are in your saves, in nineisles/batteries.", items = items }
end)

gui.page("states", function()
  local files = slots.states()
  local export = {
    label = "Export a state",
    help = "The game as it is now, in the BESS format.",
    on_select = function() report(nil, slots.export_state()) end,
  }
  return {
    title = "Other emulators",
    text = "The files are in your saves, in nineisles/states.",
    count = #files + 1,
    item = function(index)
      local file = files[index - 1]
      return file and link(file, "confirm", { "load", file }, "Load " .. file) or export
    end,
  }
end)

---@param action string "save" or "load"
---@return MenuItem
local function binding(action)
  local key, other_key = action .. " button", (action == "save" and "load" or "save") .. " button"
  local function change(step)
    local index = storage.get(key) or 1
    repeat index = (index - 1 + step) % #BUTTONS + 1 until index == 1 or index ~= storage.get(other_key)
    storage.set(key, index)
  end
  return { label = "Quick " .. action, value = BUTTONS[storage.get(key) or 1], on_change = change }
end

gui.page("quick", function()
  local items = { binding("save"), binding("load"), shelf_link("Quick saves", "quick", "The last ten are kept.") }
  return { title = "Quick buttons", text = "They work with no menu.", items = items }
end)

emu.on("button", function(button)
  if button:upper() == BUTTONS[storage.get("save button")] then
    report("Quick saved.", slots.save(suggested_name(), "quick"))
  elseif button:upper() == BUTTONS[storage.get("load button")] then
    local id = slots.last("quick")
    if id then slots.load(id) else emu.message("There is no quick save yet.") end
  end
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

-- It names the slot that the game was last closed on.
local RESUME = "resume " .. GAME

emu.on("unload", function()
  if not is_on("resume") then
    storage.set(RESUME, nil)
  elseif game.seed() or not game.is_nine_isles() then
    local id = slots.save(suggested_name(), "resume")
    if id then storage.set(RESUME, id) end
  end
end)

emu.on("start", function()
  local id = is_on("resume") and storage.get(RESUME)
  local info = id and slots.info(id)
  -- A battery save that has changed since is newer than the slot.
  if info and info.has_same_battery then slots.load(id) end
end)
