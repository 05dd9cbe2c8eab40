-- Shows the buttons that are held, for streams and videos. It works in any game.
-- title: Input display
-- default: off

local LEFT, TOP = 116, 108
---Each button's place, width and height.
local BUTTONS = {
  up = { 7, 2, 4, 4 }, left = { 3, 6, 4, 4 }, right = { 11, 6, 4, 4 }, down = { 7, 10, 4, 4 },
  select = { 17, 12, 4, 2 }, start = { 22, 12, 4, 2 }, b = { 27, 6, 5, 5 }, a = { 34, 3, 5, 5 },
}

emu.on("draw", function()
  gui.fill(LEFT, TOP, 42, 16, "black", 0.7)
  for name, box in pairs(BUTTONS) do
    gui.fill(LEFT + box[1], TOP + box[2], box[3], box[4], "white", input.held(name) and 1 or 0.25)
  end
end)
