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

; The columns of its doors, and x and y of the tablet, the key and the chest. The sentries follow.
MACRO thief_stores
    callback TILES, ThiefStores.tiles
    door \1, 7, MAP_ThiefLanding, 2
    door \2, 0, MAP_ThiefHall, 1
    sign \2, 0, ThiefStores.lock, IF_CLEAR
    sign \3, \4, Common_Watchword
    key THIEF_1, \5, \6
    chest \7, \8, ThiefStores.chest, THIEF_1_CHEST
ENDM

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
    thief_stores 2, 8, 1, 3, 1, 1, 8, 5
    sentry 4, 4, TURN_RIGHT, 0, ThiefStores.sentry1, THIEF_1_FOE
    sentry 5, 1, PACE_ACROSS, 2, ThiefStores.sentry2, THIEF_1_FOE + 1
    end_room

    key_puzzle THIEF_1
.chest
    contents SILK, 4
.sentry1
    sentry_foe THIEF_1_FOE
.sentry2
    sentry_foe THIEF_1_FOE + 1

ThiefStores2:
    room
    cells "###G######"
    cells "#...ob.bb#"
    cells "#........#"
    cells "#b,......#"
    cells "#b.i...bb#"
    cells "#..oo...b#"
    cells "#.oTbo...#"
    cells "#U########"
    thief_stores 1, 3, 3, 4, 7, 2, 5, 5
    sentry 2, 3, PACE_DOWN, 2, ThiefStores.sentry1, THIEF_1_FOE
    sentry 5, 2, TURN_RIGHT, 0, ThiefStores.sentry2, THIEF_1_FOE + 1
    end_room

ThiefStores3:
    room
    cells "########G#"
    cells "#........#"
    cells "#.b......#"
    cells "#bo.b..i.#"
    cells "#,..b....#"
    cells "#b.Tb.TTT#"
    cells "#..bo..ob#"
    cells "#U########"
    thief_stores 1, 8, 7, 3, 7, 1, 6, 6
    sentry 4, 1, PACE_ACROSS, 2, ThiefStores.sentry1, THIEF_1_FOE
    sentry 5, 2, PACE_ACROSS, 2, ThiefStores.sentry2, THIEF_1_FOE + 1
    end_room

ThiefStores4:
    room
    cells "######G###"
    cells "#.b.b...o#"
    cells "#.....oib#"
    cells "#...,....#"
    cells "#T.obob..#"
    cells "#...Tbb..#"
    cells "#....ob..#"
    cells "#######U##"
    thief_stores 7, 6, 7, 2, 3, 5, 1, 3
    sentry 2, 6, TURN_LEFT, 0, ThiefStores.sentry1, THIEF_1_FOE
    sentry 3, 2, PACE_ACROSS, 2, ThiefStores.sentry2, THIEF_1_FOE + 1
    end_room

ThiefStores5:
    room
    cells "###G######"
    cells "#...b...b#"
    cells "#..ib.b..#"
    cells "#........#"
    cells "#bbob....#"
    cells "#bTob...b#"
    cells "#....,b.o#"
    cells "####U#####"
    thief_stores 4, 3, 3, 2, 7, 1, 8, 3
    sentry 5, 4, PACE_DOWN, 2, ThiefStores.sentry1, THIEF_1_FOE
    sentry 7, 4, PACE_DOWN, 2, ThiefStores.sentry2, THIEF_1_FOE + 1
    end_room

ThiefStores6:
    room
    cells "###G######"
    cells "#b.....bb#"
    cells "#Tb.....b#"
    cells "#......Tb#"
    cells "#.b.Tbbbi#"
    cells "#.....T..#"
    cells "#,T......#"
    cells "###U######"
    thief_stores 3, 3, 8, 4, 7, 5, 3, 4
    sentry 4, 5, TURN_LEFT, 0, ThiefStores.sentry1, THIEF_1_FOE
    sentry 4, 2, TURN_RIGHT, 0, ThiefStores.sentry2, THIEF_1_FOE + 1
    end_room

; The columns of its doors, and x and y of the key. The sentries follow.
MACRO thief_hall
    callback TILES, ThiefHall.tiles
    door \1, 7, MAP_ThiefStores, 2
    door \2, 0, MAP_Shrine, 1
    sign \2, 0, ThiefHall.lock, IF_CLEAR
    key THIEF_2, \3, \4
