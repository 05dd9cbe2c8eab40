-- Times each voyage to the frame, with splits, bests and replays.
-- title: Speedrun timer

local RANDOM = "Random seeds"
local OLD_RULES = " (old rules)"
local OTHER_GAMES = "Any%"
local OVERLAYS = { "hidden", "time", "splits" }
local PLACES = { "beside", "below", "top right", "top left", "bottom right", "bottom left" }
local COMPARISONS = { "best run", "best segments" }
local BUTTONS = { "off", "R", "L", "Y", "R3", "L3", "R2", "L2" }
local WIDTH, MARGIN_WIDTH = 62, 72
local LINE_HEIGHT, TIME_HEIGHT = 7, 13 -- the second is with the panel's border
local MOST_LINES = { time = 2, splits = 6 } -- besides the time
local FRESH_FRAMES = 300 -- for which a split's delta is shown beside the time

---@type string[]
local SEGMENTS = {}
for count = 1, 9 do SEGMENTS[count] = "Isle " .. count end
SEGMENTS[10] = "Treasure"

---@param name string
---@return integer
local function choice(name) return storage.get(name) or 1 end

-- The overlay

---The time to beat at a split: that of the best run, or the sum of the best segments so far.
---@param number integer
---@return integer|nil
local function comparison(number)
  if COMPARISONS[choice("comparison")] == "best run" then return (select(3, timer.segment(number))) end
  local sum = 0
  for earlier = 1, number do
    local best_segment = select(4, timer.segment(earlier))
    if not best_segment then return nil end
    sum = sum + best_segment
  end
  return sum
end

---How a split stands against its comparison: green if ahead, red if behind, and gold for a best segment.
---@param number integer
---@return string|nil name, string|nil delta, string color
local function standing(number)
  local name, time, _, best_segment = timer.segment(number)
  if not time then return name, number <= select(2, timer.now()) and "-" or nil, "light" end
  local target = comparison(number)
  if not target then return name, timer.format(time), "paper" end
  -- After a skipped split, the segment's own time is not known.
  local before = number == 1 and 0 or select(2, timer.segment(number - 1))
  local delta, is_gold = time - target, before and best_segment and time - before < best_segment
  return name, (delta < 0 and "" or "+") .. timer.format(delta), is_gold and "gold" or delta < 0 and "green" or "red"
end

