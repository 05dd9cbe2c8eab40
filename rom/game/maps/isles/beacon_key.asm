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
    scene .watch
    callback TILES, .tiles
    door 4, 7, MAP_BeaconLanding, 2
    door 8, 0, MAP_BeaconLantern, 1
    braziers 2, 2, 4, 2, 6, 2, 2, 4, 4, 4, 6, 4
    end_room

    clearing_puzzle BEACON_1, BRAZIER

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
    callback TILES, .tiles
    callback NEWMAP, .kindle
    door 8, 7, MAP_BeaconStair, 2
    door 1, 0, MAP_Shrine, 1
    braziers 3, 1, 5, 1, 7, 1, 3, 3, 5, 3, 7, 3, 3, 5, 5, 5, 7, 5
    end_room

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
