; Cinder Cay: a crust that bears one step, and must all be broken.

SECTION "Cinder Cay", ROMX

CinderLanding:
    room
    cells "###D######"
    cells "#o..::.To#"
    cells "#..,::..m#"
    cells "#.i....k.#"
    cells "~....,...~"
    cells "~~~~~~=~~~"
    cells "~~~~~~=~~~"
    cells "~~~~~~X~~~"
    door 6, 7, THE_SHIP, 0
    door 3, 0, MAP_CinderCrust, 1
    sign 2, 3, .tablet
    sign 8, 2, .cache, CACHE
    end_room

.tablet
    inscription "CINDER CAY. The", "crust bears one", "step. Break every", "slab, and the gate", "will lift."
.cache
    cache CINDER_CACHE, GOLD

; The columns of its doors.
MACRO cinder_crust
    scene CinderCrust.watch
    callback TILES, CinderCrust.tiles
    door \1, 7, MAP_CinderLanding, 2
    door \2, 0, MAP_CinderCrater, 1
    end_room
ENDM

CinderCrust:
    room
    cells "##G#######"
    cells "#~.~~~~~~#"
    cells "#~::::o~~#"
    cells "#~o::::~~#"
    cells "#~:::::~~#"
    cells "#~:::::~~#"
    cells "#~~~.~~~~#"
    cells "####U#####"
    cinder_crust 4, 2

    clearing_puzzle CINDER_1, CRACKED

CinderCrust2:
    room
    cells "########G#"
    cells "#~~~~~::.#"
    cells "#~~::::::#"
    cells "#~~:::~~~#"
    cells "#~~:::~~~#"
    cells "#:.:::~~~#"
    cells "#.~::~~~~#"
    cells "#U########"
    cinder_crust 1, 8

CinderCrust3:
    room
    cells "#######G##"
    cells "#~~::::.:#"
    cells "#~~:~::.:#"
    cells "#~~:::::~#"
    cells "#~~~~~::~#"
    cells "#~~~~~.~~#"
    cells "#~~~~~::.#"
    cells "########U#"
    cinder_crust 8, 7

CinderCrust4:
    room
    cells "####G#####"
    cells "#~~:.::~~#"
    cells "#~:::::~~#"
    cells "#~::::~~~#"
    cells "#:::~~~~~#"
    cells "#::o~~~~~#"
    cells "#~::.~~~~#"
    cells "####U#####"
    cinder_crust 4, 4

CinderCrust5:
    room
    cells "###G######"
    cells "#::.:~~~~#"
    cells "#:::~~~~~#"
    cells "#~~:o~~~~#"
    cells "#.~:::~~~#"
    cells "#:::::~~~#"
    cells "#::::.~~~#"
    cells "#####U####"
    cinder_crust 5, 3

CinderCrust6:
    room
    cells "#######G##"
    cells "#~~~~::.~#"
    cells "#~~~::~:~#"
    cells "#~~~:::~~#"
    cells "#..~:::~~#"
    cells "#::::::~~#"
    cells "#:::.~~~~#"
    cells "####U#####"
    cinder_crust 4, 7

; The columns of its doors.
MACRO cinder_crater
    scene CinderCrater.watch
    callback TILES, CinderCrater.tiles
    door \1, 7, MAP_CinderCrust, 2
    door \2, 0, MAP_Shrine, 1
    end_room
ENDM

CinderCrater:
    room
    cells "##G#######"
    cells "#~.~~~~~~#"
    cells "#~::::::~#"
    cells "#~oo::::~#"
    cells "#~:::o::~#"
    cells "#~::::::~#"
    cells "#~~~~.~~~#"
    cells "#####U####"
    cinder_crater 5, 2

    clearing_puzzle CINDER_2, CRACKED

CinderCrater2:
    room
    cells "########G#"
    cells "#~~~::~~.#"
    cells "#.:::::::#"
    cells "#:::~~~::#"
    cells "#~::~~~~~#"
    cells "#::::~~~~#"
    cells "#.:::~~~~#"
    cells "#U########"
    cinder_crater 1, 8

CinderCrater3:
    room
    cells "#####G####"
    cells "#~::~.:::#"
    cells "#~:::::o:#"
    cells "#.:o~~:::#"
    cells "#.::~~~::#"
    cells "#~:::~~~~#"
    cells "#~::.~~~~#"
    cells "####U#####"
    cinder_crater 4, 5

CinderCrater4:
    room
    cells "#####G####"
    cells "#:::~.::~#"
    cells "#:::::::~#"
    cells "#::::~~~~#"
    cells "#:o~~~~~~#"
    cells "#::::~~~~#"
    cells "#~:::.~~~#"
    cells "#####U####"
    cinder_crater 5, 5

CinderCrater5:
    room
    cells "###G######"
    cells "#~:.::~~~#"
    cells "#~::o::~~#"
    cells "#~~~~~:::#"
    cells "#~~~:::::#"
    cells "#~~::::.:#"
    cells "#~.:~~::~#"
    cells "##U#######"
    cinder_crater 2, 3

CinderCrater6:
    room
    cells "#####G####"
    cells "#~~~:.~::#"
    cells "#~~~~:::.#"
    cells "#~~~::oo:#"
    cells "#~~::::::#"
    cells "#~~:::::~#"
    cells "#~~~~~.:.#"
    cells "######U###"
    cinder_crater 6, 5
