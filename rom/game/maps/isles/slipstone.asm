; Slipstone: wet rock, on which there is no stopping.

SECTION "Slipstone", ROMX

SlipLanding:
    room
    cells "######D###"
    cells "#o****..o#"
    cells "#.****...#"
    cells "#.i.,....#"
    cells "~.....,.m~"
    cells "~~~=~~~~~~"
    cells "~~~=~~~~~~"
    cells "~~~X~~~~~~"
    door 3, 7, THE_SHIP, 0
    door 6, 0, MAP_SlipLedge, 1
    sign 2, 3, .tablet
    sign 8, 4, .cache, CACHE
    object 7, 2, CASTAWAY, FACE + DOWN, .castaway, NO_FLAG
    end_room

.tablet
    inscription "SLIPSTONE. On the", "wet rock you go on", "until something", "stops you."
.cache
    cache SLIP_CACHE, GOLD
.castaway
    faceplayer
    opentext
    checkevent SLIP_GIFT
    iftrue .given
    tell .greeting
    verbosegiveitem ITEM_SCRAP, 1
    iffalse .given
    setevent SLIP_GIFT
.given
    tell .advice
    closetext
    end
.greeting
    speech "I slid in here for", "a minute, in the", "spring. Have you", "any use for this?"
.advice
    speech "Three scraps make", "a treasure map.", "Any tavern will", "sell you the last."

SlipLedge:
    room
    cells "#######D##"
    cells "#**o**o.*#"
    cells "#*******o#"
    cells "#********#"
    cells "#****o***#"
    cells "#.o***.*o#"
    cells "#*.******#"
    cells "##U#######"
    door 2, 7, MAP_SlipLanding, 2
    door 7, 0, MAP_SlipGrotto, 1
    end_room

SlipGrotto:
    room
    cells "#####G####"
    cells "#O*o*.*o*#"
    cells "#***O****#"
    cells "#********#"
    cells "#o*******#"
    cells "#****o***#"
    cells "#.o*.o*.*#"
    cells "####U#####"
    callback TILES, .tiles
    door 4, 7, MAP_SlipLedge, 2
    door 5, 0, MAP_Shrine, 1
    sign 5, 0, .lock, IF_CLEAR
    key SLIP_2, 1, 6
    end_room

    key_puzzle SLIP_2
