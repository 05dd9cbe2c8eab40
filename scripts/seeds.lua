-- Type, roll or recall a seed, and set sail on it.
-- title: Seed entry
-- game: Nine Isles

local RECENT_KEPT = 30
-- The slots mod has the other buttons.
local BUTTONS = { "off", "Y", "L3", "R3" }
local CLASSES = { "brig", "sloop", "indiaman" }

---@param value integer
---@return string
local function seed_of(value)
  for _, factor in ipairs({ 0x7FEB352D, 0x846CA68B }) do
    value = ((value ~ value >> 16) & 0xFFFFFFFF) * factor & 0xFFFFFFFF
  end
  return ("%08X"):format(value ~ value >> 16)
end

---The same for everyone, from midnight to midnight in UTC.
---@return string
local function todays_seed() return seed_of(emu.time() // 86400) end

---@return string
local function rolled_seed() return seed_of((emu.time() * 65599 ~ emu.cycles() ~ math.random(0)) & 0xFFFFFFFF) end

---@param list string "recent" or "favourites"
---@param seed string
---@return string[] others, boolean was_in_it
local function without(list, seed)
  local all, others = storage.get(list) or {}, {}
  for _, other in ipairs(all) do others[#others + 1] = other ~= seed and other or nil end
  return others, #others < #all
end

-- `state.last` outlasts its voyage, so that one that has been won or lost can be sailed again too.
local function remember_voyage()
  local voyage, journal = game.voyage(), game.journal()
  if not voyage then return end
  local has_navigator = journal ~= nil and journal.has_navigator
  local terms = { class = voyage.class, has_navigator = has_navigator }
  state.last = { seed = voyage.seed, slot = game.slot(), terms = terms }
  -- The menu offers the same again.
  state.class, state.has_navigator = voyage.class, has_navigator
end

---@param step integer
local function change_class(step)
  local current = state.class or CLASSES[1]
  for index, class in ipairs(CLASSES) do
    if class == current then state.class = CLASSES[(index - 1 + step) % #CLASSES + 1] end
  end
end

game.on("voyage_continue", remember_voyage)
game.on("voyage_start", function()
  remember_voyage()
  local recent = without("recent", game.seed())
  table.insert(recent, 1, game.seed())
  recent[RECENT_KEPT + 1] = nil
  storage.set("recent", recent)
end)

emu.on("button", function(button)
  if button:upper() ~= BUTTONS[storage.get("again button")] then return end
  remember_voyage()
  local last = state.last
  if last then game.start(last.seed, last.slot, false, last.terms) else emu.message("Set sail first.") end
end)

---@param seed string
---@param is_rolled? boolean
local function show(seed, is_rolled) gui.open("seed", { seed = seed, is_rolled = is_rolled }) end

gui.menu("Seeds", "main", "Set sail on a seed of your choice.")

gui.page("main", function()
  local function list(label, name)
    local count = #(storage.get(name) or {})
    return { label = label, value = tostring(count), on_select = function() gui.open("list", name) end }
  end
  local own, button = game.seed(), storage.get("again button") or 1
  return {
    title = "Seeds",
    items = {
      { label = "Type a seed", on_select = function() gui.open("type") end },
      { label = "Roll a seed", on_select = function() show(rolled_seed(), true) end },
      {
        label = "Today's seed",
        value = todays_seed(),
        help = "Everyone has the same one until midnight UTC.",
        on_select = function() show(todays_seed()) end,
      },
      { label = "This voyage", value = own, on_select = own and function() show(own) end },
      list("Recent", "recent"),
      list("Favourites", "favourites"),
      {
        label = "This seed again",
        value = BUTTONS[button],
        help = "This button starts the voyage anew. The old one is backed up.",
        on_change = function(step) storage.set("again button", (button - 1 + step) % #BUTTONS + 1) end,
      },
    },
  }
end)

gui.page("type", function()
  return { title = "Name your ocean", edit = "seed", value = game.seed() or "00000000", on_done = show }
end)

gui.page("list", function(name)
  local seeds = storage.get(name) or {}
  return {
    title = name == "recent" and "Recent seeds" or "Favourite seeds",
    text = #seeds == 0 and "There are none yet." or nil,
    space = 12,
    count = #seeds,
    item = function(index) return { label = seeds[index], on_select = function() show(seeds[index]) end } end,
    draw = function(top, index)
      if seeds[index] then gui.seed_icons(58, top + 1, seeds[index]) end
    end,
  }
end)

---@param choice { seed: string, is_rolled: boolean|nil, slot: integer }
local function sail(choice)
  game.start(choice.seed, choice.slot, choice.is_rolled, { class = state.class, has_navigator = state.has_navigator })
  gui.close()
end

gui.page("seed", function(choice)
  local items = {}
  for slot = 1, 3 do
    local saved = game.saved(slot)
    items[slot] = {
      label = "Sail as voyage " .. slot,
      value = saved and "in use" or "free",
      help = saved and ("It would replace %s, which has %d of 9 isles."):format(saved.seed, saved.fragments),
      on_select = function()
        choice.slot = slot
        if saved then gui.open("confirm", choice) else sail(choice) end
      end,
    }
  end
  local others, is_favourite = without("favourites", choice.seed)
  items[4] = { label = "Ship", value = state.class or CLASSES[1], on_change = change_class }
  items[5] = {
    label = "Navigator",
    value = state.has_navigator and "yes" or "no",
    help = "She marks each isle. It is a category of its own.",
    on_change = function() state.has_navigator = not state.has_navigator end,
  }
  items[6] = {
    label = "Favourite",
    value = is_favourite and "yes" or "no",
    on_change = function()
      if not is_favourite then table.insert(others, 1, choice.seed) end
      storage.set("favourites", others)
    end,
  }
  local best = timer.best(state.has_navigator and choice.seed .. " Navigator" or choice.seed)
  local old_best = timer.best(choice.seed .. " (old rules)")
  return {
    title = "Ocean " .. choice.seed,
    space = 16,
    items = items,
    draw = function(top)
      gui.seed_icons(10, top + 2, choice.seed)
      if best then gui.text(64, top + (old_best and 1 or 4), "Your best: " .. timer.format(best), "ink") end
      if old_best then gui.text(64, top + (best and 8 or 4), "Old rules: " .. timer.format(old_best), "shade") end
    end,
  }
end)

gui.page("confirm", function(choice)
  return {
    title = "Replace voyage " .. choice.slot .. "?",
    text = "You can load it again from Save slots, Battery save, Backups.",
    items = { { label = "No", on_select = gui.back }, { label = "Yes", on_select = function() sail(choice) end } },
  }
end)
