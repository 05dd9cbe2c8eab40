; Rows and scripts that many rooms have. Where it is not said otherwise, \1 is what the room's flags start with.

; For `callback TILES, .tiles`.
MACRO gates_stay_open
.tiles
    checkevent \1_GATE
    iffalse .shut
    special OPEN_GATES
.shut
    endcallback
ENDM

; The end of a script. If V is 0, and for the first time, it opens the gates.
MACRO open_gates_at_zero
    iftrue .unsolved
    checkevent \1_GATE
    iftrue .unsolved
    setevent \1_GATE
    jumpstd STD_OPEN_GATES
.unsolved
    end
    gates_stay_open \1
ENDM

; For `scene .watch`: the gates open once every plate is held down, by anyone or anything.
MACRO plates_puzzle
.watch
    special COUNT_BARE_PLATES
    open_gates_at_zero \1
ENDM

; The same, where only boulders are heavy enough.
MACRO boulders_puzzle
.watch
    special COUNT_STONELESS_PLATES
    open_gates_at_zero \1
ENDM

; For `scene .watch`: they open once no block \2 is left.
MACRO clearing_puzzle
.watch
    setval BLOCK_\2
    special COUNT_BLOCKS
    open_gates_at_zero \1
ENDM

; For `sign x, y, .lock, IF_CLEAR`: they open to the room's key.
MACRO key_puzzle
.lock
    condition \1_GATE, .tryKey
.tryKey
    checkevent \1_KEY
    iffalse .noKey
    setevent \1_GATE
    jumpstd STD_OPEN_GATES
.noKey
    jumpstd STD_LOCKED
    gates_stay_open \1
ENDM

; \2, \3 = x, y.
MACRO key
    object \2, \3, KEY, STILL, Common_Key, \1_KEY
ENDM

; The flag that takes them away, and then x and y for each.
MACRO boulders
    DEF BOULDER_FLAG = \1
    SHIFT
    REPT _NARG / 2
        object \1, \2, BOULDER, BOULDER, Common_Boulder, BOULDER_FLAG
        SHIFT
        SHIFT
    ENDR
ENDM

; x and y, for each.
MACRO levers
    REPT _NARG / 2
        sign \1, \2, Common_Lever
        SHIFT
        SHIFT
    ENDR
ENDM

; x and y, for each.
MACRO braziers
    REPT _NARG / 2
        sign \1, \2, Common_Brazier
        SHIFT
        SHIFT
    ENDR
ENDM

; x and y, for each.
MACRO snares
    REPT _NARG / 2
        trigger \1, \2, Common_Snare
        SHIFT
        SHIFT
    ENDR
ENDM

DEF SENTRY_SIGHT EQU 3

; x, y, its habit and how far it paces, and then its `foe` and flag.
MACRO sentry
    watcher \1, \2, SENTRY, \3, \4, SENTRY_SIGHT, \5, \6
ENDM

; \1 = its flag.
MACRO sentry_foe
    foe \1, SENTRY, Common_Challenge, Common_Yield, Common_Rebuff, Common_Leave
ENDM

; x, y, its habit and how far it paces. The room needs `.crab` and a `crab_foe`.
MACRO crab
    watcher \1, \2, CRAB, \3, \4, 1, .crab, NO_FLAG
ENDM

MACRO crab_foe
    foe NO_FLAG, BEAST, Common_Snap, Common_Snap, Common_Pinch, Common_Leave
ENDM

; Goes to one of four scripts, by the world's choice for this landing.
MACRO by_variant
    readvar VAR_VARIANT
    FOR VARIANT, VARIANT_COUNT - 1
        ifequal VARIANT, \1
        SHIFT
    ENDR
    sjump \1
ENDM

; Digging at the right landmark uncovers stairs at x, y.
MACRO dig_site
.dig
    checkevent ISLET_GATE
    iftrue Common_Idle
    callstd STD_DIG
    iffalse Common_Idle
    setevent ISLET_GATE
    playsound SOUND_RUMBLE
    earthquake 14
    changeblock \1, \2, BLOCK_STAIRS_DOWN
    playsound SOUND_FANFARE
    jumptext .chain
.tiles
    checkevent ISLET_GATE
    iffalse .covered
    changeblock \1, \2, BLOCK_STAIRS_DOWN
.covered
    endcallback
.cache
    cache ISLET_CACHE, GOLD
.chain
    speech "A chain! You haul", "on it, and a rock", "slides off a", "stair."
ENDM
