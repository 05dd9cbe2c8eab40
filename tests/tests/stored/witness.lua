-- Loads the newest slot when Y is pressed, and writes what it sees to seen.txt when L is.
-- The samples hold the `state` and the storage of a mod with this name.

---Tells integers from floats, and shows every byte of a string.
---@param value any
---@return string
local function show(value)
  if type(value) == "string" then
    return '"' .. value:gsub("[^ -~]", function(byte) return ("<%02X>"):format(byte:byte()) end) .. '"'
  end
  if type(value) ~= "table" then return tostring(value) end
  local fields = {}
  for key, field in pairs(value) do fields[#fields + 1] = show(key) .. "=" .. show(field) end
  return "{" .. table.concat(fields, ",") .. "}"
end

local KEYS = { "yes", "no", "integer", "least", "float", "whole float", "text", "bytes", "table", "a/b: é?", "removed" }

local function report()
  local lines = {}
  local function add(name, ...) lines[#lines + 1] = name .. " " .. show({ ... }) end
  add("state", state)
  local slot = slots.id("saved", 1)
  local info = slot and slots.info(slot)
  if info then add("slot", info.name, info.time, info.frames, info.seed, info.gold, info.fragments) end
  for _, key in ipairs(KEYS) do
    if storage.get(key) ~= nil then add("value", key, storage.get(key)) end
  end
  for _, path in ipairs(storage.list()) do add("file", path, storage.read(path)) end
  local voyage = game.voyage()
  if voyage then
    add("voyage", voyage.seed, voyage.gold, voyage.fragments, voyage.upgrades, voyage.landing)
    add("saved", game.saved(1).seed)
    add("now screen", game.screen(), voyage.frames, emu.frames(), math.random(1000000))
    add("now run", timer.category(), timer.now())
    add("now splits", (select(2, timer.segment(1))), (select(2, timer.conditions())))
    for place = 0, 4 do
      local ship = game.ship(place > 0 and place or nil)
      local captain = place > 0 and captains.name(place) or nil
      if ship then add("now ship", ship.kind, ship.position.x, ship.position.y, ship.hull, ship.crew, captain) end
    end
  end
  storage.write("seen.txt", table.concat(lines, "\n") .. "\n")
end

emu.on("button", function(button)
  if button == "y" then slots.load(assert(slots.id("saved", 1))) end
  if button == "l" then report() end
end)
