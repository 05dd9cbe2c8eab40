; Keeps the ship in the middle of the screen, and streams the tiles that come into view.

DEF VIEW_COLUMNS EQU SCREEN_COLUMNS + 1
DEF VIEW_ROWS EQU SCREEN_ROWS - HUD_ROWS + 1

; Scrolls axis \1. \2 = its new first tile.
MACRO aim_camera
    load_hl wShip\1
    ld a, -SHIP_SCREEN_\1
    call Math_AddSigned
    ld a, l
    ldh [hScroll\1], a
    call Math_Eighth
    ld \2, a
ENDM

; out: d, e = the first column and row in view; b, c = how far they moved
Scroll_Aim:
    aim_camera X, d
    aim_camera Y, e
    ld hl, wCameraTileX
    ld a, d
    sub [hl]
    ld b, a
    ld [hl], d
    inc hl
    ld a, e
    sub [hl]
    ld c, a
    ld [hl], e
    ret

; In a busy spell.
Scroll_DrawAll:
    allow 3
    call Scroll_Aim
    ld b, VIEW_ROWS
.row
    push bc
    push de
    call Scroll_MakeRow
    call Scroll_LoadStrip
    ldh a, [hIsColor]
    and a
    jr z, .next
    ldh [rVBK], a
    call Scroll_MakeAttributes
    call Scroll_LoadStrip
    xor a
    ldh [rVBK], a
.next
    pop de
    pop bc
    inc e
    dec b
    jr nz, .row
    ret

; in: hl = a strip, de = its row in the map
; clobbers: a, bc
Scroll_LoadStrip:
    push de
    push hl
    ld bc, MAP_WIDTH
    ld a, BANK(@)
    call Video_Load
    pop hl
    pop de
    ret

Scroll_Follow:
    ASSERT TOP_SPEED / 32 < 8, "only one row and one column are streamed in a frame"
    call Scroll_Aim
    push bc
    push de
    ld a, d
    add VIEW_COLUMNS - 1
    inc b
    jr z, .column
    ld d, a
    dec b
    jr z, .rows
.column
    call Scroll_QueueColumn
.rows
    pop de
    pop bc
    inc c
    jr z, Scroll_QueueRow
    dec c
    ret z
    ld a, e
    add VIEW_ROWS - 1
    ld e, a
    ; fallthrough

Scroll_QueueRow:
    call Scroll_MakeRow
    ld c, UPLOAD_ACROSS
    jr Scroll_Queue

; A strip is a whole row or column of the map, so that VBlank need not wrap. What is out of view is left stale.
; in: d, e = its first tile in view
; out: hl = the strip, de = its place in the map
Scroll_MakeRow:
    push de
    call Cache_Locate
    ld a, d
    ld de, wRowStrip
    ld b, VIEW_COLUMNS
.tile
    call Scroll_CopyTile
    inc l
    ld a, l
    and CACHE_STRIDE - 1
    cp CACHE_COLUMNS
    jr nz, .next
    xor l
    ld l, a
.next
    ld a, e
    inc a
    dec b
    jr nz, .tile
    pop de
    ld d, 0
    call Video_Locate
    ld d, h
    ld e, l
    ld hl, wRowStrip
    ret

; in: d, e = its first tile in view
Scroll_QueueColumn:
    push de
    call Cache_Locate
    ld a, e
    ld de, wColumnStrip
    ld b, VIEW_ROWS
.tile
    call Scroll_CopyTile
    ld a, CACHE_STRIDE
    rst Lookup
    ld a, l
    sub LOW(CACHE_ROWS * CACHE_STRIDE)
    ld c, a
    ld a, h
    sbc HIGH(wCacheTiles + CACHE_ROWS * CACHE_STRIDE)
    jr c, .next
    ld l, c
    ld h, HIGH(wCacheTiles)
.next
    ld a, e
    inc a
    dec b
    jr nz, .tile
    pop de
    ld e, 0
    call Video_Locate
    ld d, h
    ld e, l
    ld hl, wColumnStrip
    ld c, UPLOAD_DOWN
    ; fallthrough

; in: hl = a strip, de = its place in the map, c = its direction
Scroll_Queue:
    ld b, BANK(@)
    call Uploads_Add
    ldh a, [hIsColor]
    and a
    ret z
    call Scroll_MakeAttributes
    ASSERT UPLOAD_ATTRIBUTES == 1
    inc c
    jp Uploads_Add

; in: hl = a strip
; out: hl = its attributes
; clobbers: a
Scroll_MakeAttributes:
    push bc
    push de
    ld d, h
    ld e, l
    ld bc, MAP_WIDTH
    add hl, bc
    push hl
    ld b, HIGH(TileTraits)
    REPT MAP_WIDTH
        ld a, [de]
        inc e
        ld c, a
        ld a, [bc]
        and PALETTE_BITS
        ld [hli], a
    ENDR
    pop hl
    pop de
    pop bc
    ret

; in: hl = a tile in the cache, de = anywhere in a strip, a = the place in it, which wraps
; out: de = that place
Scroll_CopyTile:
    xor e
    and MAP_WIDTH - 1
    xor e
    ld e, a
    ld a, [hl]
    ld [de], a
    ret
