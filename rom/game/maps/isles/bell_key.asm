; Bell Key: bells to ring in an order that the world chooses.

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

; The parrot flies to the bell in column \1, which sounds \2.
MACRO perch
    moveobject LOFT_PARROT, \1, 2
    applymovement LOFT_PARROT, .flutter
    playsound SOUND_\2
    showemote EMOTE_SHOCK, LOFT_PARROT, 14
    end
ENDM

MACRO perch_on
    REPT _NARG
        scall \1
        SHIFT
    ENDR
    sjump .alight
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
    chat "Awk! Sun rises in", "the east! East is", "on the right! Awk!"

BellPorch:
    room
    cells "#######G##"
    cells "#T.......#"
    cells "#.B.B.B..#"
    cells "#........#"
    cells "#,.....i.#"
    cells "#........#"
    cells "#T...,..T#"
    cells "####U#####"
    callback TILES, .tiles
    callback NEWMAP, .silence
    door 4, 7, MAP_BellLanding, 2
    door 7, 0, MAP_BellLoft, 1
    sign 2, 2, .dusk
    sign 4, 2, .noon
    sign 6, 2, .dawn
    sign 7, 4, .hours
    end_room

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

.hours
    by_variant .rule1, .rule2, .rule3, .rule4
.rule1
    inscription "The bells stand", "where the sun", "does. We eat at", "noon,", "", "wake at dawn, and", \
        "sleep at dusk."
.rule2
    inscription "The bells stand", "where the sun", "does. We pray at", "dusk,", "", "fish at dawn, and", \
        "doze at noon."
.rule3
    inscription "The bells stand", "where the sun", "does. We sing at", "dawn,", "", "drink at dusk, and", \
        "rue it at noon."
.rule4
    inscription "The bells stand", "where the sun", "does. We work at", "noon,", "", "rest at dusk, and", \
        "rise at dawn."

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
    callback TILES, .tiles
    callback NEWMAP, .silence
    door 7, 7, MAP_BellPorch, 2
    door 4, 0, MAP_Shrine, 1
    sign 1, 2, .bell1
    sign 3, 2, .bell2
    sign 6, 2, .bell3
    sign 8, 2, .bell4
    call_next LOFT_PARROT
    object 5, 5, PARROT, STILL, .parrot, NO_FLAG
    end_room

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

.parrot
    narrate .watchMe
    by_variant .tune1, .tune2, .tune3, .tune4
.tune1
    perch_on .perch3, .perch1, .perch4, .perch2
.tune2
    perch_on .perch2, .perch4, .perch1, .perch3
.tune3
    perch_on .perch4, .perch2, .perch3, .perch1
.tune4
    perch_on .perch1, .perch3, .perch2, .perch4
.perch1
    perch 1, DEEP_BELL
.perch2
    perch 3, LOW_BELL
.perch3
    perch 6, MIDDLE_BELL
.perch4
    perch 8, HIGH_BELL
.alight
    moveobject LOFT_PARROT, 5, 5
    applymovement LOFT_PARROT, .flutter
    end
.flutter
    step_end
.watchMe
    speech "Awk! Like this!", "Watch the birdie!"
