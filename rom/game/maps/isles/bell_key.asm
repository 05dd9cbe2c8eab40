; Bell Key: bells to ring in an order that the world chooses, and that a tablet or a parrot tells in its own way.

SECTION "Bell Key", ROMX

; The scene counts the bells that have been rung in order. These are the labels to go to for a bell that is due first,
; second and so on. It runs on with V = 0 after the last.
MACRO bell_order
    DEF BELL_COUNT = _NARG
    FOR PLACE_IN_ORDER, BELL_COUNT
\1
        checkscene
        ifnotequal PLACE_IN_ORDER, .wrong
        setscene (PLACE_IN_ORDER + 1) % BELL_COUNT
        sjump .right
        SHIFT
    ENDR
.wrong
    pause 8
    playsound SOUND_REFUSAL
    showemote EMOTE_PUZZLED, PLAYER, 12
    setscene 0
    end
.silence
    setscene 0
    endcallback
.right
    pause 8
    checkscene
ENDM

BellLanding:
    room
    cells "###D######"
    cells "#....T.,T#"
    cells "#,.i.....#"
    cells "~.......m#"
    cells "~~..,....~"
    cells "~~~~~~=~~~"
    cells "~~~~~~=~~~"
    cells "~~~~~~X~~~"
    door 6, 7, THE_SHIP, 0
    door 3, 0, MAP_BellPorch, 1
    sign 3, 2, .tablet
    sign 8, 3, .cache, CACHE
    object 6, 3, PARROT, STILL, .parrot, NO_FLAG
    end_room

.tablet
    inscription "BELL KEY. The", "monks are gone,", "but their gates", "still listen."
.cache
    cache BELL_CACHE, SILK
.parrot
    chat "Awk! Read first,", "ring after! Wrong", "bell? Begin again!", "Awk!"

; The columns of its doors, and x and y of the tablet. `porch_bells` follows.
MACRO bell_porch
    callback TILES, BellPorch.tiles
    callback NEWMAP, BellPorch.silence
    door \1, 7, MAP_BellLanding, 2
    door \2, 0, MAP_BellLoft, 1
    sign \3, \4, .hours
ENDM

; x and y of the high, the middle and the low bell.
MACRO porch_bells
    sign \1, \2, BellPorch.dawn
    sign \3, \4, BellPorch.noon
    sign \5, \6, BellPorch.dusk
    end_room
ENDM

; The tablet. \1 = a macro that words it from three lines in the order to ring, and then the lines for the high, the
; middle and the low bell.
MACRO riddle
.hours
    by_variant .rule1, .rule2, .rule3, .rule4
.rule1
    \1 \3, \2, \4
.rule2
    \1 \4, \2, \3
.rule3
    \1 \2, \4, \3
.rule4
    \1 \3, \4, \2
ENDM

MACRO by_the_sun
    inscription "The bells stand", "where the sun", "does. It rises", "from the pool.", \#
ENDM

BellPorch:
    room
    cells "#######G##"
    cells "#T......~#"
    cells "#.B.B.B.~#"
    cells "#.......~#"
    cells "#,....i.~#"
    cells "#.......~#"
    cells "#T...,..~#"
    cells "####U#####"
    bell_porch 4, 7, 6, 4
    porch_bells 6, 2, 4, 2, 2, 2
    riddle by_the_sun, "We wake at dawn.", "We eat at noon.", "We sleep at dusk."

.dawn
    playsound SOUND_HIGH_BELL
    by_variant .second, .second, .first, .third
.noon
    playsound SOUND_MIDDLE_BELL
    by_variant .first, .third, .third, .first
.dusk
    playsound SOUND_LOW_BELL
    by_variant .third, .first, .second, .second
    bell_order .first, .second, .third
    open_gates_at_zero BELL_1

MACRO by_keepers
    inscription "Each bell has its", "keeper. Wake them", "in this order:", "", \#
ENDM

BellPorch2:
    room
    cells "##G#######"
    cells "#....2..T#"
    cells "#....B...#"
    cells "#1B.....,#"
    cells "#......B3#"
    cells "#,..i....#"
    cells "#T.......#"
    cells "######U###"
    bell_porch 6, 2, 4, 5
    porch_bells 2, 3, 5, 2, 7, 4
    riddle by_keepers, "He who grins.", "He who sinks.", "He who was a tree."