---@param overlay string
---@return string[]
local function overlay_lines(overlay)
  local frames, done, count = timer.now()
  if not (frames and done and count) then return { "\t{large}{time}" } end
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
  local _, _, sum_of_best = timer.best(timer.category() --[[@as string]])
  if overlay == "splits" and sum_of_best then lines[#lines + 1] = "{light}SoB\t" .. timer.format(sum_of_best) end
  local practice, pauses = timer.conditions()
  if practice or pauses > 0 then
    lines[#lines + 1] = ("{red}%s\t{light}%s"):format(practice and "Practice" or "", pauses > 0 and "P" .. pauses or "")
  end
  return lines
end

---The core draws the overlay and keeps its time going. The rest of it changes seldom.
local function refresh_overlay()
  local overlay, place = OVERLAYS[choice("overlay")], PLACES[choice("place")]
  state.is_shown, state.news = overlay ~= "hidden", nil
  if not state.is_shown then return timer.hide() end
  local lines = overlay_lines(overlay)
  local text = table.concat(lines, "\n")
  -- A margin stays between runs, so that the picture keeps its size.
  if place == "beside" then return timer.show_beside("right", MARGIN_WIDTH, text) end
  if place == "below" then return timer.show_beside("below", TIME_HEIGHT + MOST_LINES[overlay] * LINE_HEIGHT, text) end
  local bottom, height = game.is_nine_isles() and 126 or 142, TIME_HEIGHT + (#lines - 1) * LINE_HEIGHT
  timer.show(place:find("left") and 2 or 158 - WIDTH, place:find("top") and 2 or bottom - height, WIDTH, text)
end

emu.on("start", refresh_overlay)
emu.on("state_load", refresh_overlay)
emu.on("timer", refresh_overlay, "is_shown")
emu.on("second", function()
  local frames, done, count = timer.now()
  if not frames then
    if state.news then refresh_overlay() end
    return
  end
  local name, last_split, best_split = timer.segment(math.max(done, 1))
  local practice, pauses = timer.conditions()
  local is_fresh = last_split and frames - last_split < FRESH_FRAMES
  local _, attempts = timer.best(timer.category() --[[@as string]])
  local facts = { done, count, name, best_split or 0, attempts, practice or "", pauses, is_fresh and 1 or 0 }
  local news = table.concat(facts, " ")
  if news ~= state.news then refresh_overlay() end
  state.news = news
end, "is_shown")

---@param command fun(): boolean
---@return fun()
local function shown(command)
  return function()
    command()
    refresh_overlay()
  end
end

local split, reset = shown(timer.split), shown(timer.reset)
local undo_split, skip_split = shown(timer.undo_split), shown(timer.skip_split)

-- The pirate game times itself.

---A seed's category, or that of random seeds, under the rules of the voyage in play.
---@param name string
---@return string
local function under_rules(name)
  local journal = game.journal()
  -- Only the cartridge of release 0.1.0 keeps no journal.
  if not journal then return name .. OLD_RULES end
  return journal.has_navigator and name .. " Navigator" or name
end

game.on("voyage_start", function(slot, is_rolled)
  local seed = game.seed() --[[@as string]]
  state.voyage = seed .. slot
  local own, random = under_rules(seed), under_rules(RANDOM)
  timer.start({ category = is_rolled and random or own, also = is_rolled and own or nil, segments = SEGMENTS })
  refresh_overlay()
end)
game.on("voyage_continue", function(slot)
  if state.voyage ~= game.seed() .. slot then reset() end
end)
game.on("fragment", split)
game.on("victory", split)
game.on("voyage_end", function()
  local _, done, count = timer.now()
  if done ~= count then reset() end
end)
emu.on("start", function() timer.set_race(storage.get("race") or false) end)

-- Any other game splits by a button.

local function start_or_split()
  local _, done, count = timer.now()
  if done ~= count then return split() end
  local segments = {}
  for number = 1, choice("splits") do segments[number] = "Split " .. number end
  timer.start({ category = OTHER_GAMES, segments = segments })
  refresh_overlay()
end

local function toggle_pause()
  if timer.is_paused() then timer.resume() else timer.pause() end
end

---Each is the name of a setting, and what its button does.
local BINDINGS = {
  { "button", start_or_split }, { "undo button", undo_split }, { "skip button", skip_split },
  { "pause button", toggle_pause },
}

emu.on("button", function(button)
  if game.is_nine_isles() then return end
  for _, binding in ipairs(BINDINGS) do
    if button:upper() == BUTTONS[choice(binding[1])] then return binding[2]() end
  end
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
  local frames, done, count = timer.now()
  local category = timer.category() or not game.is_nine_isles() and OTHER_GAMES or RANDOM
  local best, attempts, sum_of_best = timer.best(category)
  local practice, pauses = timer.conditions()
  local lines = {
    ("%s: %d %s"):format(category, attempts, attempts == 1 and "try" or "tries")
      .. (best and ", best " .. timer.format(best) or "")
      .. (sum_of_best and "\nSum of best: " .. timer.format(sum_of_best) or ""),
    frames and ("This run: %s, pauses: %d"):format(timer.format(frames), pauses) or "No run has begun.",
    practice and "Practice: " .. practice .. "." or nil,
  }
  local had_old_rules = category == RANDOM or game.is_nine_isles() and game.parse_seed(category) == category
  local old_best = had_old_rules and timer.best(category .. OLD_RULES)
  if old_best then lines[1] = lines[1] .. "\nUnder the old rules: " .. timer.format(old_best) end
  local is_running, caution = done ~= count, game.is_nine_isles() and "A voyage's run becomes practice." or nil
  local items = {
    chooser("Overlay", "overlay", OVERLAYS, "Hidden or not, the timer runs."),
    { label = "Splits", on_select = frames and function() gui.open("splits") end },
    {
      label = "Race mode",
      value = timer.is_race() and "on" or "off",
      help = game.is_nine_isles() and "Turns other mods off, and shows only what is charted."
        or "Turns other mods off, but for your autosplitters.",
      on_change = function()
        timer.set_race(not timer.is_race())
        storage.set("race", timer.is_race())
      end,
    },
    chooser("Place", "place", PLACES, "Beside or below the game, the overlay hides nothing."),
    chooser("Compare", "comparison", COMPARISONS, "What each split is set against."),
    { label = "Undo a split", help = caution, on_select = is_running and done > 0 and undo_split or nil },
    { label = "Skip a split", help = caution, on_select = is_running and done + 1 < count and skip_split or nil },
    { label = "Stop this run", on_select = frames and function() gui.open("confirm") end },
    { label = "Clear the bests", on_select = attempts > 0 and function() gui.open("confirm", category) end or nil },
  }
  if not game.is_nine_isles() then
    table.insert(items, 2, chooser("Split button", "button", BUTTONS, "It starts the run, and splits."))
    table.insert(items, 3, chooser("Splits in a run", "splits", 50, "The last one stops the timer."))
    table.insert(items, #items - 1, { label = "More buttons", on_select = function() gui.open("buttons") end })
  end
  return { title = "Speedrun", text = table.concat(lines, "\n"), items = items }
end)

gui.page("buttons", function()
  local items = {
    chooser("Undo a split", "undo button", BUTTONS, "The segment goes on."),
    chooser("Skip a split", "skip button", BUTTONS, "The segment gets no time."),
    chooser("Pause the time", "pause button", BUTTONS, "Only in a run that you split by button."),
  }
  return { title = "Timer buttons", items = items }
end)

gui.page("splits", function()
  local _, _, count = timer.now()
  return {
    title = timer.category(),
    count = count or 0,
    item = function(number)
      local name, time, best_split, best_segment = timer.segment(number)
      local _, delta = standing(number)
      local function text(frames) return frames and timer.format(frames) or "-" end
      return {
        label = name,
        value = text(time) .. (time and comparison(number) and "  " .. delta or ""),
        help = "In the best run: " .. text(best_split) .. "\nBest segment: " .. text(best_segment),
        on_select = gui.back,
      }
    end,
  }
end)

gui.page("confirm", function(category)
  local function yes()
    if category then timer.clear(category) else reset() end
    gui.back()
  end
  return {
    title = category and "Clear the bests?" or "Stop this run?",
    text = category and "The splits file goes to the trash." or "The game goes on, untimed.",
    items = { { label = "No", on_select = gui.back }, { label = "Yes", on_select = yes } },
  }
end)
