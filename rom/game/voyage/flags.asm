; Event flags. Saves hold them by number, so a new one goes at the end of its part.

RSRESET
; These last for one visit to a room.
DEF FLAG_FOR_NOW RB 8
EXPORT DEF FLAG_DUELS_WON RB 16 ; plus the duel
EXPORT DEF FLAG_FRAGMENTS RB 16 ; plus the isle, less one
DEF FLAG_WATCHWORD RB ; It lasts for one landing.
DEF FLAG_HOME_GIFT RB

; A room's flags, with \1 before each name.
MACRO room_flags
    DEF \1_GATE RB
    DEF \1_KEY RB
    DEF \1_CHEST RB
    DEF \1_CACHE RB
    DEF \1_FOE RB 4
ENDM

; Those of an isle: its landing's, and its two rooms'.
MACRO isle_flags
    REPT _NARG
        DEF \1_GIFT RB
        DEF \1_CACHE RB
        room_flags \1_1
        room_flags \1_2
        SHIFT
    ENDR
ENDM

    isle_flags GULL, BELL, QUARRY, THIEF, SLIP, EBB, CINDER, BEACON, GHOST
    room_flags CELLAR
DEF LASTING_FLAGS RB 0

; The rest are cleared for each new treasure map. A dungeon has one room at each depth, so those of a depth share them.
DEF FIRST_DUNGEON_FLAG EQU 224
EXPORT DEF FLAG_COUNT EQU 256
ASSERT LASTING_FLAGS <= FIRST_DUNGEON_FLAG && DUEL_COUNT <= 16
RSRESET
DEF EARLIER_FLAGS RB FIRST_DUNGEON_FLAG
    room_flags ISLET
    room_flags UPPER
    room_flags LOWER
    room_flags VAULT
DEF ALL_FLAGS RB 0
ASSERT ALL_FLAGS <= FLAG_COUNT

SECTION "Flags", ROM0

; in: a = a number
; out: a = the mask of its bit in a byte
; clobbers: hl
Flags_Mask::
    and 7
    ld hl, .masks
    rst Lookup
    ret

.masks
    db 1, 2, 4, 8, 16, 32, 64, 128

; in: hl = a flag
; out: hl = its byte, a = its mask, which is 0 if there is no such flag
Flags_Locate:
    ASSERT FLAG_COUNT == 256
    ld a, h
    and a
    jr nz, .none
    push hl
    ld a, l
    call Flags_Mask
    pop hl
    push af
    call Math_Eighth
    ld hl, wEventFlags
    rst Lookup
    pop af
    ret
.none
    ld hl, wEventFlags
    xor a
    ret

; Each of these takes a flag in hl, and clobbers a and hl.

; out: nz if it is set
Flags_Test::
    call Flags_Locate
    and [hl]
    ret

Flags_Set::
    call Flags_Locate
    or [hl]
    ld [hl], a
    ret

Flags_Clear::
    call Flags_Locate
    cpl
    and [hl]
    ld [hl], a
    ret
