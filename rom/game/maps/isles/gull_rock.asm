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

; The columns of its doors, and x and y of the key.
MACRO gull_terraces
    callback TILES, GullTerraces.tiles
    door \1, 7, MAP_GullLanding, 2
    door \2, 0, MAP_GullSummit, 1
    sign \2, 0, GullTerraces.lock, IF_CLEAR
    key GULL_1, \3, \4
    end_room
ENDM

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
    gull_terraces 2, 7, 1, 2

    key_puzzle GULL_1

GullTerraces2:
    room
    cells "######G###"
    cells "#,o....,.#"
    cells "#...<.ovv#"
    cells "#...>.o..#"
    cells "#....o.vv#"
    cells "#.o.o....#"
    cells "#...<....#"
    cells "###U######"
    gull_terraces 3, 6, 6, 4

GullTerraces3:
    room
    cells "########G#"
    cells "#,...<...#"
    cells "#..v.....#"
    cells "#...^o.o.#"
    cells "#.....oo.#"
    cells "#vvv^o...#"
    cells "#.....o,.#"
    cells "#######U##"
    gull_terraces 7, 8, 5, 6

GullTerraces4:
    room
    cells "#G########"
    cells "#....>.o.#"
    cells "#.vo.>...#"
    cells "#..>,>...#"
    cells "#^ooo....#"
    cells "#...ov.,.#"
    cells "#........#"
    cells "##U#######"
    gull_terraces 2, 1, 8, 2

GullTerraces5:
    room
    cells "########G#"
    cells "#........#"
    cells "#.vo..^..#"
    cells "#...,>..,#"
    cells "#.o...o..#"
    cells "#.ovvo.>.#"
    cells "#.o....>.#"
    cells "###U######"
    gull_terraces 3, 8, 1, 3

GullTerraces6:
    room
    cells "#####G####"
    cells "#.....o..#"
    cells "#vv......#"
    cells "#..o.^^^o#"
    cells "#,o.>....#"
    cells "#.o^.....#"
    cells "#..,o....#"
    cells "########U#"
    gull_terraces 8, 5, 2, 6

; The columns of its doors, and x and y of the key and the chest.
MACRO gull_summit
    callback TILES, GullSummit.tiles
    door \1, 7, MAP_GullTerraces, 2
    door \2, 0, MAP_Shrine, 1
    sign \2, 0, GullSummit.lock, IF_CLEAR
    key GULL_2, \3, \4
    chest \5, \6, GullSummit.chest, GULL_2_CHEST
    end_room
ENDM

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
    gull_summit 7, 2, 1, 5, 8, 2

    key_puzzle GULL_2
.chest
    contents GOLD, 8

GullSummit2:
    room
    cells "########G#"
    cells "#.o..<...#"
    cells "#...>..^.#"
    cells "#.o...o..#"
    cells "#,,vvvo..#"
    cells "#vo...oo.#"
    cells "#....>.>.#"
    cells "#U########"
    gull_summit 1, 8, 1, 1, 6, 2

GullSummit3:
    room
    cells "#G########"
    cells "#..oo..<,#"
    cells "#o...vv..#"
    cells "#o.....v.#"
    cells "#.vvv....#"
    cells "#....>.o^#"
    cells "#o..,o...#"
    cells "#######U##"
    gull_summit 7, 1, 3, 6, 6, 4

GullSummit4:
    room
    cells "###G######"
    cells "#...o....#"
    cells "#v..o.v..#"
    cells "#.>.>..o,#"
    cells "#..,ovvo.#"
    cells "#.vv....o#"
    cells "#...<...o#"
    cells "######U###"
    gull_summit 6, 3, 8, 2, 7, 6

GullSummit5:
    room
    cells "#######G##"
    cells "#..o.o...#"
    cells "#..,.ov..#"
    cells "#vv.o....#"
    cells "#.....o,^#"
    cells "#vvvvo...#"
    cells "#.....>.o#"
    cells "####U#####"
    gull_summit 4, 7, 2, 1, 7, 3

GullSummit6:
    room
    cells "#######G##"
    cells "#...>....#"
    cells "#.o.o....#"
    cells "#^..,o...#"
    cells "#.vv.oovv#"
    cells "#...<,<..#"
    cells "#...<.oo.#"
    cells "#####U####"
    gull_summit 5, 7, 8, 6, 4, 4
