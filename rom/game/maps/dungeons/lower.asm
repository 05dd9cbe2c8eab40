; The second rooms of dungeons.

SECTION "Lower rooms", ROMX

MACRO safe_in_variant
    readvar VAR_VARIANT
    ifnotequal \1, Common_Snare
    end
ENDM

LowerBarracks:
    room
    cells "##G#######"
    cells "#b.b..b..#"
    cells "#........#"
    cells "#b..b.b..#"
    cells "#..b.....#"
    cells "#bbb.b..b#"
    cells "#i.......#"
    cells "#######U##"
    callback TILES, .tiles
    door 7, 7, ROOM_ABOVE, 2
    door 2, 0, ROOM_BELOW, 1
    sign 2, 0, .lock, IF_CLEAR
    sign 1, 6, Common_Watchword
    sentry 3, 2, PACE_ACROSS, 2, .sentry1, LOWER_FOE
    sentry 6, 4, TURN_LEFT, 0, .sentry2, LOWER_FOE + 1
    key LOWER, 8, 1
    chest 1, 4, .chest, LOWER_CHEST
    end_room

    key_puzzle LOWER
.sentry1
    sentry_foe LOWER_FOE
.sentry2
    sentry_foe LOWER_FOE + 1
.chest
    contents CANNON, 1

LowerQuarry:
    room
    cells "####G#####"
    cells "#..o.._.o#"
    cells "#.o.o....#"
    cells "#.....o..#"
    cells "#....oo..#"
    cells "#.oo.....#"
    cells "#._.....o#"
    cells "#####U####"
    scene .watch
    callback TILES, .tiles
    door 5, 7, ROOM_ABOVE, 2
    door 4, 0, ROOM_BELOW, 1
    boulders LOWER_GATE, 6, 2, 8, 3
    end_room

    plates_puzzle LOWER

LowerGlaze:
    room
    cells "##D#######"
    cells "#o.O**o**#"
    cells "#**o*.**o#"
    cells "#****o***#"
    cells "#O*******#"
    cells "#*******o#"
    cells "#***o**.*#"
    cells "#######U##"
    door 7, 7, ROOM_ABOVE, 2
    door 2, 0, ROOM_BELOW, 1
    end_room

LowerRapids:
    room
    cells "###G######"
    cells "#WN.o.ES.#"
    cells "#....Eo.E#"
    cells "#.....SN.#"
    cells "#.oSSWW.E#"
    cells "#.NoW..WS#"
    cells "#.SN.S...#"
    cells "#######U##"
    callback TILES, .tiles
    door 7, 7, ROOM_ABOVE, 2
    door 3, 0, ROOM_BELOW, 1
    sign 3, 0, .lock, IF_CLEAR
    key LOWER, 7, 2
    end_room

    key_puzzle LOWER

LowerLanes:
    room
    cells "####D#####"
    cells "#........#"
    cells "#.T.T.T.T#"
    cells "#!T!T!T!T#"
    cells "#.T.T.T.T#"
    cells "#........#"
    cells "#i......,#"
    cells "####U#####"
    door 4, 7, ROOM_ABOVE, 2
    door 4, 0, ROOM_BELOW, 1
    trigger 1, 3, .lane1
    trigger 3, 3, .lane2
    trigger 5, 3, .lane3
    trigger 7, 3, .lane4
    sign 1, 6, .tablet
    chest 8, 1, .chest, LOWER_CHEST
    end_room

.lane1
    safe_in_variant 0
.lane2
    safe_in_variant 1
.lane3
    safe_in_variant 2
.lane4
    safe_in_variant 3

.tablet
    readvar VAR_VARIANT
    addval 1
    getnum 0
    inscription "Count the lanes", "from the left.", "Only number <##>", "has no teeth."
.chest
    contents SILK, 3

LowerSteps:
    room
    cells "#####G####"
    cells "#.<.v....#"
    cells "#....v^o.#"
    cells "#..,..o..#"
    cells "#.ovo<..o#"
    cells "#...o..,.#"
    cells "#..>.>...#"
    cells "####U#####"
    callback TILES, .tiles
    door 4, 7, ROOM_ABOVE, 2
    door 5, 0, ROOM_BELOW, 1
    sign 5, 0, .lock, IF_CLEAR
    key LOWER, 3, 1
    end_room

    key_puzzle LOWER

LowerSluice:
    room
    cells "######D###"
    cells "##...#.p.#"
    cells "#...../..#"
    cells "#..#.#.P.#"
    cells "#.P#.#..##"
    cells "#P/p.p...#"
    cells "#..####.##"
    cells "##U#######"
    door 2, 7, ROOM_ABOVE, 2
    door 6, 0, ROOM_BELOW, 1
    levers 6, 2, 2, 5
    end_room

LowerCrust:
    room
    cells "###G######"
    cells "#~~.~~~~~#"
    cells "#~~::oo~~#"
    cells "#~~::::~~#"
    cells "#~~::::~~#"
    cells "#~~::::~~#"
    cells "#~~~~.~~~#"
    cells "#####U####"
    scene .watch
    callback TILES, .tiles
    door 5, 7, ROOM_ABOVE, 2
    door 3, 0, ROOM_BELOW, 1
    end_room

    clearing_puzzle LOWER, CRACKED

LowerChasm:
    room
    cells "######D###"
    cells "#u.,.....#"
    cells "#OOOOOOOO#"
    cells "#OOOOOOOO#"
    cells "#oo....oo#"
    cells "#o.......#"
    cells "#oo.....o#"
    cells "####U#####"
    door 4, 7, ROOM_ABOVE, 2
    door 6, 0, ROOM_BELOW, 1
    door 1, 1, ROOM_ABOVE, 2
    boulders NO_FLAG, 3, 5, 6, 5
    end_room
