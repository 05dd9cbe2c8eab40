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

; The columns of its doors, and x and y of the boulder and the chest.
MACRO quarry_yard
    scene QuarryYard.watch
    callback TILES, QuarryYard.tiles
    door \1, 7, MAP_QuarryLanding, 2
    door \2, 0, MAP_QuarryDeep, 1
    boulders QUARRY_1_GATE, \3, \4
    chest \5, \6, QuarryYard.chest, QUARRY_1_CHEST
    end_room
ENDM

QuarryYard:
    room
    cells "########G#"
    cells "#..o..o,.#"
    cells "#.......o#"
    cells "#o......o#"
    cells "#....o.._#"
    cells "#...,...o#"
    cells "#.....o..#"
    cells "#U########"
    quarry_yard 1, 8, 5, 2, 3, 2

    boulders_puzzle QUARRY_1
.chest
    contents CANNON, 2

QuarryYard2:
    room
    cells "#G########"
    cells "#...o.oo.#"
    cells "#........#"
    cells "#....._o.#"
    cells "#,..o.,..#"
    cells "#...oo...#"
    cells "#......o.#"
    cells "##U#######"
    quarry_yard 2, 1, 2, 3, 1, 3

QuarryYard3:
    room
    cells "#####G####"
    cells "#......o.#"
    cells "#o....oo.#"
    cells "#,.o..,..#"
    cells "#.....o..#"
    cells "#._o.....#"
    cells "#.o......#"
    cells "########U#"
    quarry_yard 8, 5, 6, 5, 7, 4

QuarryYard4:
    room
    cells "#######G##"
    cells "#o.,o....#"
    cells "#o....o..#"
    cells "#.o_..o..#"
    cells "#........#"
    cells "#..o.....#"
    cells "#o......,#"
    cells "########U#"
    quarry_yard 8, 7, 7, 2, 2, 1

QuarryYard5:
    room
    cells "########G#"
    cells "#.......,#"
    cells "#....o...#"
    cells "#.,...o.o#"
    cells "#..o.o...#"
    cells "#o.......#"
    cells "#oo....._#"
    cells "###U######"
    quarry_yard 3, 8, 2, 4, 8, 4

QuarryYard6:
    room
    cells "####G#####"
    cells "#..,.....#"
    cells "#.o...o..#"
    cells "#.,o.._o.#"
    cells "#........#"
    cells "#oo....o.#"
    cells "#o.......#"
    cells "###U######"
    quarry_yard 3, 4, 3, 5, 6, 4

; The columns of its doors, and x and y of each boulder.
MACRO quarry_deep
    scene QuarryDeep.watch
    callback TILES, QuarryDeep.tiles
    door \1, 7, MAP_QuarryYard, 2
    door \2, 0, MAP_Shrine, 1
    boulders QUARRY_2_GATE, \3, \4, \5, \6
    end_room
ENDM

QuarryDeep:
    room
    cells "#G########"
    cells "#..,.....#"
    cells "#...o....#"
    cells "#...o.o..#"
    cells "#o.,_o.o_#"
    cells "#.o.oo...#"
    cells "#.......o#"
    cells "######U###"
    quarry_deep 6, 1, 2, 2, 8, 3

    boulders_puzzle QUARRY_2

QuarryDeep2:
    room
    cells "########G#"
    cells "#_....o..#"
    cells "#o.o.....#"
    cells "#..o.,...#"
    cells "#..oo....#"
    cells "#.o...o._#"
    cells "#..o,...o#"
    cells "#######U##"
    quarry_deep 7, 8, 8, 2, 7, 5

QuarryDeep3:
    room
    cells "####G#####"
    cells "#o.o..._.#"
    cells "#.....o.o#"
    cells "#o,o...,.#"
    cells "#oo.o....#"
    cells "#...o....#"
    cells "#....._..#"
    cells "#######U##"
    quarry_deep 7, 4, 5, 1, 6, 3

QuarryDeep4:
    room
    cells "##G#######"
    cells "#o,..o.._#"
    cells "#......._#"
    cells "#o.o.....#"
    cells "#o.,..o.o#"
    cells "#........#"
    cells "#...o.o.o#"
    cells "#####U####"
    quarry_deep 5, 2, 7, 1, 2, 5

QuarryDeep5:
    room
    cells "####G#####"
    cells "#...._oo.#"
    cells "#,..o....#"
    cells "#...o..oo#"
    cells "#..o.....#"
    cells "#oo......#"
    cells "#_....o,.#"
    cells "#######U##"
    quarry_deep 7, 4, 3, 1, 6, 4

QuarryDeep6:
    room
    cells "##G#######"
    cells "#o.......#"
    cells "#..o.....#"
    cells "#oo...o._#"
    cells "#...o._..#"
    cells "#...o..o.#"
    cells "#...o.o.,#"
    cells "#######U##"
    quarry_deep 7, 2, 5, 4, 8, 4
