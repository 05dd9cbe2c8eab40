-- While L2 is held, tries the same moment again and again, as a shiny hunt does.
-- default: off

local SLOT = "saved/900"

emu.on("frame", function()
  state.step = input.held("l2") and (state.step or 0) + 1 or nil
  if state.step == 1 then slots.save("Hunt", SLOT) end
  if state.step == 2 then input.hold("right") end
  if state.step == 3 then
    print("load")
    slots.load(SLOT)
  end
end)
