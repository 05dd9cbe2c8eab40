-- Times each voyage to the frame, with splits, bests and replays.
-- title: Speedrun timer

local RANDOM = "Random seeds"
local OTHER_GAMES = "Any%"
local OVERLAYS = { "hidden", "time", "splits" }
local SPLIT_BUTTONS = { "off", "r", "l", "y", "r3" }
local LEFT, WIDTH = 96, 62
local FRESH_FRAMES = 300 -- for which a split's delta is shown beside the time

---@type string[]
local SEGMENTS = {}
for count = 1, 9 do SEGMENTS[count] = "Isle " .. count end
SEGMENTS[10] = "Treasure"

---@param name string
---@return integer
local function choice(name) return storage.get(name) or 1 end

-- The overlay

---How a split stands against the best run: green if ahead, red if behind, and gold for a best segment.
---@param number integer
---@return string name, string|nil delta, string color
local function standing(number)
  local name, time, best_split, best_segment = timer.segment(number)
  if not time then return name, nil, "light" end
  if not best_split then return name, timer.format(time), "paper" end
  local _, before = timer.segment(number - 1)
  local delta = time - best_split
  local color = best_segment and time - (before or 0) < best_segment and "gold" or delta < 0 and "green" or "red"
  return name, (delta < 0 and "" or "+") .. timer.format(delta), color
end

---The core draws the overlay and keeps its time going. The rest of it changes seldom.
local function refresh_overlay()
  local overlay, frames, done, count = OVERLAYS[choice("overlay")], timer.now()
  state.is_shown, state.news = overlay ~= "hidden", nil
  if not (state.is_shown and frames) then return timer.hide() end
  local _, last_split = timer.segment(done)
  local first, last = done, last_split and (frames - last_split < FRESH_FRAMES or done == count) and done or done - 1
  if overlay == "splits" then
    first, last = math.max(1, math.min(done - 1, count - 3)), math.min(count, math.max(done + 2, 4))
  end
  local lines = {}
  for number = first, last do
    local name, delta, color = standing(number)
    lines[#lines + 1] = ("{%s}%s\t{%s}%s"):format(number == done + 1 and "paper" or "light", name, color, delta or "")
  end
  lines[#lines + 1] = "\t{large}{time}"
  local practice, pauses = timer.conditions()
  if practice or pauses > 0 then
    lines[#lines + 1] = ("{red}%s\t{light}%s"):format(practice and "Practice" or "", pauses > 0 and "P" .. pauses or "")
  end
  timer.show(LEFT, 2, WIDTH, table.concat(lines, "\n"))
end

emu.on("start", refresh_overlay)
emu.on("state_load", refresh_overlay)
emu.on("second", function()
  local frames, done, count = timer.now()
  if not frames then
    state.news = nil
    return
  end
  local name, last_split, best_split = timer.segment(math.max(done, 1))
  local practice, pauses = timer.conditions()
  local is_fresh = last_split and frames - last_split < FRESH_FRAMES
  local news = table.concat({ done, count, name, best_split or 0, practice or "", pauses, is_fresh and 1 or 0 }, " ")
  if news ~= state.news then refresh_overlay() end
  state.news = news
end, "is_shown")

local function split()
  timer.split()
  refresh_overlay()
end

-- The pirate game times itself.

game.on("voyage_start", function(slot, is_rolled)
  local seed = game.seed()
  state.voyage = seed .. slot
  timer.start({ category = is_rolled and RANDOM or seed, also = is_rolled and seed or nil, segments = SEGMENTS })
  refresh_overlay()
end)
game.on("voyage_continue", function(slot)
  if state.voyage ~= game.seed() .. slot then timer.reset() end
end)
game.on("fragment", split)
game.on("victory", split)
game.on("voyage_end", function()
  local _, done, count = timer.now()
  if done ~= count then timer.reset() end
end)
emu.on("start", function() timer.set_race(storage.get("race") or false) end)

-- Any other game splits by a button.

emu.on("button", function(button)
  if game.is_nine_isles() or button ~= SPLIT_BUTTONS[choice("button")] then return end
  local _, done, count = timer.now()
  if done ~= count then return split() end
  local segments = {}
  for number = 1, choice("splits") do segments[number] = "Split " .. number end
  timer.start({ category = OTHER_GAMES, segments = segments })
  refresh_overlay()
end)

-- The menu

---@param label string
---@param name string
---@param values string[]|integer the names of the values, or how many there are
---@param help string
---@return MenuItem
local function chooser(label, name, values, help)
  local count, index = type(values) == "table" and #values or values, choice(name)
  return {
    label = label,
    value = type(values) == "table" and values[index] or tostring(index),
    help = help,
    on_change = function(step)
      storage.set(name, (index - 1 + step) % count + 1)
      refresh_overlay()
    end,
  }
end

gui.menu("Speedrun", "main", "The timer, splits and race mode.")

gui.page("main", function()
  local frames = timer.now()
  local category = timer.category() or not game.is_nine_isles() and OTHER_GAMES or RANDOM
  local best, attempts = timer.best(category)
  local practice, pauses = timer.conditions()
  local lines = {
    ("%s: %d %s"):format(category, attempts, attempts == 1 and "try" or "tries")
      .. (best and ", best " .. timer.format(best) or ""),
    frames and ("This run: %s, pauses: %d"):format(timer.format(frames), pauses) or "No run has begun.",
    practice and "Practice: " .. practice .. "." or nil,
  }
  local items = {
    chooser("Overlay", "overlay", OVERLAYS, "Hidden or not, the timer runs."),
    { label = "Splits", on_select = frames and function() gui.open("splits") end },
    {
      label = "Race mode",
      value = timer.is_race() and "on" or "off",
      help = "Turns other mods off, and shows only what is charted.",
      on_change = function()
        timer.set_race(not timer.is_race())
        storage.set("race", timer.is_race())
      end,
    },
    { label = "Stop this run", on_select = frames and function() gui.open("confirm") end },
    { label = "Clear the bests", on_select = attempts > 0 and function() gui.open("confirm", category) end or nil },
  }
  if not game.is_nine_isles() then
    table.insert(items, 2, chooser("Split button", "button", SPLIT_BUTTONS, "It starts the run, and splits."))
    table.insert(items, 3, chooser("Splits in a run", "splits", 50, "The last one stops the timer."))
  end
  return { title = "Speedrun", text = table.concat(lines, "\n"), items = items }
end)

gui.page("splits", function()
  local _, _, count = timer.now()
  return {
    title = timer.category(),
    count = count or 0,
    item = function(number)
      local name, time, best_split, best_segment = timer.segment(number)
      local _, delta = standing(number)
      local function shown(frames) return frames and timer.format(frames) or "-" end
      return {
        label = name,
        value = shown(time) .. (time and best_split and "  " .. delta or ""),
        help = "In the best run: " .. shown(best_split) .. "\nBest segment: " .. shown(best_segment),
        on_select = gui.back,
      }
    end,
  }
end)

gui.page("confirm", function(category)
  local function yes()
    if category then timer.clear(category) else timer.reset() end
    gui.back()
  end
  return {
    title = category and "Clear the bests?" or "Stop this run?",
    text = category and "The splits file goes to the trash." or "The game goes on, untimed.",
    items = { { label = "No", on_select = gui.back }, { label = "Yes", on_select = yes } },
  }
end)
