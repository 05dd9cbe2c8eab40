; Ebb Isle: sluices that turn the tide. Low water bares the sandbars, and high water floats the rafts.

SECTION "Ebb Isle", ROMX

EbbLanding:
    room
    cells "####D#####"
    cells "#m...,...#"
    cells "~~~~q~~~%~"
    cells "~.i../...~"
    cells "~.,......~"
    cells "~~~~~=~~~~"
    cells "~~~~~=~~~~"
    cells "~~~~~X~~~~"
    door 5, 7, THE_SHIP, 0
    door 4, 0, MAP_EbbFlats, 1
    sign 2, 3, .tablet
    sign 1, 1, .cache, CACHE
    levers 5, 3
    object 7, 4, PARROT, STILL, .parrot, NO_FLAG
    end_room

.tablet
    inscription "EBB ISLE. A lever", "turns the tide.", "Sand walks at the", "ebb, and rafts at", "the flood."
.cache
    cache EBB_CACHE, CANNON
.parrot
    chat "Awk! Outer isles!", "Big guns! Stout", "hull or wet", "feathers! Awk!"

EbbFlats:
    room
    cells "##D#######"
    cells "#%.q..%/~#"
    cells "#~.%.~q%~#"
    cells "#~~~~%/q.#"
    cells "#~~~...q/#"
    cells "#~~q.~~~%#"
    cells "#~~...q..#"
    cells "#######U##"
    door 7, 7, MAP_EbbLanding, 2
    door 2, 0, MAP_EbbLagoon, 1
    levers 7, 1, 6, 3, 8, 4
    end_room

EbbLagoon:
    room
    cells "#####G####"
    cells "#~.q/..~~#"
    cells "#~q%qq~%~#"
    cells "#../%/~~.#"
    cells "#.%qq....#"
    cells "#.%%.~~~~#"
    cells "#~~...~~~#"
    cells "####U#####"
    callback TILES, .tiles
    door 4, 7, MAP_EbbFlats, 2
    door 5, 0, MAP_Shrine, 1
    sign 5, 0, .lock, IF_CLEAR
    levers 4, 1, 3, 3, 5, 3
    key EBB_2, 8, 3
    end_room

    key_puzzle EBB_2
