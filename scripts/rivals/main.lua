-- Gives pirates to three captains who each fight in their own way.
-- title: Rival captains
-- game: Nine Isles
-- default: off

local CAPTAINS = { captains.load("meg.bdscript"), captains.load("tom.bdscript"), captains.load("fox.bdscript") }

-- They take turns. Guardians and the rival's galleons keep the cartridge's own tactics.
game.on("ship_arrived", function(place, kind)
  if kind ~= "pirate" and kind ~= "wanted" then return end
  state.turn = (state.turn or 0) % #CAPTAINS + 1
  captains.assign(place, CAPTAINS[state.turn])
end)
