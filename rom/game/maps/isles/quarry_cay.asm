; Quarry Cay: boulders to roll onto plates.

SECTION "Quarry Cay", ROMX

QuarryLanding:
    room
    cells "#####D####"
    cells "#oo.....o#"
    cells "#o..i....#"
    cells "#.,......#"
    cells "~m....o,.~"
    cells "~~=~~~~~~~"
    cells "~~=~~~~~~~"
    cells "~~X~~~~~~~"
    door 2, 7, THE_SHIP, 0
    door 5, 0, MAP_QuarryYard, 1
    sign 4, 2, .tablet
    sign 1, 4, .cache, CACHE
    object 7, 2, CASTAWAY, FACE + DOWN, .castaway, NO_FLAG
    end_room

.tablet
    inscription "QUARRY CAY. A", "stone on every", "plate lifts the", "gate. Stones roll", "one way only:", "away."
.cache
    cache QUARRY_CACHE, GOLD
.castaway
    faceplayer
    opentext
    checkevent QUARRY_GIFT
    iftrue .given
    tell .greeting
    verbosegiveitem ITEM_GOLD, 5
    iffalse .given
    setevent QUARRY_GIFT
.given
    tell .advice
    closetext
    end
.greeting
    speech "I cut stone here", "until the barge", "ate the foreman.", "Take my wages."
.advice
    speech "The seas beyond", "are harder. Spend", "your gold at a", "shipyard first."

QuarryYard:
    room
    cells "##G#######"
    cells "#........#"
    cells "#_..ooo..#"
    cells "#o.o.....#"
    cells "#.oo.....#"
    cells "#........#"
    cells "#,......o#"
    cells "#######U##"
    scene .watch
    callback TILES, .tiles
    door 7, 7, MAP_QuarryLanding, 2
    door 2, 0, MAP_QuarryDeep, 1
    boulders QUARRY_1_GATE, 7, 4
    chest 8, 1, .chest, QUARRY_1_CHEST
    end_room

    plates_puzzle QUARRY_1
.chest
    contents CANNON, 2

QuarryDeep:
    room
    cells "#####G####"
    cells "#,.......#"
    cells "#........#"
    cells "#o.o..._.#"
    cells "#..oo._..#"
    cells "#....o...#"
    cells "#..o....,#"
    cells "####U#####"
    scene .watch
    callback TILES, .tiles
    door 4, 7, MAP_QuarryYard, 2
    door 5, 0, MAP_Shrine, 1
    boulders QUARRY_2_GATE, 8, 2, 3, 5
    end_room

    plates_puzzle QUARRY_2
