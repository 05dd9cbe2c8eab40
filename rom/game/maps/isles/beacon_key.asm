; Beacon Key: braziers to light, each of which also turns its neighbours.

SECTION "Beacon Key", ROMX

BeaconLanding:
    room
    cells "#####D####"
    cells "#T,.F.F,T#"
    cells "#........#"
    cells "#.i......#"
    cells "~m..,....~"
    cells "~~~~=~~~~~"
    cells "~~~~=~~~~~"
    cells "~~~~X~~~~~"
    door 4, 7, THE_SHIP, 0
    door 5, 0, MAP_BeaconStair, 1
    sign 2, 3, .tablet
    sign 1, 4, .cache, CACHE
    object 6, 3, CASTAWAY, FACE + DOWN, .castaway, NO_FLAG
    end_room

.tablet
    inscription "BEACON KEY. Stir a", "fire and you stir", "its neighbours", "too. Light them", "all."
.cache
    cache BEACON_CACHE, SILK
.castaway
    faceplayer
    opentext
    checkevent BEACON_GIFT
    iftrue .given
    tell .greeting
    verbosegiveitem ITEM_GOLD, 12
    iffalse .given
    setevent BEACON_GIFT
.given
    tell .advice
    closetext
    end
.greeting
    speech "I kept the light,", "until the wreckers", "came. Here is the", "oil money."
.advice
    speech "Crake has been", "asking after you.", "She has nine", "ships, and no", "manners."

; The columns of its doors, and x and y of each brazier.
MACRO beacon_stair
    scene BeaconStair.watch
    callback TILES, BeaconStair.tiles
    door \1, 7, MAP_BeaconLanding, 2
    door \2, 0, MAP_BeaconLantern, 1
    SHIFT
    SHIFT
    braziers \#
    end_room
ENDM

BeaconStair:
    room
    cells "########G#"
    cells "#,.......#"
    cells "#.f.f.f..#"
    cells "#........#"
    cells "#.f.f.f..#"
    cells "#.......,#"
    cells "#T......T#"
    cells "####U#####"
    beacon_stair 4, 8, 2, 2, 4, 2, 6, 2, 2, 4, 4, 4, 6, 4

    clearing_puzzle BEACON_1, BRAZIER

BeaconStair2:
    room
    cells "##G#######"
    cells "#.......T#"
    cells "#..F.F.f.#"
    cells "#........#"
    cells "#..F.f...#"
    cells "#,.......#"
    cells "#..f....T#"
    cells "#######U##"
    beacon_stair 7, 2, 3, 2, 5, 2, 7, 2, 3, 4, 5, 4, 3, 6

BeaconStair3:
    room
    cells "#######G##"
    cells "#T..f...T#"
    cells "#........#"
    cells "#.f.F.f..#"
    cells "#.......,#"
    cells "#...f.F..#"
    cells "#T.......#"
    cells "##U#######"
    beacon_stair 2, 7, 4, 1, 2, 3, 4, 3, 6, 3, 4, 5, 6, 5

BeaconStair4:
    room
    cells "####G#####"
    cells "#T......T#"
    cells "#F.f.f.F.#"
    cells "#........#"
    cells "#..f.f...#"
    cells "#,......,#"
    cells "#T......T#"
    cells "#####U####"
    beacon_stair 5, 4, 1, 2, 3, 2, 5, 2, 7, 2, 3, 4, 5, 4

BeaconStair5:
    room
    cells "#G########"
    cells "#..f.F...#"
    cells "#.......T#"
    cells "#..f.f.f.#"
    cells "#,.......#"
    cells "#T.....F.#"
    cells "#........#"
    cells "###U######"
    beacon_stair 3, 1, 3, 1, 5, 1, 3, 3, 5, 3, 7, 3, 7, 5

BeaconStair6:
    room
    cells "######G###"
    cells "#T.f.....#"
    cells "#........#"
    cells "#..f.F.F.#"
    cells "#........#"
    cells "#.,f...f.#"
    cells "#T.......#"
    cells "#####U####"
    beacon_stair 5, 6, 3, 1, 3, 3, 5, 3, 7, 3, 3, 5, 7, 5

