; Text and numbers, as tiles.

DEF TEXT_ROWS EQU 4
DEF POSITION_LENGTH EQU 9

SECTION "Text rows", WRAM0
; Rows that a screen composes here and then uploads.
wTextRows:: ds TEXT_ROWS * MAP_WIDTH

SECTION "Text", ROM0

; Loads the font, and the tiles that go with it on a page. The LCD must be off.
; clobbers: a, bc, de, hl
Text_LoadPage::
    load_tiles PageTiles, vHighTiles
    load_tiles FontTiles, vFont
    ret

; clobbers: a, bc, hl
Text_ClearRows::
    ld hl, wTextRows
    ld bc, TEXT_ROWS * MAP_WIDTH
    ld a, TEXT | ' '
    jp Memory_Fill

; Prints a list of lines: each a destination, text and a zero. A zero word ends the list.
; in: de = the list
; clobbers: a, de, hl
Text_Print::
    ld a, [de]
    inc de
    ld l, a
    ld a, [de]
    inc de
    ld h, a
    or l
    ret z
.character
    ld a, [de]
    inc de
    and a
    jr z, Text_Print
    or TEXT
    ld [hli], a
    jr .character

; in: de = a number, hl = the place of its last digit
; out: hl = the place before its first
; clobbers: a, b, de
Text_Number::
    xor a
    ld b, 16
.divide ; by ten
    sla e
    rl d
    rla
    cp 10
    jr c, .next
    sub 10
    inc e
.next
    dec b
    jr nz, .divide
    add TEXT | '0'
    ld [hld], a
    ld a, d
    or e
    jr nz, Text_Number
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
    cpl
    inc a
.print
    dec hl
    ld d, 0
    ld e, a
    jr Text_Number
