; Text and numbers, as tiles.

DEF POSITION_LENGTH EQU 9
DEF NUMBER_LENGTH EQU 5
EXPORT DEF NAME_LENGTH EQU 12

; Placeholders, which Text_Print fills in. Whoever sets the number knows which of the two lengths it needs.
EXPORT DEF CODE_NUMBER EQU 1
EXPORT DEF CODE_WORD EQU 2
EXPORT DEF CODE_NAME EQU 3
CHARMAP "<#>", CODE_NUMBER
CHARMAP "<###>", CODE_NUMBER
CHARMAP "<BEARING.>", CODE_WORD
CHARMAP "<COMPASS POINT.>", CODE_WORD
CHARMAP "<FULL NAME.>", CODE_NAME
ASSERT STRLEN("<FULL NAME.>") == NAME_LENGTH

SECTION "Text state", WRAM0
wTextNumber:: dw
wTextWord:: dw ; the address of a string
wTextName:: ds NAME_LENGTH + 1
wDigits: ds NUMBER_LENGTH + 1

SECTION "Text", ROM0

; Loads the font, and the tiles that go with it on a page, in a busy spell.
; clobbers: a, bc, de, hl
Text_LoadPage::
    load_tiles PageTiles, vHighTiles
    load_tiles FontTiles, vFont
    ret

; Prints a list of lines: each a destination and a string. A zero word ends the list.
; in: de = the list
; out: de = past its end
; clobbers: a, bc, hl
Text_Print::
    ld a, [de]
    inc de
    ld l, a
    ld a, [de]
    inc de
    ld h, a
    or l
    ret z
    call Text_String
    jr Text_Print

; in: de = text that ends in a zero, hl = its place
; out: de, hl = past the ends
; clobbers: a, bc
Text_String::
    ld a, [de]
    inc de
    cp ' '
    jr c, .code
    or TEXT
    ld [hli], a
    jr Text_String
.code
    and a
    ret z
    push de
    push hl
    ld hl, wTextName
    cp CODE_NAME
    jr z, .insert
    push af
    load_hl wTextWord
    pop af
    cp CODE_WORD
    jr z, .insert
    load_hl wTextNumber
    call Text_Digits
.insert
    ld d, h
    ld e, l
    pop hl
    call Text_String
    pop de
    jr Text_String

; Copies a string and its zero.
; in: hl = the string, de = its place
; out: de = the zero
; clobbers: a, hl
Text_Append::
    ld a, [hli]
    ld [de], a
    and a
    ret z
    inc de
    jr Text_Append

; in: de = a number for the placeholders
; clobbers: a
Text_SetNumber::
    ld a, e
    ld [wTextNumber], a
    ld a, d
    ld [wTextNumber + 1], a
    ret

; in: hl = a number
; out: hl = its digits as a string, b = how many
; clobbers: a, c, de
Text_Digits:
    ld de, wDigits
    FOR PLACE, NUMBER_LENGTH - 1
        DEF POWER = -1
        REPT NUMBER_LENGTH - 1 - PLACE
            DEF POWER = POWER * 10
        ENDR
        ld bc, POWER
        call .digit
    ENDR
    ld a, l
    add '0'
    ld [de], a
    ld hl, wDigits
    ld b, NUMBER_LENGTH
.skipZero
    ld a, [hl]
    cp '0'
    ret nz
    inc hl
    dec b
    jr nz, .skipZero
    dec hl
    inc b
    ret

.digit
    ld a, '0' - 1
.count
    inc a
    add hl, bc
    jr c, .count
    ld [de], a
    inc de
    ld a, l
    sub c
    ld l, a
    ld a, h
    sbc b
    ld h, a
    ret

; As Text_Number, for the number in a.
Text_Byte::
    ld d, 0
    ld e, a
    ; fallthrough

; in: de = a number, hl = the place of its last digit
; out: hl = the place before its first
; clobbers: a, b, de
Text_Number::
    push bc
    push hl
    ld h, d
    ld l, e
    call Text_Digits
    pop hl
    ld de, wDigits + NUMBER_LENGTH - 1
.digit
    ld a, [de]
    dec de
    or TEXT
    ld [hld], a
    dec b
    jr nz, .digit
    pop bc
    ret

; Writes how far a cell is from home, as "12N 5E", in at most POSITION_LENGTH places.
; in: b, c = the cell, hl = the last place
; clobbers: a, b, de, hl
Text_Position::
    ld a, b
    sub HOME_X
    ldpair de, TEXT | 'W', TEXT | 'E'
    call .distance
    dec hl
    ld a, HOME_Y
    sub c
    ldpair de, TEXT | 'S', TEXT | 'N'
.distance
    ld [hl], e
    jr nc, .print
    ld [hl], d
    negate
.print
    dec hl
    jr Text_Byte