MACRO by_fires
    inscription "Count the fires by", "each bell. Ring", "for these in turn:", "", \#
ENDM

BellPorch3:
    room
    cells "#####G####"
    cells "#.F....F.#"
    cells "#FBF...B.#"
    cells "#........#"
    cells "#....i...#"
    cells "#FBF....,#"
    cells "#,.......#"
    cells "######U###"
    bell_porch 6, 5, 5, 4
    porch_bells 7, 2, 2, 2, 2, 5
    riddle by_fires, "A hermit.", "A three-master.", "A duel."

MACRO by_rules
    inscription "Ring the bell by", \2, "straight after", \1, "Do not begin with", \3
ENDM

BellPorch4:
    room
    cells "########G#"
    cells "#4.......#"
    cells "#B..T..,.#"
    cells "#......Bb#"
    cells "#.i.T....#"
    cells "#......B2#"
    cells "#,.......#"
    cells "###U######"
    bell_porch 3, 8, 2, 4
    porch_bells 7, 3, 7, 5, 1, 2
    riddle by_rules, "THE CASK", "THE ANCHOR", "THE CAIRN"

MACRO by_seats
    inscription "The abbot sat next", "to the gate, the", "novice farthest,", "the cook between.", \
        "They rose in turn:", \#
ENDM

BellPorch5:
    room
    cells "#G########"
    cells "#..B....T#"
    cells "#........#"
    cells "#T..,B...#"
    cells "#........#"
    cells "#.i.T...B#"
    cells "#,.......#"
    cells "#####U####"
    bell_porch 5, 1, 2, 5
    porch_bells 8, 5, 5, 3, 3, 1
    riddle by_seats, "The novice.", "The cook.", "The abbot."

MACRO by_trades
    inscription "The mason carved", "this backward, so", "begin at the end:", "", \3, \2, \1
ENDM

BellPorch6:
    room
    cells "####G#####"
    cells "#~~....bb#"
    cells "#~B....Bb#"
    cells "#~~......#"
    cells "#...kkk..#"
    cells "#.i.kBk..#"
    cells "#T..k.k..#"
    cells "########U#"
    bell_porch 8, 4, 2, 5
    porch_bells 2, 2, 7, 2, 5, 5
    riddle by_trades, "The fisher's bell.", "The brewer's bell.", "The sexton's bell."

DEF LOFT_PARROT EQU FIRST_OBJECT
DEF ROOST_X EQU 5
DEF ROOST_Y EQU 5

; The columns of its doors. `loft_bells` follows.
MACRO bell_loft
    callback TILES, BellLoft.tiles
    callback NEWMAP, BellLoft.silence
    door \1, 7, MAP_BellPorch, 2
    door \2, 0, MAP_Shrine, 1
ENDM

; The parrot flies to the bell at \1, \2, which sounds \3.
MACRO perch
    moveobject LOFT_PARROT, \1, \2
    applymovement LOFT_PARROT, BellLoft.flutter
    playsound SOUND_\3
    showemote EMOTE_SHOCK, LOFT_PARROT, 14
    end
ENDM

; x and y of each bell, from the deepest.
MACRO loft_bells
    sign \1, \2, BellLoft.bell1
    sign \3, \4, BellLoft.bell2
    sign \5, \6, BellLoft.bell3
    sign \7, \8, BellLoft.bell4
    object ROOST_X, ROOST_Y, PARROT, STILL, .parrot, NO_FLAG
    end_room
.perch1
    perch \1, \2, DEEP_BELL
.perch2
    perch \3, \4, LOW_BELL
.perch3
    perch \5, \6, MIDDLE_BELL
.perch4
    perch \7, \8, HIGH_BELL
ENDM

MACRO perch_on
    REPT _NARG
        scall \1
        SHIFT
    ENDR
    sjump BellLoft.alight
ENDM

; The parrot. \1 = a macro that flies from the four perches in the order to ring, and then what it says first.
MACRO tunes
.parrot
    narrate .watchMe
    by_variant .tune1, .tune2, .tune3, .tune4
