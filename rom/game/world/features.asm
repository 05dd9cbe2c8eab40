; What stands on the terrain: mountains, rocks, towns, perils, the world's edge, and a scatter of waves and palms.
;
; Nothing solid goes within two tiles of a wet edge.

DEF ROCK_CHANCE EQU 64
DEF TOWN_PLANS EQU 4
DEF CLEAR_MARGIN EQU 2

RSRESET
DEF FALLS_NORTH RB
DEF FALLS_EAST RB
DEF FALLS_SOUTH RB
DEF FALLS_WEST RB

; A block of tiles at column \1 and row \2, \3 wide and \4 high. They count up from \5 in steps of \6.
MACRO stamp
    db \3, \4
    dw wCellTiles + (\2) * CELL_COLUMNS + (\1)
    db \5, \6
ENDM

; The buildings of a town's four quarters, which leave streets to a pier on any side.
MACRO town
    stamp 7, 6, 2, 2, \1, 1
    stamp 10, 6, 2, 2, \2, 1
    stamp 7, 9, 2, 2, \3, 1
    stamp 10, 9, 2, 2, \4, 1
    db 0
ENDM

; clobbers: a, bc, de, hl
Features_Add:
    ldh a, [hCellX]
    ld b, a
    ldh a, [hCellY]
    ld c, a
    ld e, SALT_SCATTER
    call Relief_SetKey
    ld a, [wCellKind]
    load_entry .byKind
    ld de, Features_Scatter
    push de
    jp hl

.byKind
    dw .none, Features_Mountains, Features_Mountains, Features_Rocks, .port, .isle, .lair, .maelstrom, Features_Edge
    ASSERT @ - .byKind == 2 * (CELL_EDGE + 1)

.port
    ldh a, [hKeyFirst]
    and TOWN_PLANS - 1
    ld e, .townEnd - .towns
    call Math_Multiply
    ld de, .towns
    add hl, de
    jr .harbour
.isle
    ld hl, .shrine
.harbour
    push hl
    call Features_Mountains
    ld a, [wCellFacing]
    ld e, .pierEnd - .piers
    call Math_Multiply
    ld de, .piers
    add hl, de
    call Features_Stamp
    pop hl
    jp Features_Stamp
.lair
    ld hl, .bones
    jp Features_Stamp
.maelstrom
    ld hl, .whirl
    jp Features_Stamp
.none
    ret

.towns
    town TILE_STORE, TILE_TOWER, TILE_COTTAGE, TILE_COTTAGE
.townEnd
    town TILE_COTTAGE, TILE_COTTAGE, TILE_TOWER, TILE_STORE
    town TILE_TOWER, TILE_COTTAGE, TILE_STORE, TILE_COTTAGE
    town TILE_COTTAGE, TILE_STORE, TILE_COTTAGE, TILE_STORE
.shrine
    stamp 8, 7, 4, 3, TILE_SHRINE, 1
    db 0
.bones
    stamp 9, 8, 3, 2, TILE_LAIR, 1
    db 0
.whirl
    stamp 8, 7, 4, 4, TILE_MAELSTROM, 1
    db 0
.piers
    stamp 9, 3, 1, 3, TILE_PIER, 0
    db 0
.pierEnd
    stamp 12, 8, 3, 1, TILE_PIER + 1, 0
    db 0
    stamp 9, 11, 1, 3, TILE_PIER, 0
    db 0
    stamp 4, 8, 3, 1, TILE_PIER + 1, 0
    db 0

; in: hl = a list of stamps
; clobbers: a, bc, de, hl
Features_Stamp:
    ld a, [hli]
    and a
    ret z
    ld b, a
    ld a, [hli]
    ld c, a
    ld a, [hli]
    ld e, a
    ld a, [hli]
    ld d, a
    ld a, [hli]
.row
    push bc
    push de
.tile
    ld [de], a
    inc de
    add [hl]
    dec b
    jr nz, .tile
    pop de
    push hl
    ld hl, CELL_COLUMNS
    add hl, de
    ld d, h
    ld e, l
    pop hl
    pop bc
    dec c
    jr nz, .row
    inc hl
    jr Features_Stamp

; The void, with falls on the side that faces the sea.
Features_Edge:
    ld a, TILE_VOID
    call Tiles_Fill
    ldh a, [hCellX]
    inc a
    ld b, a
    ldh a, [hCellY]
    inc a
    cp 2
    jr nc, .westOrEast
    ld c, a
    ld a, b
    cp 2
    ret c ; a corner of the world
    ld hl, .north
    dec c
    jr z, Features_Stamp
    ld hl, .south
    jr Features_Stamp
