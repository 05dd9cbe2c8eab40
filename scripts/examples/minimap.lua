-- The charted sea around the ship, in a corner of the screen.
-- title: Minimap
-- game: Nine Isles
-- default: off

local REACH, CELL = 8, 2 -- cells to each side, and pixels to a cell
local SIDE = (2 * REACH + 1) * CELL
local COLORS = { sea = "blue", island = "green", reef = "light", port = "red", isle = "gold" }

emu.on("draw", function()
  if game.screen() ~= "sea" then return end
  local here = game.voyage().cell
  gui.fill(2, 2, SIDE + 2, SIDE + 2, "ink")
  local function plot(x, y, color)
    local across, down = x - here.x + REACH, y - here.y + REACH
    gui.fill(3 + across * CELL, 3 + down * CELL, CELL, CELL, color)
  end
  for y = here.y - REACH, here.y + REACH do
    for x = here.x - REACH, here.x + REACH do
      local kind = chart.cell(x, y)
      if kind then plot(x, y, COLORS[kind] or "black") end
    end
  end
  -- What the marker points to, or the edge that it lies beyond.
  local function clamped(goal, from) return math.max(from - REACH, math.min(goal, from + REACH)) end
  local goal_x, goal_y = chart.goal()
  if goal_x then plot(clamped(goal_x, here.x), clamped(goal_y, here.y), "gold") end
  if emu.frames() % 32 < 20 then plot(here.x, here.y, "white") end
end)
