-- Shows where your ship was in your best run on this seed.
-- title: Ghost ship
-- game: Nine Isles
-- default: off

local PERIOD, SAMPLE = 20, "<I2I2" -- frames between two samples, and the form of one
local SIZE = string.packsize(SAMPLE)
local CENTRE_X, CENTRE_Y = 80, 64

-- Samples gather in `state.track`, which rewinds, and go to the file "try" in batches.

local function flush()
  storage.append("try", state.track)
  state.track = ""
end

game.on("voyage_start", function()
  storage.write("try", "")
  state.track = ""
end)

emu.on("frame", function()
  local frames, done, count = timer.now()
  if not (state.track and frames) or done == count or frames % PERIOD ~= 0 then return end
  local ship = game.ship()
  state.track = state.track .. SAMPLE:pack(ship and ship.position.x or 0, ship and ship.position.y or 0)
  if #state.track >= 64 * SIZE then flush() end
end)

game.on("victory", function()
  if not state.track or timer.conditions() then return end
  flush()
  local track, best = storage.read("try"), storage.read(game.seed())
  if not best or #track < #best then storage.write(game.seed(), track) end
  state.track = nil
end)

emu.on("draw", function()
  local frames = timer.now()
  local track = frames and game.screen() == "sea" and storage.read(game.seed())
  local at = track and (frames // PERIOD) * SIZE + 1
  if not track or at + 2 * SIZE > #track then return end
  ---@cast at integer
  local x, y, after = SAMPLE:unpack(track, at)
  local next_x, next_y = SAMPLE:unpack(track, after)
  local share, own = frames % PERIOD / PERIOD, game.ship().position
  x, y = x + (next_x - x) * share - own.x + CENTRE_X, y + (next_y - y) * share - own.y + CENTRE_Y
  -- Out of sight, it waits at the edge of the screen.
  x, y = math.max(6, math.min(x, 153)), math.max(8, math.min(y, 122))
  gui.fill(x - 6, y + 2, 13, 3, "black", 0.5)
  gui.fill(x - 4, y - 7, 9, 8, "white", 0.6)
end)
