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
    scene .watch
    callback TILES, .tiles
    door 4, 7, MAP_CinderLanding, 2
    door 2, 0, MAP_CinderCrater, 1
    end_room

    clearing_puzzle CINDER_1, CRACKED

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
    scene .watch
    callback TILES, .tiles
    door 5, 7, MAP_CinderCrust, 2
    door 2, 0, MAP_Shrine, 1
    end_room

    clearing_puzzle CINDER_2, CRACKED
