-- Starts a voyage, sails once round the home island, and opens the chart.
-- `nineisles play` runs this when there is no display.
-- title: Cruise
-- game: Nine Isles

local CELL_WIDTH, CELL_HEIGHT = 160, 144
local SEA, CHART = 3, 4 -- values of wMode
local CHART_FRAME = 4000

---Corners of cells. The water between these is clear in every world.
---@type number[][]
local ROUTE = {
  { 128.5, 129 }, { 131, 129 }, { 131, 125 }, { 126, 125 }, { 126, 129 }, { 128.5, 129 }, { 128.5, 128.85 },
}

state.leg = state.leg or 1

---Holds the button that closes a distance, allowing for the way that the ship carries.
---@param axis "X"|"Y"
---@param goal number in pixels
---@param back string
---@param forward string
---@return boolean arrived
local function steer(axis, goal, back, forward)
  local distance = goal - memory.read16("wShip" .. axis)
  local velocity = (memory.read8("wShipVelocity" .. axis) + 128) % 256 - 128 -- in 32nds of a pixel a frame
  local left = distance - velocity * math.abs(velocity) / 64
  if math.abs(left) > 4 then input.hold(left < 0 and back or forward) end
  return math.abs(distance) <= 6
end

emu.on("frame", function()
  local frame, mode, goal = emu.frames(), memory.read8("wMode"), ROUTE[state.leg]
  if mode == SEA and goal then
    local across = steer("X", goal[1] * CELL_WIDTH, "left", "right")
    local down = steer("Y", goal[2] * CELL_HEIGHT, "up", "down")
    if across and down then state.leg = state.leg + 1 end
  elseif mode ~= CHART and frame % 30 == 0 and (mode ~= SEA or frame >= CHART_FRAME) then
    input.hold("start")
  end
end)
