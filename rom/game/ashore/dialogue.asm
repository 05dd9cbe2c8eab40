; The bar under a room, and the box that rises in its place: texts and menus.

DEF FIRST_LINE_ROW EQU BOX_ROW + 1
DEF LETTERS_PER_FRAME EQU 2
DEF HURRIED_LETTERS_PER_FRAME EQU 32
DEF ARROW_AT EQU PAGE_SIZE - 2
DEF ARROW_BLINK EQU 1 << 4

RSRESET
DEF MENU_FLAGS RB
DEF MENU_TOP RB 4
DEF MENU_BODY RW
DEF MENU_DEFAULT RB
DEF MENU_HEADER_SIZE RB 0

Dialogue_DrawBar:
    call Dialogue_DrawBox
    ld hl, wPage + FIRST_LINE_ROW * SCREEN_COLUMNS + SCREEN_COLUMNS - 2
    ld a, [wGold]
    ld e, a
    ld a, [wGold + 1]
    ld d, a
    call Text_Number
    ld [hl], '¤'
    ld a, [wLanding]
    ld hl, wPage + FIRST_LINE_ROW * SCREEN_COLUMNS + 1
    jp Quest_PrintName

Dialogue_DrawBox:
    ld hl, wPage + BOX_ROW * SCREEN_COLUMNS
    ld d, SCREEN_ROWS - BOX_ROW - 2
    call Page_DrawBox
    ld a, FIRST_LINE_ROW
    ; fallthrough

; in: a = a row of the page
; clobbers: a, de, hl
Dialogue_StartLine:
    ld [wPenRow], a
    ld e, SCREEN_COLUMNS
    call Math_Multiply
    ld de, wPage + 1
    add hl, de
    store_hl wPen
    ret

Stage_OpenBox:
    call Dialogue_DrawBox
    ld a, BOX_RISE
    jr Dialogue_Slide

Stage_CloseBox:
    call Dialogue_DrawBar
    xor a
    ; fallthrough

; in: a = how far the box is to rise
Dialogue_Slide:
    ld hl, wPageNextRow
    ld [hl], BOX_ROW
    ld [wBoxTarget], a
.frame
    call Stage_Frame
    ld hl, wBoxRise
    ld a, [hli]
    sub [hl]
    jr nz, .frame
    ld [wQueuedButtons], a
    ret

; Waits for A or B.
Stage_AwaitButton:
    ld a, 1
    ld [wIsAwaitingButton], a
.frame
    ld a, [wStageTicks]
    and ARROW_BLINK
    ld a, TILE_PAGE_DOWN
    jr z, .arrow
    ld a, TILE_PAGE_BORDER + BORDER_BOTTOM
.arrow
    ld [wPage + ARROW_AT], a
    call Stage_Frame
    ldh a, [hPressed]
    and PAD_A | PAD_B
    jr z, .frame
    ld a, TILE_PAGE_BORDER + BORDER_BOTTOM
    ld [wPage + ARROW_AT], a
    xor a
    ld [wIsAwaitingButton], a
    ld hl, Sound_Tick
    jp Sound_Play

; Writes a text into the box, letter by letter. A or B hurries it.
; in: hl = the text, b = its bank
Stage_Write:
    call .page
.command
    call .read
    cp TEXT_BUFFER
    jr z, .buffer
    ASSERT TEXT_RUN == 0
    and a
    ret nz
.letter
    call .read
    cp FIRST_GLYPH
    jr c, .mark
    call Dialogue_Tile
    call .put
    jr .letter

.mark
    cp TEXT_END
    jr z, .command
    cp MARK_NEXT
    jr z, .nextLine
    cp MARK_PAGE
    ret nz
    push bc
    push hl
    call Stage_AwaitButton
    pop hl
    pop bc
    call .page
    jr .letter
.nextLine
    push hl
    ld a, [wPenRow]
    inc a
    call Dialogue_StartLine
    pop hl
    jr .letter

.buffer
    call .read
    push hl
    call Script_FindBuffer
.buffered
    ld a, [hli]
    and a
    jr z, .inserted
    call .put
    jr .buffered
.inserted
    pop hl
    jr .command

.read
    ld a, b
    jp Memory_FarRead

; c counts the letters down to the next frame.
.page
    push bc
    push hl
    call Dialogue_DrawBox
    pop hl
    pop bc
    xor a
    ld [wIsHurried], a
    ld c, LETTERS_PER_FRAME
    ret

.put
    push hl
    ld e, a
    load_hl wPen
    ld [hl], e
    inc hl
    store_hl wPen
    dec c
    call z, .frame
    pop hl
    ret

.frame
    push bc
    call Stage_Frame
    pop bc
    ld hl, wIsHurried
    ldh a, [hPressed]
    and PAD_A | PAD_B
    or [hl]
    ld [hl], a
    ld c, LETTERS_PER_FRAME
    ret z
    ld c, HURRIED_LETTERS_PER_FRAME
    ret

; in: a = a glyph
; out: a = its tile
Dialogue_Tile:
    push hl
    ld hl, .tiles - FIRST_GLYPH
    rst Lookup
    or TEXT
    pop hl
    ret

.tiles
    glyph_tiles

; Shows a menu over the lower lines of the box.
; in: hl = its wMenuChoices strings, b = their bank, c = the first one's row
; out: wMenuAnswer
Stage_Ask:
    push bc
    ld a, [wMenuChoices]
.item
    push af
    push hl
    ld a, c
    inc c
    call Dialogue_StartLine
    ld d, h
    ld e, l
    ld a, TEXT | ' '
    REPT SCREEN_COLUMNS - 2
        ld [hli], a
    ENDR
    pop hl
.letter
    inc de
    ld a, b
    call Memory_FarRead
    cp FIRST_GLYPH
    jr c, .next
    call Dialogue_Tile
    ld [de], a
    jr .letter
.next
    pop af
    dec a
    jr nz, .item

    pop bc
    ld b, c
    ld a, [wMenuChoices]
    ld c, a
    ld [wIsAwaitingChoice], a
    ld d, 1
    call Menu_ChooseAfresh
    inc a
    jr nc, .answer
    xor a
.answer
    ld [wMenuAnswer], a
    xor a
    ld [wIsAwaitingChoice], a
    ret
