; Wraps a text to the page at its spaces, once its placeholders have been filled in.

EXPORT DEF FLOW_COLUMNS EQU SCREEN_COLUMNS - 2
EXPORT DEF FLOW_ROWS EQU REMARK_ROW - MENU_ROW

; A text for Flow_Tell. Even with the widest placeholders and the worst breaks, it fits above the remark.
MACRO paragraph
    ASSERT STRLEN(\1) <= FLOW_LENGTH, "the paragraph is too long"
    db \1, 0
ENDM

; Shows a paragraph at the end of a busy spell, until a button is pressed.
; in: de = the paragraph
Flow_Tell:
    ld hl, wFlow
    call Text_String
    ld [hl], 0
    allow 2
    ld de, .nothing
    call Port_Draw
    ld de, wFlow
    ld hl, wPage + MENU_ROW * SCREEN_COLUMNS + 1
.line
    call .measure
    push hl
.letter
    ld a, [de]
    inc de
    ld [hli], a
    dec c
    jr nz, .letter
    pop hl
    ld a, SCREEN_COLUMNS
    rst Lookup
    ld a, [de]
    inc de
    and a
    jr nz, .line
    jp Port_Tell.drawn
.nothing
    end_text

; out: c = the letters from de to the last space or end that fits a line
.measure
    push de
    ld b, 0
.scan
    ld a, [de]
    inc de
    and a
    jr z, .end
    cp TEXT | ' '
    jr nz, .next
    ld c, b
.next
    inc b
    ld a, b
    cp FLOW_COLUMNS + 1
    jr nz, .scan
    pop de
    ret
.end
    ld c, b
    pop de
    ret
