-- Puts another room at the landing of Gull Rock, with a hermit in it.
-- title: The hermit
-- game: Nine Isles
-- default: off

game.replace("GullLanding", [[
    room
    cells "######D###"
    cells "#T.,....T#"
    cells "#.o....,.#"
    cells "#...,..o.#"
    cells "~.......m~"
    cells "~~~~=~~~~~"
    cells "~~~~=~~~~~"
    cells "~~~~X~~~~~"
    door 4, 7, THE_SHIP, 0
    door 6, 0, MAP_GullTerraces, 1
    sign 8, 4, .cache, CACHE
    object 4, 2, CASTAWAY, FACE + DOWN, .hermit, NO_FLAG
    end_room

.cache
    cache GULL_CACHE, GOLD
.hermit
    chat "A mod put me here.", "Try the mound by", "the water."
]])
