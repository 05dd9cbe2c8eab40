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

; The columns of its doors, and x and y of each lever.
MACRO ebb_flats
    door \1, 7, MAP_EbbLanding, 2
    door \2, 0, MAP_EbbLagoon, 1
    SHIFT
    SHIFT
    levers \#
    end_room
ENDM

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
    ebb_flats 7, 2, 7, 1, 6, 3, 8, 4

EbbFlats2:
    room
    cells "#D########"
    cells "#.~%~~~.~#"
    cells "#%~%~~~,q#"
    cells "#...~q.q.#"
    cells "#q~/../~.#"
    cells "#.%.%%~..#"
    cells "#..qq.~./#"
    cells "#######U##"
    ebb_flats 7, 1, 3, 4, 6, 4, 8, 6

EbbFlats3:
    room
    cells "#######D##"
    cells "#./.%...~#"
    cells "#.~.%~.~~#"
    cells "#..q%q~~.#"
    cells "#~,~%q.q.#"
    cells "#~%.qq~.~#"
    cells "#%./.~/.~#"
    cells "#######U##"
    ebb_flats 7, 7, 2, 1, 3, 6, 6, 6

EbbFlats4:
    room
    cells "####D#####"
    cells "#q~~.%~%.#"
    cells "#.../.q.,#"
    cells "#.q~~~~.~#"
    cells "#%.%q~..~#"
    cells "#~q%...q.#"
    cells "#/.~~/.%~#"
    cells "##U#######"
    ebb_flats 2, 4, 4, 2, 1, 6, 5, 6

EbbFlats5:
    room
    cells "#D########"
    cells "#..%~~./.#"
    cells "#~/...q.q#"
    cells "#q.~~%~%q#"
    cells "#~.,q~%.%#"
    cells "#~%~...q.#"
    cells "#..~~.~~/#"
    cells "#U########"
    ebb_flats 1, 1, 7, 1, 2, 2, 8, 6

EbbFlats6:
    room
    cells "####D#####"
    cells "#.q%./~.~#"
    cells "#...~..q~#"
    cells "#.%.qq%~~#"
    cells "#.~q~%..~#"
    cells "#./.%~~,/#"
    cells "#~~~%..q.#"
    cells "########U#"
    ebb_flats 8, 4, 5, 1, 2, 5, 8, 5

; The columns of its doors, and x and y of each lever. The key follows.
MACRO ebb_lagoon
    callback TILES, EbbLagoon.tiles
    door \1, 7, MAP_EbbFlats, 2
    door \2, 0, MAP_Shrine, 1
    sign \2, 0, EbbLagoon.lock, IF_CLEAR
    SHIFT
    SHIFT
    levers \#
ENDM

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
    ebb_lagoon 4, 5, 4, 1, 3, 3, 5, 3
    key EBB_2, 8, 3
    end_room

    key_puzzle EBB_2

EbbLagoon2:
    room
    cells "########G#"
    cells "#~/..~~/.#"
    cells "#..q%%..q#"
    cells "#%q~%qq~~#"
    cells "#%~..q.%~#"
    cells "#./~~.q%~#"
    cells "#.~~/,..~#"
    cells "######U###"
    ebb_lagoon 6, 8, 2, 1, 7, 1, 2, 5, 4, 6
    key EBB_2, 1, 6
    end_room

EbbLagoon3:
    room
    cells "###G######"
    cells "#~%.~qq.q#"
    cells "#~q./.~.~#"
    cells "#~q~~~~.%#"
    cells "#/..%~./.#"
    cells "#~%~%.%,q#"
    cells "#%.../~q.#"
    cells "###U######"
    ebb_lagoon 3, 3, 4, 2, 1, 4, 7, 4, 5, 6
    key EBB_2, 5, 2
    end_room

EbbLagoon4:
    room
    cells "######G###"
    cells "#/,.q...%#"
    cells "#~%q~~~/.#"
    cells "#~%..~%~q#"
    cells "#.%%%q.~q#"
    cells "#~.q../~.#"
    cells "#~q~~.~/.#"
    cells "########U#"
    ebb_lagoon 8, 6, 1, 1, 7, 2, 6, 5, 7, 6
    key EBB_2, 6, 4
    end_room

EbbLagoon5:
    room
    cells "#G########"
    cells "#.,~%.%.~#"
    cells "#/./~~~%%#"
    cells "#~q~..~%~#"
    cells "#~q.%.q.%#"
    cells "#/~q./..~#"
    cells "#..qq~q.~#"
    cells "#U########"
    ebb_lagoon 1, 1, 1, 2, 3, 2, 1, 5, 5, 5
    key EBB_2, 5, 1
    end_room

EbbLagoon6:
    room
    cells "#######G##"
    cells "#~.q~/..%#"
    cells "#/~q~~%q~#"
    cells "#..q%~~.%#"
    cells "#~.%%./.~#"
    cells "#.~..q~%~#"
    cells "#.q.~q,./#"
    cells "#######U##"
    ebb_lagoon 7, 7, 5, 1, 1, 2, 6, 4, 8, 6
    key EBB_2, 2, 1
    end_room
