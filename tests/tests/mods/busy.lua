-- Counts, draws, goes through a table, rolls dice, writes a file and splits.

state.count, state.tally = 0, {}

emu.on("start", function() timer.start({ category = "Busy", segments = { "One", "Two", "Three" } }) end)

emu.on("frame", function()
  state.count = state.count + 1
  local name = "k" .. math.random(9)
  state.tally[name] = (state.tally[name] or 0) + 1
  if state.count % 50 == 0 then storage.append("log.txt", state.count .. " " .. name .. "\n") end
  if input.pressed("r") then
    storage.append("log.txt", "R at " .. state.count .. "\n")
    timer.split()
  end
end)

emu.on("draw", function()
  local y = 2
  for name, count in pairs(state.tally) do
    gui.text(2, y, name .. " " .. count)
    y = y + 7
  end
end)