ENDM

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
    thief_hall 5, 2, 8, 1
    sentry 2, 3, PACE_DOWN, 2, ThiefHall.sentry1, THIEF_2_FOE
    sentry 5, 3, TURN_LEFT, 0, ThiefHall.sentry2, THIEF_2_FOE + 1
    sentry 7, 4, PACE_DOWN, 2, ThiefHall.sentry3, THIEF_2_FOE + 2
    end_room

    key_puzzle THIEF_2
.sentry1
    sentry_foe THIEF_2_FOE
.sentry2
    sentry_foe THIEF_2_FOE + 1
.sentry3
    sentry_foe THIEF_2_FOE + 2

ThiefHall2:
    room
    cells "###G######"
    cells "#........#"
    cells "#.b..b...#"
    cells "#bb..,...#"
    cells "#bTbTT...#"
    cells "#.bb...bb#"
    cells "#......bT#"
    cells "####U#####"
    thief_hall 4, 3, 6, 4
    sentry 5, 1, PACE_ACROSS, 2, ThiefHall.sentry1, THIEF_2_FOE
    sentry 6, 3, PACE_ACROSS, 2, ThiefHall.sentry2, THIEF_2_FOE + 1
    sentry 5, 5, TURN_LEFT, 0, ThiefHall.sentry3, THIEF_2_FOE + 2
    end_room

ThiefHall3:
    room
    cells "########G#"
    cells "#....bbb.#"
    cells "#o.......#"
    cells "#bTb...,b#"
    cells "#..T.....#"
    cells "#b....o..#"
    cells "#Tb..Tb..#"
    cells "###U######"
    thief_hall 3, 8, 2, 1
    sentry 4, 4, TURN_LEFT, 0, ThiefHall.sentry1, THIEF_2_FOE
    sentry 7, 5, TURN_RIGHT, 0, ThiefHall.sentry2, THIEF_2_FOE + 1
    sentry 6, 2, TURN_LEFT, 0, ThiefHall.sentry3, THIEF_2_FOE + 2
    end_room

ThiefHall4:
    room
    cells "##G#######"
    cells "#T.....Tb#"
    cells "#o,...bbb#"
    cells "#.....bbb#"
    cells "#.bT..ob.#"
    cells "#........#"
    cells "#......b.#"
    cells "###U######"
    thief_hall 3, 2, 8, 4
    sentry 5, 3, PACE_DOWN, 2, ThiefHall.sentry1, THIEF_2_FOE
    sentry 4, 4, PACE_DOWN, 2, ThiefHall.sentry2, THIEF_2_FOE + 1
    sentry 2, 6, TURN_RIGHT, 0, ThiefHall.sentry3, THIEF_2_FOE + 2
    end_room

ThiefHall5:
    room
    cells "#G########"
    cells "#....T...#"
    cells "#........#"
    cells "#..bbTbb.#"
    cells "#b...,b..#"
    cells "#...bbT..#"
    cells "#.oToo...#"
    cells "######U###"
    thief_hall 6, 1, 1, 5
    sentry 8, 3, PACE_DOWN, 2, ThiefHall.sentry1, THIEF_2_FOE
    sentry 3, 2, TURN_RIGHT, 0, ThiefHall.sentry2, THIEF_2_FOE + 1
    sentry 2, 2, TURN_LEFT, 0, ThiefHall.sentry3, THIEF_2_FOE + 2
    end_room

ThiefHall6:
    room
    cells "########G#"
    cells "#...,....#"
    cells "#........#"
    cells "#b.b..bob#"
    cells "#bbo..bbT#"
    cells "#.....bb.#"
    cells "#.b.b....#"
    cells "########U#"
    thief_hall 8, 8, 2, 1
    sentry 4, 2, PACE_ACROSS, 2, ThiefHall.sentry1, THIEF_2_FOE
    sentry 5, 4, TURN_LEFT, 0, ThiefHall.sentry2, THIEF_2_FOE + 1
    sentry 4, 1, TURN_RIGHT, 0, ThiefHall.sentry3, THIEF_2_FOE + 2
    end_room
