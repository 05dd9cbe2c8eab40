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

; a = the mean of a and the operand.
MACRO average
    add \1
    rra
ENDM

; A CGB palette, from four colours written as $RRGGBB.
MACRO palette
    REPT 4
        dw ((\1) >> 19) | ((((\1) >> 11) & 31) << 5) | ((((\1) >> 3) & 31) << 10)
        SHIFT
    ENDR
ENDM

; Loads the sheet \1 into VRAM at \2. The LCD must be off.
MACRO load_tiles
    ld a, BANK(\1)
    ld hl, \1
    ld de, \2
    ld bc, \1.end - \1
    call Memory_FarCopy
ENDM

; A line of text for Text_Print, centred on row \1 of the screen.
MACRO centred
    ASSERT CHARLEN(\2) <= SCREEN_COLUMNS - 2, "the text does not fit the page"
    dw vMap + (\1) * MAP_WIDTH + (SCREEN_COLUMNS - CHARLEN(\2)) / 2
    db \2, 0
ENDM
