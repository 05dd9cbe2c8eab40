; The rooms that a dungeon can start with.

SECTION "Upper rooms", ROMX

UpperWatch:
    room
    cells "#######D##"
    cells "#..b#....#"
    cells "#..b#....#"
    cells "#i.......#"
    cells "#.......T#"
    cells "#.TT...,T#"
    cells "#.......b#"
    cells "##U#######"
    door 2, 7, ROOM_ABOVE, 2
    door 7, 0, ROOM_BELOW, 1
    sign 1, 3, Common_Watchword
    sentry 5, 3, TURN_RIGHT, 0, .sentry1, UPPER_FOE
    chest 1, 1, .chest, UPPER_CHEST
    end_room

.sentry1
    sentry_foe UPPER_FOE
.chest
    contents RUM, 4

UpperBallast:
    room
    cells "####G#####"
    cells "#..o,.o..#"
    cells "#........#"
    cells "#..o..o..#"
    cells "#.oo..oo.#"
    cells "#_oo..oo_#"
    cells "#ooo..ooo#"
    cells "#####U####"
    scene .watch
    callback TILES, .tiles
    door 5, 7, ROOM_ABOVE, 2
    door 4, 0, ROOM_BELOW, 1
    boulders UPPER_GATE, 3, 2, 6, 2
    end_room

    plates_puzzle UPPER

UpperWeed:
    room
    cells "###D######"
    cells "#**.*o***#"
    cells "#***o****#"
    cells "#o*******#"
    cells "#********#"
    cells "#***.*o**#"
    cells "#****o.**#"
    cells "######U###"
    door 6, 7, ROOM_ABOVE, 2
    door 3, 0, ROOM_BELOW, 1
    end_room

UpperRace:
    room
    cells "#######D##"
    cells "#..NN.S.E#"
    cells "#..S...W.#"
    cells "#WEo...WE#"
    cells "#Wo...N..#"
    cells "#.Eo...o.#"
    cells "#S.So....#"
    cells "##U#######"
    door 2, 7, ROOM_ABOVE, 2
    door 7, 0, ROOM_BELOW, 1
    end_room

UpperSnares:
    room
    cells "##D#######"
    cells "#..!..!..#"
    cells "#!.!.....#"
    cells "#...!.!!.#"
    cells "#.!...!..#"
    cells "#..!!.k.!#"
    cells "#i....!..#"
    cells "###U######"
    door 3, 7, ROOM_ABOVE, 2
    door 2, 0, ROOM_BELOW, 1
    snares 3, 1, 6, 1, 1, 2, 3, 2, 4, 3, 6, 3, 7, 3, 2, 4, 6, 4, 3, 5, 4, 5, 8, 5, 6, 6
    sign 1, 6, .tablet
    chest 8, 1, .chest, UPPER_CHEST
    end_room

.tablet
    inscription "Look before you", "tread. The floor", "has teeth."
.chest
    contents SILK, 2

UpperCrabs:
    room
    cells "#####G####"
    cells "#~~~..~~.#"
    cells "#........#"
    cells "#~~.~~~.~#"
    cells "#........#"
    cells "#~.~~~~.~#"
    cells "#m......,#"
    cells "####U#####"
    callback TILES, .tiles
    door 4, 7, ROOM_ABOVE, 2
    door 5, 0, ROOM_BELOW, 1
    sign 5, 0, .lock, IF_CLEAR
    sign 1, 6, .cache, CACHE
    crab 4, 2, PACE_ACROSS, 2
    crab 5, 4, PACE_ACROSS, 2
    key UPPER, 8, 1
    end_room

    key_puzzle UPPER
.crab
    crab_foe
.cache
    cache UPPER_CACHE, SPICE

UpperDrop:
    room
    cells "##G#######"
    cells "#...<....#"
    cells "#...#.,..#"
    cells "#vvv#vv#.#"
    cells "#...>..#.#"
    cells "#.,.#....#"
    cells "#...#....#"
    cells "######U###"
    callback TILES, .tiles
    door 6, 7, ROOM_ABOVE, 2
    door 2, 0, ROOM_BELOW, 1
    sign 2, 0, .lock, IF_CLEAR
    key UPPER, 2, 4
    chest 8, 6, .chest, UPPER_CHEST
    end_room

    key_puzzle UPPER
.chest
    contents SPICE, 3

UpperStockade:
    room
    cells "#######D##"
    cells "#..p.#../#"
    cells "#..###PPP#"
    cells "#/.......#"
    cells "#..####pp#"
    cells "#..P..P..#"
    cells "#..#..#./#"
    cells "##U#######"
    door 2, 7, ROOM_ABOVE, 2
    door 7, 0, ROOM_BELOW, 1
    levers 8, 1, 1, 3, 8, 6
    chest 1, 1, .chest, UPPER_CHEST
    end_room

.chest
    contents GOLD, 5

UpperMaroon:
    room
    cells "####G#####"
    cells "#b....bT.#"
    cells "#b.......#"
    cells "#..b..bb.#"
    cells "#.,..bb..#"
    cells "#k.b..bbb#"
    cells "#..b.....#"
    cells "#####U####"
    callback TILES, .tiles
    door 5, 7, ROOM_ABOVE, 2
    door 4, 0, ROOM_BELOW, 1
    sign 4, 0, .lock, IF_CLEAR
    object 8, 1, CASTAWAY, FACE + DOWN, .castaway, NO_FLAG
    sentry 5, 2, PACE_ACROSS, 2, .sentry1, UPPER_FOE
    key UPPER, 7, 4
    end_room

    key_puzzle UPPER
.sentry1
    sentry_foe UPPER_FOE
.castaway
    setevent FLAG_WATCHWORD
    chat "They marooned me", "for forgetting the", "watchword. It is", "PICKLE. I know", "that now."
