; Thief Isle: sentries to slip past, bribe or bluff.

SECTION "Thief Isle", ROMX

ThiefLanding:
    room
    cells "##D#######"
    cells "#...bb.,T#"
    cells "#.i......#"
    cells "#,......b#"
    cells "~....,..m~"
    cells "~~~~~=~~~~"
    cells "~~~~~=~~~~"
    cells "~~~~~X~~~~"
    door 5, 7, THE_SHIP, 0
    door 2, 0, MAP_ThiefStores, 1
    sign 2, 2, .tablet
    sign 8, 4, .cache, CACHE
    object 7, 2, PARROT, STILL, .parrot, NO_FLAG
    end_room

.tablet
    inscription "THIEF ISLE. Our", "sentries see three", "paces, straight", "ahead. Keep out."
.cache
    cache THIEF_CACHE, SPICE
.parrot
    chat "Awk! Behind their", "backs! Or gold! Or", "rum! Lovely rum!", "Awk!"

ThiefStores:
    room
    cells "########G#"
    cells "#........#"
    cells "#bb.bb.bb#"
    cells "#i.......#"
    cells "#b.....b.#"
    cells "#b.b.b.b.#"
    cells "#......bb#"
    cells "##U#######"
    callback TILES, .tiles
    door 2, 7, MAP_ThiefLanding, 2
    door 8, 0, MAP_ThiefHall, 1
    sign 8, 0, .lock, IF_CLEAR
    sign 1, 3, Common_Watchword
    key THIEF_1, 1, 1
    chest 8, 5, .chest, THIEF_1_CHEST
    sentry 4, 4, TURN_RIGHT, 0, .sentry1, THIEF_1_FOE
    sentry 5, 1, PACE_ACROSS, 2, .sentry2, THIEF_1_FOE + 1
    end_room

    key_puzzle THIEF_1
.chest
    contents SILK, 4
.sentry1
    sentry_foe THIEF_1_FOE
.sentry2
    sentry_foe THIEF_1_FOE + 1

ThiefHall:
    room
    cells "##G#######"
    cells "#...b....#"
    cells "#b.T..T.b#"
    cells "#........#"
    cells "#b.T..T.b#"
    cells "#...b...b#"
    cells "#b.b....b#"
    cells "#####U####"
    callback TILES, .tiles
    door 5, 7, MAP_ThiefStores, 2
    door 2, 0, MAP_Shrine, 1
    sign 2, 0, .lock, IF_CLEAR
    key THIEF_2, 8, 1
    sentry 2, 3, PACE_DOWN, 2, .sentry1, THIEF_2_FOE
    sentry 5, 3, TURN_LEFT, 0, .sentry2, THIEF_2_FOE + 1
    sentry 7, 4, PACE_DOWN, 2, .sentry3, THIEF_2_FOE + 2
    end_room

    key_puzzle THIEF_2
.sentry1
    sentry_foe THIEF_2_FOE
.sentry2
    sentry_foe THIEF_2_FOE + 1
.sentry3
    sentry_foe THIEF_2_FOE + 2