; The columns of its doors, and x and y of each brazier. The scene comes before it.
MACRO beacon_lantern
    callback TILES, BeaconLantern.tiles
    door \1, 7, MAP_BeaconStair, 2
    door \2, 0, MAP_Shrine, 1
    SHIFT
    SHIFT
    braziers \#
    end_room
ENDM

BeaconLantern:
    room
    cells "#G########"
    cells "#..f.f.f.#"
    cells "#........#"
    cells "#,.f.f.f.#"
    cells "#........#"
    cells "#..f.f.f.#"
    cells "#T.......#"
    cells "########U#"
    scene .watch
    callback NEWMAP, .kindle
    beacon_lantern 8, 1, 3, 1, 5, 1, 7, 1, 3, 3, 5, 3, 7, 3, 3, 5, 5, 5, 7, 5

    clearing_puzzle BEACON_2, BRAZIER

.kindle
    by_variant .middle, .corners, .sides, .slant
.middle
    changeblock 5, 3, BLOCK_BRAZIER_LIT
    endcallback
.corners
    changeblock 3, 1, BLOCK_BRAZIER_LIT
    changeblock 7, 5, BLOCK_BRAZIER_LIT
    endcallback
.sides
    changeblock 3, 3, BLOCK_BRAZIER_LIT
    changeblock 7, 3, BLOCK_BRAZIER_LIT
    endcallback
.slant
    changeblock 7, 1, BLOCK_BRAZIER_LIT
    changeblock 5, 3, BLOCK_BRAZIER_LIT
    changeblock 3, 5, BLOCK_BRAZIER_LIT
    endcallback

BeaconLantern2:
    room
    cells "########G#"
    cells "#.f.F.f..#"
    cells "#.......,#"
    cells "#.F.T.F..#"
    cells "#........#"
    cells "#.f.f.f..#"
    cells "#.......T#"
    cells "#U########"
    scene BeaconLantern.watch
    beacon_lantern 1, 8, 2, 1, 4, 1, 6, 1, 2, 3, 6, 3, 2, 5, 4, 5, 6, 5

BeaconLantern3:
    room
    cells "######G###"
    cells "#T.F.f..T#"
    cells "#........#"
    cells "#f.f.F.f.#"
    cells "#........#"
    cells "#..F.f..,#"
    cells "#T......T#"
    cells "####U#####"
    scene BeaconLantern.watch
    beacon_lantern 4, 6, 3, 1, 5, 1, 1, 3, 3, 3, 5, 3, 7, 3, 3, 5, 5, 5

BeaconLantern4:
    room
    cells "##G#######"
    cells "#,......T#"
    cells "#.F.f.F.f#"
    cells "#........#"
    cells "#.f.f.f.f#"
    cells "#........#"
    cells "#T......,#"
    cells "######U###"
    scene BeaconLantern.watch
    beacon_lantern 6, 2, 2, 2, 4, 2, 6, 2, 8, 2, 2, 4, 4, 4, 6, 4, 8, 4

BeaconLantern5:
    room
    cells "#######G##"
    cells "#f.f.F..T#"
    cells "#........#"
    cells "#..F.f.f.#"
    cells "#,.......#"
    cells "#T...f.f.#"
    cells "#........#"
    cells "##U#######"
    scene BeaconLantern.watch
    beacon_lantern 2, 7, 1, 1, 3, 1, 5, 1, 3, 3, 5, 3, 7, 3, 5, 5, 7, 5

BeaconLantern6:
    room
    cells "###G######"
    cells "#.f...F.T#"
    cells "#........#"
    cells "#.f.f.f.f#"
    cells "#........#"
    cells "#.,.F.f..#"
    cells "#T.......#"
    cells "#######U##"
    scene BeaconLantern.watch
    beacon_lantern 7, 3, 2, 1, 6, 1, 2, 3, 4, 3, 6, 3, 8, 3, 4, 5, 6, 5
