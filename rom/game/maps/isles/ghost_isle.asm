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

; The columns of its doors, and x and y of the shade.
MACRO ghost_gallery
    scene GhostGallery.watch
    callback TILES, GhostGallery.tiles
    door \1, 7, MAP_GhostLanding, 2
    door \2, 0, MAP_GhostThrone, 1
    object \3, \4, SHADE, MIRROR, GhostGallery.shade, GHOST_1_GATE
    end_room
ENDM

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
    ghost_gallery 2, 7, 2, 3

    plates_puzzle GHOST_1
.shade
    chat "After you."

GhostGallery2:
    room
    cells "#######G##"
    cells "#T.......#"
    cells "#o.....k_#"
    cells "#._......#"
    cells "#.T......#"
    cells "#......,.#"
    cells "#..T.....#"
    cells "#U########"
    ghost_gallery 1, 7, 8, 1

GhostGallery3:
    room
    cells "###G######"
    cells "#......T.#"
    cells "#......ok#"
    cells "#........#"
    cells "#.o.o....#"
    cells "#...._,..#"
    cells "#._......#"
    cells "#######U##"
    ghost_gallery 7, 3, 6, 4

GhostGallery4:
    room
    cells "###G######"
    cells "#........#"
    cells "#_.......#"
    cells "#..T...T.#"
    cells "#........#"
    cells "#._koT...#"
    cells "#......,.#"
    cells "#U########"
    ghost_gallery 1, 3, 5, 1

GhostGallery5:
    room
    cells "####G#####"
    cells "#........#"
    cells "#_..T,...#"
    cells "#.....k..#"
    cells "#...._.o.#"
    cells "#...T....#"
    cells "#......o.#"
    cells "########U#"
    ghost_gallery 8, 4, 4, 3

GhostGallery6:
    room
    cells "####G#####"
    cells "#........#"
    cells "#........#"
    cells "#..._o...#"
    cells "#...TT._.#"
    cells "#.k..,o..#"
    cells "#........#"
    cells "########U#"
    ghost_gallery 8, 4, 7, 2

; The columns of its doors, and x and y of the shade.
MACRO ghost_throne
    scene GhostThrone.watch
    callback TILES, GhostThrone.tiles
    door \1, 7, MAP_GhostGallery, 2
    door \2, 0, MAP_Shrine, 1
    object \3, \4, SHADE, MIRROR, GhostThrone.shade, GHOST_2_GATE
    end_room
ENDM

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
    ghost_throne 7, 4, 8, 4

    plates_puzzle GHOST_2
.shade
    chat "Three hundred", "years, and still I", "turn the wrong", "way."

GhostThrone2:
    room
    cells "########G#"
    cells "#........#"
    cells "#T...k.o.#"
    cells "#o.,.T_..#"
    cells "#...T....#"
    cells "#...o..._#"
    cells "#........#"
    cells "#U########"
    ghost_throne 1, 8, 1, 5

GhostThrone3:
    room
    cells "#G########"
    cells "#......._#"
    cells "#..o.....#"
    cells "#.o......#"
    cells "#...ko_.,#"
    cells "#oo......#"
    cells "#o.......#"
    cells "######U###"
    ghost_throne 6, 1, 1, 3

GhostThrone4:
    room
    cells "#######G##"
    cells "#...o..._#"
    cells "#....o...#"
    cells "#....k...#"
    cells "#.o....T.#"
    cells "#.o...o..#"
    cells "#...._.,.#"
    cells "####U#####"
    ghost_throne 4, 7, 1, 6

GhostThrone5:
    room
    cells "########G#"
    cells "#.....o..#"
    cells "#.o.o....#"
    cells "#...T..k.#"
    cells "#......._#"
    cells "#,...._..#"
    cells "#.....To.#"
    cells "###U######"
    ghost_throne 3, 8, 1, 2

GhostThrone6:
    room
    cells "#G########"
    cells "#....,.o.#"
    cells "#...k....#"
    cells "#.......o#"
    cells "#.._..o..#"
    cells "#...o....#"
    cells "#_..o..o.#"
    cells "######U###"
    ghost_throne 6, 1, 6, 3
