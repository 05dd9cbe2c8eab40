-- Stouter pirates, harbour dues, and one life.
-- title: Hard mode
-- game: Nine Isles
-- default: off

local DUES = 0.1 -- of the purse
local TOUGHENED = { pirate = true, wanted = true, galleon = true }

---For each place in the fleet, whether its ship has had its extra hull.
state.is_tough = state.is_tough or {}

emu.on("frame", function()
  if game.screen() ~= "sea" then return end
  for place = 1, 4 do
    local ship = game.ship(place)
    if ship and TOUGHENED[ship.kind] and not state.is_tough[place] then
      game.set_ship(place, "hull", ship.hull * 3 // 2)
      game.set_ship(place, "guns", ship.guns + 1)
    end
    state.is_tough[place] = ship ~= nil
  end
end)

-- A voyage ends at its third sinking.
game.on("voyage_start", function() game.set("sinkings", 2) end)

game.on("dock", function()
  local dues = math.floor(game.get("gold") * DUES)
  game.set("gold", game.get("gold") - dues)
  if dues > 0 then emu.message("Harbour dues: " .. dues .. " gold") end
end)
