; The guardians of the Nine Isles, and Crake's flagship: what each does, and the rule by which it can be hurt.

RSRESET
EXPORT DEF RULE_LANDED RB ; It flies out of reach, but lands after a dive.
EXPORT DEF RULE_INTERRUPT RB ; A hit as it winds up dazes it.
EXPORT DEF RULE_ASTERN RB
EXPORT DEF RULE_CHAIN RB ; Chain shot stalls it.
EXPORT DEF RULE_CLOSE RB
EXPORT DEF RULE_STILL RB ; The captain's ship has no way on.
EXPORT DEF RULE_WINDWARD RB
EXPORT DEF RULE_FAR RB
EXPORT DEF RULE_SILENCE RB ; The captain's guns have been quiet.
EXPORT DEF RULE_SPENT RB ; It is open after a charge.

; The steps of a pattern. Those from STEP_MORTAR on are attacks, and start with a warning.
RSRESET
DEF STEP_REPEAT RB
DEF STEP_ROAM RB
DEF STEP_HOLD RB
DEF STEP_REST RB
DEF STEP_MORTAR RB ; on the captain's ship and along its track
DEF STEP_BLAZE RB ; the same, and it goes on burning
DEF STEP_FAN RB
DEF STEP_RING RB
DEF STEP_BEAM RB ; a line toward the captain
DEF STEP_CAGE RB ; all round the captain
EXPORT DEF STEP_CHARGE RB

EXPORT DEF GUARDIAN_CRAKE EQU ISLE_COUNT + 1
DEF MOST_PHASES EQU 3
EXPORT DEF GUARDIAN_NAME_LENGTH EQU 9

RSRESET
DEF PHASE_HULL RB ; at its start, and the most that it mends to
DEF PHASE_RULE RB
DEF PHASE_PATTERN RW
DEF PHASE_SIZE RB 0

RSRESET
DEF GUARDIAN_POWER RB
DEF GUARDIAN_RIG RB
DEF GUARDIAN_RANGE RB ; that it keeps
DEF GUARDIAN_TELL RB ; the frames of its warnings
DEF GUARDIAN_PALETTE RB
DEF GUARDIAN_NAME RB GUARDIAN_NAME_LENGTH + 1
DEF GUARDIAN_PHASES RB MOST_PHASES * PHASE_SIZE
DEF GUARDIAN_SIZE RB 0

RSRESET
DEF POSE_IDLE RB
DEF POSE_TELL RB
DEF POSE_OPEN RB

; out: a = the field \1 of the guardian, hl = its address
MACRO guardian_field
    load_hl wGuardianEntry
    ld a, \1
    rst Lookup
ENDM

; Its name on the bar, its power, rig and range, the frames of its warnings, and its CGB palette.
MACRO guardian
    ASSERT (@ - Guardians) % GUARDIAN_SIZE == 0 && \5 >= 30, "a warning lasts half a second or more"
    db \2, \3, \4, \5, \6
    strings GUARDIAN_NAME_LENGTH, \1
ENDM

; Its hull at the start, its rule and its pattern.
MACRO phase
    db \1, RULE_\2
    dw \3
ENDM

MACRO two_phases
    phase \1, \2, \3
    phase \1 / 2, \2, \4
    ds PHASE_SIZE, 0
ENDM

; Steps, each with its frames, which for an attack follow the warning.
MACRO pattern
    REPT _NARG / 2
        db STEP_\1, \2
        SHIFT
        SHIFT
    ENDR
    db STEP_REPEAT
ENDM

