-- Stouter pirates, harbour dues, and one life.
-- title: Hard mode
-- game: Nine Isles
-- default: off

local DUES = 0.1 -- of the purse
local TOUGHENED = { pirate = true, wanted = true, galleon = true, navy = true }

game.on("ship_arrived", function(place, kind)
  local ship = game.ship(place) ---@cast ship -nil
  -- A guardian's phases go by its hull, so it is left as it is.
  if TOUGHENED[kind] and not (place == 1 and game.guardian()) then
    game.set_ship(place, "hull", ship.hull * 3 // 2)
    game.set_ship(place, "guns", ship.guns + 1)
  end
end)

-- A voyage ends at its third sinking.
game.on("voyage_start", function() game.set("sinkings", 2) end)

game.on("dock", function()
  local dues = math.floor(game.get("gold") * DUES)
  game.set("gold", game.get("gold") - dues)
  if dues > 0 then emu.message("Harbour dues: " .. dues .. " gold") end
end)
