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

; The columns of its doors.
MACRO slip_ledge
    door \1, 7, MAP_SlipLanding, 2
    door \2, 0, MAP_SlipGrotto, 1
    end_room
ENDM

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
    slip_ledge 2, 7

SlipLedge2:
    room
    cells "#####D####"
    cells "#*.o*.o**#"
    cells "#********#"
    cells "#********#"
    cells "#o*******#"
    cells "#****o***#"
    cells "#*****oo.#"
    cells "########U#"
    slip_ledge 8, 5

SlipLedge3:
    room
    cells "#######D##"
    cells "#**.*o*.*#"
    cells "#***o****#"
    cells "#*****o*o#"
    cells "#****o***#"
    cells "#**o*****#"
    cells "#******o.#"
    cells "########U#"
    slip_ledge 8, 7

SlipLedge4:
    room
    cells "########D#"
    cells "#****o**.#"
    cells "#*****o**#"
    cells "#o******o#"
    cells "#******o*#"
    cells "#*.******#"
    cells "#***o***.#"
    cells "########U#"
    slip_ledge 8, 8

SlipLedge5:
    room
    cells "#####D####"
    cells "#**o*.o**#"
    cells "#***o****#"
    cells "#********#"
    cells "#*****.**#"
    cells "#*******o#"
    cells "#*o*****.#"
    cells "########U#"
    slip_ledge 8, 5

SlipLedge6:
    room
    cells "#######D##"
    cells "#****o*.*#"
    cells "#*****o**#"
    cells "#o*****o*#"
    cells "#****o***#"
    cells "#****o*.*#"
    cells "#****.o**#"
    cells "#####U####"
    slip_ledge 5, 7

; The columns of its doors, and x and y of the key.
MACRO slip_grotto
    callback TILES, SlipGrotto.tiles
    door \1, 7, MAP_SlipLedge, 2
    door \2, 0, MAP_Shrine, 1
    sign \2, 0, SlipGrotto.lock, IF_CLEAR
    key SLIP_2, \3, \4
    end_room
ENDM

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
    slip_grotto 4, 5, 1, 6

    key_puzzle SLIP_2

SlipGrotto2:
    room
    cells "##G#######"
    cells "#*.O*****#"
    cells "#****o.**#"
    cells "#**.o***o#"
    cells "#o****oO*#"
    cells "#**o*****#"
    cells "#**.*****#"
    cells "###U######"
    slip_grotto 3, 2, 6, 2

SlipGrotto3:
    room
    cells "#######G##"
    cells "#****o*.*#"
    cells "#*****O**#"
    cells "#o*****o*#"
    cells "#***o.***#"
    cells "#*oo*****#"
    cells "#**.*O*.*#"
    cells "#######U##"
    slip_grotto 7, 7, 3, 6

SlipGrotto4:
    room
    cells "##G#######"
    cells "#*.*o****#"
    cells "#*O******#"
    cells "#******O.#"
    cells "#**.o***o#"
    cells "#****o***#"
    cells "#*.o*****#"
    cells "##U#######"
    slip_grotto 2, 2, 8, 3

SlipGrotto5:
    room
    cells "####G#####"
    cells "#*O*.o***#"
    cells "#*******o#"
    cells "#**.**o**#"
    cells "#o***o***#"
    cells "#*****.**#"
    cells "#****O**.#"
    cells "########U#"
    slip_grotto 8, 4, 6, 5

SlipGrotto6:
    room
    cells "##G#######"
    cells "#*.**o**o#"
    cells "#********#"
    cells "#O******.#"
    cells "#****oo*O#"
    cells "#*****.**#"
    cells "#*****o*.#"
    cells "########U#"
    slip_grotto 8, 2, 6, 5
