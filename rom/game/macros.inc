; Macros for the whole game.

; Calls a routine in any bank. Only bc and de get in and out.
MACRO farcall
    ldh a, [hRomBank]
    push af
    ld a, BANK(\1)
    ld hl, \1
    call FarCall
ENDM

; Goes to a mode in any bank, for good.
MACRO farjump
    ld a, BANK(\1)
    ld hl, \1
    jp FarJump
ENDM

; Loads a register pair with two bytes.
MACRO ldpair
    ld \1, (LOW(\2) << 8) | LOW(\3)
ENDM

; Loads hl from memory. Clobbers a.
MACRO load_hl
    ld hl, \1
    ld a, [hli]
    ld h, [hl]
    ld l, a
ENDM

; Stores hl in memory. Clobbers a.
MACRO store_hl
    ld a, l
    ld [\1], a
    ld a, h
    ld [\1 + 1], a
ENDM

; hl = entry a of the table of words at \1. Clobbers a.
MACRO load_entry
    add a
    ld hl, \1
    rst Lookup
    inc hl
    ld h, [hl]
    ld l, a
ENDM

; a = the mean of a and the operand.
MACRO average
    add \1
    rra
ENDM

; A CGB colour, written as $RRGGBB.
MACRO color
    dw ((\1) >> 19) | ((((\1) >> 11) & 31) << 5) | ((((\1) >> 3) & 31) << 10)
ENDM

MACRO palette
    REPT 4
        color \1
        SHIFT
    ENDR
ENDM

; a = a - 1, but not below 0.
MACRO count_down
    sub 1
    adc 0
ENDM

MACRO negate
    cpl
    inc a
ENDM

; Gives the busy spell \1 more frames: what the work that follows takes on a DMG, at the most.
MACRO allow
    ld a, \1
    call Frame_Allow
ENDM

; Loads the sheet \1 into VRAM at \2, in a busy spell.
MACRO load_tiles
    ld hl, \1
    ld de, \2
    ld bc, \1.end - \1
    ld a, BANK(\1)
    call Video_Load
ENDM

; Waits until VRAM is free for at least 16 M-cycles. Clobbers a.
MACRO await_vram
.wait\@
    ldh a, [rSTAT]
    and STAT_BUSY
    jr nz, .wait\@
ENDM

; The same where an interrupt may come: it leaves them off, for a `reti` to turn on again.
MACRO claim_vram
.wait\@
    ei
    nop
    di
    ldh a, [rSTAT]
    and STAT_BUSY
    jr nz, .wait\@
ENDM

; A line for Text_Print at column \1 and row \2 of the page. A placeholder is as long as the most that it stands for.
MACRO at
    ASSERT (\1) + STRLEN(\3) < SCREEN_COLUMNS && (\2) < SCREEN_ROWS, "the text does not fit the page"
    dw wPage + (\2) * SCREEN_COLUMNS + (\1)
    db \3, 0
ENDM

MACRO centred
    at (SCREEN_COLUMNS - STRLEN(\2)) / 2, \1, \2
ENDM

; Lines at column \1, from row \2 down.
MACRO lines
    DEF LINE_COLUMN = \1
    DEF LINE_ROW = \2
    REPT _NARG - 2
        at LINE_COLUMN, LINE_ROW, \3
        DEF LINE_ROW += 1
        SHIFT
    ENDR
ENDM

; Strings of at most \1 characters, each padded to that and a zero.
MACRO strings
    DEF STRING_LENGTH = \1
    REPT _NARG - 1
        ASSERT STRLEN(\2) <= STRING_LENGTH, "the text is too long"
        db \2
        ds STRING_LENGTH + 1 - STRLEN(\2), 0
        SHIFT
    ENDR
ENDM

MACRO end_text
    dw 0
ENDM

; Prints the list of lines at \1.
MACRO print_text
    ld de, \1
    call Text_Print
ENDM

; Prints a so that it ends at column \1 and row \2 of the page.
MACRO print_byte
    ld hl, wPage + (\2) * SCREEN_COLUMNS + (\1)
    call Text_Byte
ENDM

; Tells the host of the event \1, with a as its detail.
MACRO announce
    ld c, \1
    call Mailbox_Post
ENDM

; a = the next number of the voyage's stream \1, which has the salt \2. Clobbers hl.
MACRO roll
    ld hl, \1
    ld a, \2
    call World_Random
ENDM

; out: a = 0 and z only if all four corners of the described cell lie at the bottom of the sea
; clobbers: hl
MACRO any_height
    ld hl, wCellCorners
    ld a, [hli]
    REPT 3
        or [hl]
        inc hl
    ENDR
ENDM
