; Pages of text and their menus. A page is composed in RAM, and its rows go to the screen in turn.

DEF PAGE_SIZE EQU SCREEN_COLUMNS * SCREEN_ROWS
DEF PICTURE_ROWS EQU 7
DEF PICTURE_SEA_ROWS EQU 1
DEF MENU_COLUMN EQU 1

RSRESET
DEF BORDER_TOP RB
DEF BORDER_BOTTOM RB
DEF BORDER_LEFT RB
DEF BORDER_RIGHT RB
DEF BORDER_CORNER RB

; Only the sea draws cells, and it shows no page.
SECTION UNION "Cell or page", WRAMX, BANK[1]
wPage:: ds PAGE_SIZE
    ds UPLOAD_BYTES - SCREEN_COLUMNS ; what the last row's upload reads past it

SECTION "Page state", WRAM0
wPageOrigin: dw ; where its first row goes in VRAM
wPageFirstRow: db ; Those above it never change.
wPageNextRow:: db
wMenuCursor:: db

SECTION "Page routines", ROM0

; in: hl = where the page's first row would go in VRAM, a = the first that is shown
; clobbers: a
Page_Place::
    ld [wPageFirstRow], a
    ld [wPageNextRow], a
    store_hl wPageOrigin
    ret

; Starts a page with a rope border, in a busy spell.
; clobbers: a, bc, de, hl
Page_LoadFramed::
    call Text_LoadPage
    ; fallthrough

; clobbers: a, bc, de, hl
Page_DrawFrame::
    ld hl, wPage
    ld d, SCREEN_ROWS - 2
    ; fallthrough

; in: hl = the start of a row, d = the rows inside the box
; clobbers: a, bc, de, hl
Page_DrawBox::
    ld e, TILE_PAGE_BORDER + BORDER_TOP
    call .edge
.row
    ld a, TILE_PAGE_BORDER + BORDER_LEFT
    ld [hli], a
    ld a, TEXT | ' '
    REPT SCREEN_COLUMNS - 2
        ld [hli], a
    ENDR
    ld a, TILE_PAGE_BORDER + BORDER_RIGHT
    ld [hli], a
    dec d
    jr nz, .row
    ld e, TILE_PAGE_BORDER + BORDER_BOTTOM
.edge
    ld a, TILE_PAGE_BORDER + BORDER_CORNER
    ld [hli], a
    ld a, e
    ld bc, SCREEN_COLUMNS - 2
    call Memory_Fill
    ld a, TILE_PAGE_BORDER + BORDER_CORNER
    ld [hli], a
    ret

; Starts a page with a picture at its top, in a busy spell.
; in: hl = the picture, a = its bank
; clobbers: a, bc, de, hl
Page_LoadPictured::
    push af
    ld de, wPage
    ld bc, 1
    call Memory_FarCopy
    ld a, [wPage]
    ld b, a
    pop af
    push bc
    push af
    ld de, wPage
    ld bc, PICTURE_ROWS * SCREEN_COLUMNS
    call Memory_FarCopy
    pop de
    pop af
    push de
    swap a
    ld b, a
    and $F0
    ld c, a
    xor b
    ld b, a
    ld de, vLowTiles
    pop af
    call Video_Load
    call Text_LoadPage

    ld hl, vMap
    ld bc, (PICTURE_ROWS - PICTURE_SEA_ROWS) * MAP_WIDTH
    ld a, 1
    call Video_FillAttributes
    ld bc, PICTURE_SEA_ROWS * MAP_WIDTH
    ld a, 2
    call Video_FillAttributes
    ld a, PICTURE_ROWS
    ld [wPageFirstRow], a
    ; fallthrough

; clobbers: a, b, hl
Page_ClearBelowPicture::
    ld hl, wPage + PICTURE_ROWS * SCREEN_COLUMNS
    ld b, SCREEN_ROWS - PICTURE_ROWS
    jr Page_Clear.rows

; clobbers: a, b, hl
Page_Clear::
    ld hl, wPage
    ld b, SCREEN_ROWS
.rows
    ld a, TEXT | ' '
    REPT SCREEN_COLUMNS
        ld [hli], a
    ENDR
    dec b
    jr nz, .rows
    ret

; Gives the picture warm colours, in a busy spell.
; clobbers: a, bc, d, hl
Page_LightLamps::
    ld hl, vMap
    ld bc, PICTURE_ROWS * MAP_WIDTH
    ld a, PALETTE_LAMPLIGHT
    jp Video_FillAttributes

