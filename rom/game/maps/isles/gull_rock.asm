; Gull Rock: cliffs that can be hopped down and not climbed.

SECTION "Gull Rock", ROMX

GullLanding:
    room
    cells "######D###"
    cells "#T,.....T#"
    cells "#..i..,..#"
    cells "#......vv#"
    cells "~m.,.....~"
    cells "~~~~=~~~~~"
    cells "~~~~=~~~~~"
    cells "~~~~X~~~~~"
    scene .arrive
    scene Common_Idle
    door 4, 7, THE_SHIP, 0
    door 6, 0, MAP_GullTerraces, 1
    sign 3, 2, .tablet
    sign 1, 4, .cache, CACHE
    call_next GULL_CASTAWAY
    object 7, 2, CASTAWAY, FACE + DOWN, .castaway, NO_FLAG
    end_room

.tablet
    inscription "GULL ROCK. What", "goes down these", "cliffs does not", "come up the same", "way."
.cache
    cache GULL_CACHE, GOLD

.arrive
    sdefer .welcome
    end
.welcome
    showemote EMOTE_SHOCK, GULL_CASTAWAY, 12
    narrate .hail
    setscene 1
    end
.hail
    speech "Ahoy! A sail at", "last! Come up and", "talk to me.", "", "Walk with the pad.", "A talks, reads and", \
        "digs. The boat", "takes you back."

.castaway
    faceplayer
    opentext
    checkevent GULL_GIFT
    iftrue .given
    tell .greeting
    verbosegiveitem ITEM_RUM, 3
    iffalse .given
    setevent GULL_GIFT
.given
    tell .advice
    closetext
    end
.greeting
    speech "Eleven years I", "have watched that", "cutter. You have", "earned this."
.advice
    speech "Stuck? SELECT", "starts a room", "over. And dig up", "any mound you see."

GullTerraces:
    room
    cells "#######G##"
    cells "#...<.,..#"
    cells "#.vo....o#"
    cells "#..o..ovo#"
    cells "#>v.>.ov.#"
    cells "#...v<...#"
    cells "#,.......#"
    cells "##U#######"
    callback TILES, .tiles
    door 2, 7, MAP_GullLanding, 2
    door 7, 0, MAP_GullSummit, 1
    sign 7, 0, .lock, IF_CLEAR
    key GULL_1, 1, 2
    end_room

    key_puzzle GULL_1

GullSummit:
    room
    cells "##G#######"
    cells "#..^ovo.<#"
    cells "#.^.o..,.#"
    cells "#....v...#"
    cells "#o.<..>o.#"
    cells "#.ovv.o..#"
    cells "#..,.>..>#"
    cells "#######U##"
    callback TILES, .tiles
    door 7, 7, MAP_GullTerraces, 2
    door 2, 0, MAP_Shrine, 1
    sign 2, 0, .lock, IF_CLEAR
    key GULL_2, 1, 5
    chest 8, 3, .chest, GULL_2_CHEST
    end_room

    key_puzzle GULL_2
.chest
    contents GOLD, 8