Guardians:
    guardian "Gull", 5, 20, 48, 48, 1
    two_phases 28, LANDED, .gull, .gullEnraged
    guardian "Serpent", 5, 14, 48, 72, 1
    two_phases 40, INTERRUPT, .serpent, .serpentEnraged
    guardian "Barge", 6, 8, 48, 44, 0
    two_phases 52, ASTERN, .barge, .bargeEnraged
    guardian "Magpie", 7, 22, 48, 40, 2
    two_phases 84, CHAIN, .magpie, .magpieEnraged
    guardian "Eel", 7, 11, 44, 40, 3
    two_phases 96, CLOSE, .eel, .eelEnraged
    guardian "Crab", 8, 12, 44, 44, 2
    two_phases 96, STILL, .crab, .crabEnraged
    guardian "Fire ship", 9, 13, 48, 40, 2
    two_phases 144, WINDWARD, .fireShip, .fireShipEnraged
    guardian "Wrecker", 9, 11, 36, 40, 1
    two_phases 144, FAR, .wrecker, .wreckerEnraged
    guardian "Dead king", 10, 15, 44, 36, 3
    two_phases 88, SILENCE, .king, .kingEnraged
    guardian "Crake", 10, 15, 48, 36, 2
    phase 252, ASTERN, .crake
    phase 168, CHAIN, .crakeUnderFullSail
    phase 84, SPENT, .crakeAtBay
    ASSERT @ - Guardians == GUARDIAN_CRAKE * GUARDIAN_SIZE

.gull
    pattern ROAM, 80, CHARGE, 40, REST, 170
.gullEnraged
    pattern ROAM, 50, FAN, 40, CHARGE, 40, REST, 140
.serpent
    pattern ROAM, 110, RING, 50
.serpentEnraged
    pattern ROAM, 70, RING, 44, ROAM, 40, CAGE, 20
.barge
    pattern ROAM, 70, MORTAR, 20, HOLD, 170
.bargeEnraged
    pattern ROAM, 40, MORTAR, 20, BEAM, 20, HOLD, 150
.magpie
    pattern ROAM, 90, FAN, 44
.magpieEnraged
    pattern ROAM, 60, FAN, 44, CHARGE, 36, ROAM, 30, MORTAR, 16
.eel
    pattern ROAM, 80, RING, 44, HOLD, 70
.eelEnraged
    pattern ROAM, 50, BEAM, 16, RING, 44, HOLD, 50, CHARGE, 36
.crab
    pattern ROAM, 60, CAGE, 20, HOLD, 90, MORTAR, 16
.crabEnraged
    pattern ROAM, 40, CAGE, 20, HOLD, 60, BEAM, 16, HOLD, 50, MORTAR, 16
.fireShip
    pattern ROAM, 80, BLAZE, 110
.fireShipEnraged
    pattern ROAM, 50, BLAZE, 90, CHARGE, 40, HOLD, 40, FAN, 44
.wrecker
    pattern ROAM, 60, BEAM, 20, HOLD, 80
.wreckerEnraged
    pattern ROAM, 40, BEAM, 14, BEAM, 14, HOLD, 60, RING, 44
.king
    pattern ROAM, 60, CAGE, 20, ROAM, 40, MORTAR, 16
.kingEnraged
    pattern ROAM, 40, CAGE, 14, MORTAR, 14, ROAM, 30, RING, 44
.crake
    pattern ROAM, 50, FAN, 44, MORTAR, 16, HOLD, 140
.crakeUnderFullSail
    pattern ROAM, 50, BLAZE, 70, FAN, 44, ROAM, 40, BEAM, 16
.crakeAtBay
    pattern ROAM, 30, CAGE, 14, MORTAR, 14, RING, 44, CHARGE, 40, REST, 150

; By rule: what the bar says of a shot that is wasted.
Guardians_Rebuffs:
    strings MESSAGE_LENGTH, "It flies too high!", "Its bell is down!", "Only aft is soft!", "Too much sail on!"
    strings MESSAGE_LENGTH, "Too far: it slips!", "Your wake scares!", "You are downwind!", "Too near: dazzled!"
    strings MESSAGE_LENGTH, "Noise feeds him!", "Let her charge!"

Guardians_Rages:
    strings MESSAGE_LENGTH, "It is enraged!", "She sets all sail!", "Crake is at bay!"
