; The tiles of nine cells around the ship. The worker fills in each cell long before it comes into view.

; How many tiles from the ship's own the screen and the rules can reach.
DEF SIGHT_COLUMNS EQU (SIGHT_X + SIGHT_MARGIN + 7) / 8
DEF SIGHT_ROWS EQU (SIGHT_Y + SIGHT_MARGIN + 7) / 8
; How many tiles out of sight the cells astern must be before they are given up. A slow ship can turn back sooner.
DEF LEAN_MARGIN EQU 2
DEF SLOW_LEAN_MARGIN EQU 4
DEF LEAN_SPEED EQU 40
; What the nine cells can take, from nothing.
DEF CACHE_FILL_FRAMES EQU 29

Cache_Forget:
    allow CACHE_FILL_FRAMES
    xor a
    ld [wAwaitedCells + 2], a
    ld hl, wCacheSlots
    ld bc, CACHE_CELLS * CACHE_CELLS * SLOT_SIZE
    xor a
    jp Memory_Fill

; a = a modulo 3. Clobbers hl.
MACRO slot_of
    ld l, a
    ld h, HIGH(Cache_Slots)
    ld a, [hl]
ENDM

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
    slot_of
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
    slot_of
    ld d, a
    ld a, c
    slot_of
    ld e, a
    add a
    add e
    add d
    ASSERT SLOT_SIZE == 7 && CACHE_CELLS == 3
    ld l, a
    add a
    add a
    add a
    sub l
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

; \2 = the cell to generate around, on axis \1. \3 = a cell's tiles, \4 = those in sight.
; It is never a cell of the edge, because cells 255 and 0 share a slot.
MACRO lean_axis
    tile_in_cell \1
    ld l, a
    ld a, [wShipCell\1]
    ld \2, a
    ld a, [wShipVelocity\1]
    add a
    jr z, .leaned\@
    jr c, .back\@
    cp 2 * LEAN_SPEED
    sbc a
    and SLOW_LEAN_MARGIN - LEAN_MARGIN
    add \4 + LEAN_MARGIN - 1
    cp l
    jr nc, .leaned\@
    ld a, \2
    cp 254
    adc 0
    ld \2, a
    jr .leaned\@
.back\@
    add 2 * LEAN_SPEED - 1
    sbc a
    and SLOW_LEAN_MARGIN - LEAN_MARGIN
    add l
    cp \3 - \4 - LEAN_MARGIN
    jr nc, .leaned\@
    ld a, \2
    cp 2
    adc -1
    ld \2, a
.leaned\@
ENDM

; Once the cells astern are well out of sight, their slots go to those two cells ahead. That gives the worker half as
; long again, which it needs in a fight.
Cache_Lean:
    lean_axis X, b, CELL_COLUMNS, SIGHT_COLUMNS
    lean_axis Y, c, CELL_ROWS, SIGHT_ROWS
    ld hl, wCacheMiddle
    ld [hl], b
    inc hl
    ld [hl], c
    ret

; Waits for any cell in sight that the worker has not finished. No speed that a ship can reach makes it wait, but
; if one did, the voyage would lose a frame and stay the same.
Cache_Await:
    cells_in_sight X, b, d, CELL_COLUMNS, SIGHT_COLUMNS
    cells_in_sight Y, c, e, CELL_ROWS, SIGHT_ROWS
    ld hl, wAwaitedCells
    ld a, [hli]
    xor b
    jr nz, .look
    ld a, [hli]
    xor c
    jr nz, .look
    ld a, [hli]
    xor d
    jr nz, .look
    ld a, [hl]
    xor e
    ret z
.look
    ld hl, wAwaitedCells
    ld a, b
    ld [hli], a
    ld a, c
    ld [hli], a
    ld a, d
    ld [hli], a
    ld [hl], e
.again
    push bc
    push de
    call Cache_FindMissing
    jr z, .whole
    ld a, [wIsBusy]
    and a
    call z, Frame_CountLag
    call Frame_Wait
    pop de
    pop bc
    jr .again
.whole
    pop de
    pop bc
    ret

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
    ld hl, wCacheMiddle
    ld b, [hl]
    inc hl
    ld c, [hl]
    push bc
    call Cache_FillOne
    pop bc
    jr nz, Cache_Worker
.rest
    ld hl, wCacheMiddle
    call Places_Matches
    jr nz, Cache_Worker
    halt
    jr .rest

; Generates one missing cell.
; in: b, c = the middle of the nine
; out: z if none was missing
Cache_FillOne:
    ; Those beside the ship's own cell come first.
    push bc
    ld a, [wShipCellX]
    ld d, b
    cp b
    jr c, .west
    ld b, a
    ld a, d
.west
    ld d, a
    ld a, [wShipCellY]
    ld e, c
    cp c
    jr c, .north
    ld c, a
    ld a, e
.north
    ld e, a
    call .findAround
    jr z, .farther
    add sp, 2
    jr .generate
.farther
    pop bc
    ld d, b
    ld e, c
    call .findAround
    ret z

.generate
    push hl
    xor a
    ld [hli], a
    ld [hl], b
    inc hl
    ld [hl], c
    push de
    farcall World_Draw
    farcall World_Dress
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

    pop de
    any_height
    ld b, a
    ld hl, SLOT_LANDMARK
    add hl, de
    ld a, [wCellLandmark]
    ld [hld], a
    ld a, b
    ld [hld], a
    ld a, [wCellFacing]
    ld [hld], a
    ld a, [wCellKind]
    ld [hl], a
    ld a, 1
    ld [de], a
    and a
    ret

.findAround
    dec b
    dec c
    inc d
    inc e
    jp Cache_FindMissing