.tune1
    \1 .perch3, .perch1, .perch4, .perch2
.tune2
    \1 .perch2, .perch4, .perch1, .perch3
.tune3
    \1 .perch4, .perch2, .perch3, .perch1
.tune4
    \1 .perch1, .perch3, .perch2, .perch4
.watchMe
    SHIFT
    speech \#
ENDM

BellLoft:
    room
    cells "####G#####"
    cells "#,......,#"
    cells "#B.B..B.B#"
    cells "#........#"
    cells "#..T..T..#"
    cells "#........#"
    cells "#,.......#"
    cells "#######U##"
    bell_loft 7, 4
    loft_bells 1, 2, 3, 2, 6, 2, 8, 2
    tunes perch_on, "Awk! Like this!", "Watch the birdie!"

.bell1
    playsound SOUND_DEEP_BELL
    by_variant .second, .third, .fourth, .first
.bell2
    playsound SOUND_LOW_BELL
    by_variant .fourth, .first, .second, .third
.bell3
    playsound SOUND_MIDDLE_BELL
    by_variant .first, .fourth, .third, .second
.bell4
    playsound SOUND_HIGH_BELL
    by_variant .third, .second, .first, .fourth
    bell_order .first, .second, .third, .fourth
    open_gates_at_zero BELL_2

.alight
    moveobject LOFT_PARROT, ROOST_X, ROOST_Y
    applymovement LOFT_PARROT, .flutter
    end
.flutter
    step_end

MACRO perch_backward
    perch_on \4, \3, \2, \1
ENDM

BellLoft2:
    room
    cells "##G#######"
    cells "#T...B..T#"
    cells "#........#"
    cells "#.B.~~.B.#"
    cells "#...~~...#"
    cells "#,.......#"
    cells "#T.B....,#"
    cells "######U###"
    bell_loft 6, 2
    loft_bells 3, 6, 5, 1, 7, 3, 2, 3
    tunes perch_backward, "Birdie the watch!", "I do everything", "backward! Awk!"

MACRO perch_but_first
    perch_on \2, \3, \4
ENDM

BellLoft3:
    room
    cells "#######G##"
    cells "#B.......#"
    cells "#...T.B..#"
    cells "#.,......#"
    cells "#..B..T..#"
    cells "#........#"
    cells "#T......B#"
    cells "###U######"
    bell_loft 3, 7
    loft_bells 8, 6, 6, 2, 1, 1, 3, 4
    tunes perch_but_first, "Awk! I forget the", "first bell. Here", "are the others!"

MACRO perch_late
    perch_on \2, \3, \4, \1
ENDM

BellLoft4:
    room
    cells "#G########"
    cells "#...B.B.T#"
    cells "#........#"
    cells "#T.vv.vv.#"
    cells "#........#"
    cells "#.B.....B#"
    cells "#,.......#"
    cells "####U#####"
    bell_loft 4, 1
    loft_bells 4, 1, 2, 5, 8, 5, 6, 1
    tunes perch_late, "Awk! I am always", "late! My last bell", "is your first!"

MACRO perch_with_slip
    perch_on \1, \4, \2, \3, \4
ENDM

BellLoft5:
    room
    cells "#####G####"
    cells "#~~....~~#"
    cells "#~.B..B.~#"
    cells "#........#"
    cells "#.B.,..B.#"
    cells "#~......~#"
    cells "#~~....~~#"
    cells "####U#####"
    bell_loft 4, 5
    loft_bells 6, 2, 7, 4, 2, 4, 3, 2
    tunes perch_with_slip, "Awk! My second", "bell is a slip.", "Leave it out!"

MACRO perch_in_halves
    perch_on \3, \4, \1, \2
ENDM

BellLoft6:
    room
    cells "########G#"
    cells "#.B..T...#"
    cells "#......,.#"
    cells "#T..B..B.#"
    cells "#........#"
    cells "#.B......#"
    cells "#...T...T#"
    cells "##U#######"
    bell_loft 2, 8
    loft_bells 4, 3, 2, 1, 2, 5, 7, 3
    tunes perch_in_halves, "Awk! I sing the", "second half first!", "Watch the birdie!"
