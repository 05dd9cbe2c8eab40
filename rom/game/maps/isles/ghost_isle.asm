; Ghost Isle: a shade that mirrors each step, and two plates to hold down at once.

SECTION "Ghost Isle", ROMX

GhostLanding:
    room
    cells "####D#####"
    cells "#1.....,1#"
    cells "#..k.....#"
    cells "#.i...k..#"
    cells "~,......m~"
    cells "~~~~=~~~~~"
    cells "~~~~=~~~~~"
    cells "~~~~X~~~~~"
    door 4, 7, THE_SHIP, 0
    door 4, 0, MAP_GhostGallery, 1
    sign 2, 3, .tablet
    sign 8, 4, .cache, CACHE
    object 7, 2, SHADE, FACE + DOWN, .shade, NO_FLAG
    end_room

.tablet
    inscription "GHOST ISLE. The", "king walks as you", "do, but his left", "is your right. One", "plate each."
.cache
    cache GHOST_CACHE, CANNON
.shade
    chat "Walls stop me, and", "do not stop you.", "Think on that."

GhostGallery:
    room
    cells "#######G##"
    cells "#..._T...#"
    cells "#..T.....#"
    cells "#......._#"
    cells "#........#"
    cells "#...k...T#"
    cells "#........#"
    cells "##U#######"
    scene .watch
    callback TILES, .tiles
    door 2, 7, MAP_GhostLanding, 2
    door 7, 0, MAP_GhostThrone, 1
    object 2, 3, SHADE, MIRROR, .shade, GHOST_1_GATE
    end_room

    plates_puzzle GHOST_1
.shade
    chat "After you."

GhostThrone:
    room
    cells "####G#####"
    cells "#....T...#"
    cells "#._......#"
    cells "#....T...#"
    cells "#.T......#"
    cells "#._.T..k.#"
    cells "#....T...#"
    cells "#######U##"
    scene .watch
    callback TILES, .tiles
    door 7, 7, MAP_GhostGallery, 2
    door 4, 0, MAP_Shrine, 1
    object 8, 4, SHADE, MIRROR, .shade, GHOST_2_GATE
    end_room

    plates_puzzle GHOST_2
.shade
    chat "Three hundred", "years, and still I", "turn the wrong", "way."