.westOrEast
    ld hl, .west
    dec b
    jr z, Features_Stamp
    ld hl, .east
    jr Features_Stamp

.north
    stamp 0, CELL_ROWS - 1, CELL_COLUMNS, 1, TILE_FALLS + FALLS_NORTH, 0
    db 0
.south
    stamp 0, 0, CELL_COLUMNS, 1, TILE_FALLS + FALLS_SOUTH, 0
    db 0
.west
    stamp CELL_COLUMNS - 1, 0, 1, CELL_ROWS, TILE_FALLS + FALLS_WEST, 0
    db 0
.east
    stamp 0, 0, 1, CELL_ROWS, TILE_FALLS + FALLS_EAST, 0
    db 0

MACRO line_offsets
    DEF OFFSET = 0
    REPT _NARG
        db OFFSET
        DEF OFFSET += \1
        SHIFT
    ENDR
ENDM

; Puts a mountain of 2 by 2 tiles below and right of each high point of the lattice that has jungle there.
Features_Mountains:
    ld de, wLattice
    ld c, 0
.row
    ld b, 0
.point
    ld a, [de]
    cp HILL_LEVEL
    call nc, .raise
    inc e
    inc b
    ld a, b
    cp LATTICE_LAST
    jr nz, .point
    inc e
    inc c
    ld a, c
    cp LATTICE_LAST
    jr nz, .row
    ret

.raise
    push bc
    push de
    cp PEAK_LEVEL
    ld a, TILE_HILL
    jr c, .place
    ld a, TILE_PEAK
.place
    push af
    ld a, c
    ld hl, .rows
    rst Lookup
    ld e, CELL_COLUMNS
    call Math_Multiply
    push hl
    ld a, b
    ld hl, .columns
    rst Lookup
    pop hl
    srl c
    adc 0 ; Every other row is staggered.
    ld de, wCellTiles
    add hl, de
    rst Lookup
    pop bc
    ld d, h
    ld e, l
    ld a, CELL_COLUMNS
    rst Lookup
    ld c, TILE_JUNGLE
    cp c
    jr nz, .done
    inc hl
    ld a, [hld]
    cp c
    jr nz, .done
    ld a, [de]
    cp c
    jr nz, .done
    inc de
    ld a, [de]
    cp c
    jr nz, .done
    ld a, b
    inc a
    ld [de], a
    inc a
    ld [hli], a
    inc a
    ld [hl], a
    dec de
    ld a, b
    ld [de], a
.done
    pop de
    pop bc
    ret

.columns
    lattice_columns line_offsets
.rows
    lattice_rows line_offsets

; in: e = a counter
; out: a = the next random byte of this cell, e advanced
; clobbers: bc
MACRO next_random
    ld b, HIGH(wShuffle)
    ldh a, [hKeyFirst]
    add e
    inc e
    ld c, a
    ld a, [bc]
    ld c, a
    ldh a, [hKeySecond]
    xor c
    ld c, a
    ld a, [bc]
ENDM

Features_Rocks:
    ld hl, wCellTiles + CLEAR_MARGIN * CELL_COLUMNS + CLEAR_MARGIN
    ld e, 0
    ld a, CELL_ROWS - 2 * CLEAR_MARGIN
.row
    push af
    ld d, CELL_COLUMNS - 2 * CLEAR_MARGIN
.tile
    ld a, [hl]
    cp TILE_SHALLOW
    jr nz, .next
    next_random
    cp ROCK_CHANCE
    jr nc, .next
    and 1
    add TILE_ROCK
    ld [hl], a
.next
    inc hl
    dec d
    jr nz, .tile
    ld bc, 2 * CLEAR_MARGIN
    add hl, bc
    pop af
    dec a
    jr nz, .row
    ret

; Hops through the cell, and swaps the plain tiles that it lands on for their variants.
Features_Scatter:
    ld hl, wCellTiles - 1
    ldpair de, CELL_COLUMNS * CELL_ROWS / 2, 128 ; d = half the tiles left
.hop
    next_random
    ld b, a
    and 3
    inc a
    ld c, a
    ld a, d
    sub c
    ret c
    ld d, a
    ld a, b
    ld b, 0
    add hl, bc
    add hl, bc
    add a
    jr nc, .vary
    dec hl
    call .swap
    inc hl
    jr .hop
.vary
    call .swap
    jr .hop

; in: a = the variant, in its top two bits
.swap
    rlca
    rlca
    and 3
    ld c, [hl]
    add c
    push hl
    ld l, c
    ld h, HIGH(TileTraits)
    ASSERT VARIED == 1 << 3
    bit 3, [hl]
    pop hl
    ret z
    ld [hl], a
    ret
