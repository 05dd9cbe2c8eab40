; The tiles of the nine cells around the ship. The worker fills in each cell long before it comes into view.

; How many tiles from the ship's own the screen can reach, with one to spare.
DEF SIGHT_COLUMNS EQU SHIP_SCREEN_X / 8 + 1
DEF SIGHT_ROWS EQU SHIP_SCREEN_Y / 8 + 1

Cache_Forget:
    ld hl, wCacheSlots
    ld bc, CACHE_CELLS * CACHE_CELLS * SLOT_SIZE
    xor a
    jp Memory_Fill

; out: a = a modulo 3
; clobbers: l
Cache_Modulo:
    ld l, a
    swap a
    and $0F ; 16 is 1 modulo 3
    push af
    ld a, l
    and $0F
    ld l, a
    pop af
    add l
.reduce
    sub CACHE_CELLS
    jr nc, .reduce
    add CACHE_CELLS
    ret

; \1 = the axis, \2 = a cell's tiles along it.
MACRO centre_axis
    ld a, [wShipCell\1]
    ld e, \2
    call Math_Multiply
    ld a, l
    ld [wCellTile\1], a
    sub \2
    ld b, a
    ld a, [wShipCell\1]
    dec a
    call Cache_Modulo
    call Math_Multiply
    ld a, l
    sub b
    ld [wCacheBias\1], a
ENDM

; Moves the cache to the ship's cell.
Cache_Centre:
    centre_axis X, CELL_COLUMNS
    centre_axis Y, CELL_ROWS
    ret

; out: a = the ship's tile within its cell on axis \1, which is out of range just after it has left
MACRO tile_in_cell
    load_hl wShip\1
    call Math_Eighth
    ld hl, wCellTile\1
    sub [hl]
ENDM

; Keeps wShipCellX and wShipCellY true.
; out: nz if either changed
Cache_Follow:
    ld b, 0
    tile_in_cell X
    ld hl, wShipCellX
    cp CELL_COLUMNS
    call nc, .cross
    tile_in_cell Y
    ld hl, wShipCellY
    cp CELL_ROWS
    call nc, .cross
    inc b
    dec b
    ret

.cross
    inc b
    add a
    sbc a
    or 1
    add [hl]
    ld [hl], a
    ret

; in: d, e = a tile's column and row
; out: hl = its place in the cache
; clobbers: a
Cache_Locate:
    ld a, [wCacheBiasY]
    add e
    cp CACHE_ROWS
    jr c, .row
    sub CACHE_ROWS
.row
    ASSERT CACHE_STRIDE == 64
    rrca
    rrca
    ld l, a
    and $3F
    add HIGH(wCacheTiles)
    ld h, a
    ld a, l
    and $C0
    ld l, a
    ld a, [wCacheBiasX]
    add d
    cp CACHE_COLUMNS
    jr c, .column
    sub CACHE_COLUMNS
.column
    or l
    ld l, a
    ret

; in: b, c = a cell
; out: z if it is in the cache, hl = its slot, d, e = the slot's column and row
; clobbers: a
Cache_FindSlot:
    ld a, b
    call Cache_Modulo
    ld d, a
    ld a, c
    call Cache_Modulo
    ld e, a
    add a
    add e
    add d
    ASSERT SLOT_SIZE == 3 && CACHE_CELLS == 3
    ld l, a
    add a
    add l
    ld hl, wCacheSlots
    rst Lookup
    dec a
    ret nz
    inc hl
    ld a, [hli]
    cp b
    ld a, [hld]
    dec hl
    ret nz
    cp c
    ret

; \2 = the first cell in sight on axis \1, \3 = the last. \4 = a cell's tiles, \5 = those in sight.
MACRO cells_in_sight
    tile_in_cell \1
    ld l, a
    cp \5
    ld a, [wShipCell\1]
    ld h, a
    sbc 0
    ld \2, a
    ld a, \4 - \5 - 1
    cp l
    ld a, h
    adc 0
    ld \3, a
ENDM

; Waits for any cell in sight that the worker has not finished. No speed that a ship can reach makes it wait, but
; if one did, the voyage would lose a frame and stay the same.
Cache_Await:
    cells_in_sight X, b, d, CELL_COLUMNS, SIGHT_COLUMNS
    cells_in_sight Y, c, e, CELL_ROWS, SIGHT_ROWS
    call Cache_FindMissing
    ret z
    ld hl, wLagFrames
    call Math_Increment
    call Frame_Wait
    jr Cache_Await

; in: b, c = the first cell of a block, d, e = its last
; out: nz if one is missing, and then all that Cache_FindSlot gives for it, with b, c = the cell
Cache_FindMissing:
    ld a, b
.cell
    push af
    push de
    call Cache_FindSlot
    jr nz, .missing
    pop de
    ld a, b
    inc b
    cp d
    jr nz, .next
    pop af
    ld b, a
    ld a, c
    inc c
    cp e
    jr nz, Cache_FindMissing
    ret
.next
    pop af
    jr .cell
.missing
    add sp, 4
    or 1
    ret

Cache_Worker:
    call Cache_FillOne
    jr nz, Cache_Worker
    halt
    jr Cache_Worker

; Generates one missing cell.
; out: z if none was missing
Cache_FillOne:
    ld hl, wShipCellX
    ld b, [hl]
    inc hl
    ld c, [hl]
    ld d, b
    ld e, c
    dec b
    dec c
    inc d
    inc e
    call Cache_FindMissing
    ret z

    push hl
    xor a
    ld [hli], a
    ld [hl], b
    inc hl
    ld [hl], c
    push de
    farcall World_Draw
    pop bc
    ld a, c
    ld e, CELL_ROWS * CACHE_STRIDE / 8
    call Math_Multiply
    REPT 3
        add hl, hl
    ENDR
    ld de, CELL_COLUMNS
    inc b
.column
    add hl, de
    dec b
    jr nz, .column
    ld de, wCacheTiles - CELL_COLUMNS
    add hl, de

    ld de, wCellTiles
    ld a, CELL_ROWS
    ld bc, CACHE_STRIDE - CELL_COLUMNS
.row
    push af
    REPT CELL_COLUMNS
        ld a, [de]
        inc de
        ld [hli], a
    ENDR
    add hl, bc
    pop af
    dec a
    jr nz, .row
    pop hl
    inc [hl]
    ret