; Shows the page.
; in: b = the mode
; clobbers: a, bc, de, hl
Page_Enter::
    push bc
    call Page_UploadAll
    pop bc
    ld c, 0
    ld hl, Palettes_Parchment
    jp Video_Enter

; In a busy spell.
; clobbers: a, bc, de, hl
Page_UploadAll::
    allow SCREEN_ROWS / UPLOADS_PER_FRAME + 2
    xor a
    ld [wPageNextRow], a
.row
    call Uploads_MakeRoom
    call Page_UploadRow
    jr nz, .row
    ret

; out: z after the last row
Page_UploadRow::
    ld a, [wPageNextRow]
    ld e, a
    ld a, MAP_WIDTH
    call Math_Multiply
    ld b, h
    ld c, l
    load_hl wPageOrigin
    add hl, bc
    push hl
    ld a, SCREEN_COLUMNS
    call Math_Multiply
    ld de, wPage
    add hl, de
    pop de
    call Uploads_AddRow
    ld hl, wPageNextRow
    inc [hl]
    ld a, [hl]
    cp SCREEN_ROWS
    ret nz
    ld a, [wPageFirstRow]
    ld [hl], a
    ret

; Frame_Wait, for a page.
; clobbers: a, bc, de, hl
Page_Wait::
    REPT UPLOADS_PER_FRAME
        call Page_UploadRow
    ENDR
    jp Frame_Wait

; Shows the page until a button is pressed, and leaves it.
; in: b = the mode
; clobbers: a, bc, de, hl
Page_Present::
    call Page_Enter
    ld b, 60 ; so that a finger still on a button does not turn the page
.pause
    push bc
    call Page_Wait
    pop bc
    dec b
    jr nz, .pause
    call Page_AwaitButton
    jp Video_Leave

; Waits for A, B or Start.
; clobbers: a, bc, de, hl
Page_AwaitButton::
    call Page_Wait
    ldh a, [hPressed]
    and PAD_A | PAD_B | PAD_START
    jr z, Page_AwaitButton
    ld hl, Sound_Tick
    jp Sound_Play

; Lets the player move wMenuCursor over a menu, until another button is pressed.
; in: b = the first item's row, c = how many there are, d = the rows from one to the next
; out: a = PAD_A, PAD_B, PAD_LEFT or PAD_RIGHT. Start counts as A.
; clobbers: bc, de, hl
Menu_Ask::
    push bc
    push de
    ld a, [wMenuCursor]
    ld e, d
    call Math_Multiply
    ld a, l
    add b
    push af
    ld e, SCREEN_COLUMNS
    call Math_Multiply
    ld de, wPage + MENU_COLUMN
    add hl, de
    ld [hl], TILE_PAGE_RIGHT
    pop af
    push hl
    ld hl, wPageNextRow ; The cursor's row goes first, so that it answers at once.
    dec a
    ld [hl], a
.frame
    call Page_Wait
    ldh a, [hRepeated]
    and PAD_UP | PAD_DOWN | PAD_LEFT | PAD_RIGHT
    ld b, a
    ldh a, [hPressed]
    and PAD_A | PAD_B | PAD_START
    or b
    jr z, .frame

    pop hl
    ld [hl], TEXT | ' '
    pop de
    pop bc
    ld e, a
    ld hl, .answers
.answer
    ld a, [hli]
    and e
    ld a, [hli]
    jr z, .answer
    cp PAD_UP
    ret c

    ASSERT PAD_DOWN == $80
    add a
    ld a, [wMenuCursor]
    jr c, .down
    add c
    sub 2
.down
    inc a
    cp c
    jr c, .move
    sub c
.move
    ld [wMenuCursor], a
    push bc
    play Sound_Tick
    pop bc
    jr Menu_Ask

; When several buttons come at once, the first of these wins.
.answers
    db PAD_B, PAD_B, PAD_A | PAD_START, PAD_A, PAD_UP, PAD_UP, PAD_DOWN, PAD_DOWN
    db PAD_LEFT, PAD_LEFT, PAD_RIGHT, PAD_RIGHT

; A menu from its first item, which only A and B leave.
; in: as Menu_Ask
; out: carry for B, and otherwise a = the item
; clobbers: bc, de, hl
Menu_ChooseAfresh::
    xor a
    ld [wMenuCursor], a
    ; fallthrough

; The same, from the item that the cursor was left on.
Menu_Choose::
    push bc
    push de
    call Menu_Ask
    pop de
    pop bc
    cp PAD_B + 1
    jr nc, Menu_Choose
    push af
    play Sound_Tick
    pop af
    cp PAD_B
    ccf
    ld a, [wMenuCursor]
    ret
