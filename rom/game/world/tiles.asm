; Turns the lattice into tiles. Heights are spread to each tile's four vertices and sorted into deep, shallow,
; sand and jungle, and marching squares picks the tile.

; Lattice lines are 2 or 3 tiles apart.
MACRO lattice_columns
    \1 2, 3, 2, 3, 2, 3, 2, 3
ENDM
MACRO lattice_rows
    \1 2, 2, 2, 3, 2, 2, 2, 3
ENDM

; a = about a third of the way from \1 to \2.
MACRO third
    ld a, \1
    average \2
    average \2
    average \1
ENDM

; in: b, c = the cell
; out: wCellTiles, and all that World_Describe leaves
; clobbers: a, bc, de, hl
World_Draw::
    ld a, b
    ldh [hCellX], a
    ld a, c
    ldh [hCellY], a
    call World_Describe
    any_height
    jr nz, .relief
    ld a, [wCellKind]
    cp CELL_ISLET
    jr z, .relief
    cp CELL_REEF
    jr z, .relief
.abyss
    ld a, TILE_DEEP
    call Tiles_Fill
    jp Features_Add

.relief
    call Relief_Build
    ld hl, wLattice
    ld b, LATTICE_SIZE
.point
    ld a, [hli]
    cp SHALLOW_LEVEL
    jr nc, .march
    dec b
    jr nz, .point
    jr .abyss
.march
    call Tiles_March
    jp Features_Add

; in: a = a tile
; clobbers: b, hl
Tiles_Fill:
    ld hl, wCellTiles
    ld b, CELL_ROWS
.row
    REPT CELL_COLUMNS
        ld [hli], a
    ENDR
    dec b
    jr nz, .row
    ret

MACRO march_bands
    REPT _NARG
        call Tiles_NextLatticeRow
        IF \1 == 2
            call Tiles_MarchHalfway
        ELSE
            call Tiles_MarchThirds
        ENDC
        ld e, LOW(wLowerHeights)
        call Tiles_MarchRow
        SHIFT
    ENDR
ENDM

; Throughout, bc is the next tile to write and hKeyFirst the next point of the lattice.
Tiles_March:
    xor a
    ldh [hKeyFirst], a
    ld bc, wCellTiles
    call Tiles_NextLatticeRow
    ld e, LOW(wLowerHeights)
    call Tiles_SortRow
    lattice_rows march_bands
    ret

; Blends the upper heights (b) and the lower (c): halfway, or a third of the way from \1 to \2.
MACRO blend_rows
    push bc
    ld hl, wUpperHeights
    ld de, wBlendedHeights
.vertex\@
    ld b, [hl]
    ld a, l
    add VERTICES_ACROSS
    ld l, a
    ld c, [hl]
    sub VERTICES_ACROSS - 1
    ld l, a
    IF _NARG == 0
        ld a, b
        average c
    ELSE
        third \1, \2
    ENDC
    ld [de], a
    inc e
    ld a, l
    cp LOW(wLowerHeights)
    jr nz, .vertex\@
    pop bc
    ld e, LOW(wBlendedHeights)
ENDM

Tiles_MarchThirds:
    blend_rows b, c
    call Tiles_MarchRow
    blend_rows c, b
    jr Tiles_MarchRow

Tiles_MarchHalfway:
    blend_rows
    ; fallthrough

; Writes the row of tiles between the last row of vertices and this one.
; in: e = the low address of its heights
Tiles_MarchRow:
    call Tiles_SortRow
    ld de, wVertexCodes
    ld h, HIGH(Tiles_ByVertices)
    ld a, [de]
    REPT CELL_COLUMNS
        swap a
        ld l, a
        inc e
        ld a, [de]
        or l
        ld l, a
        ld a, [hl]
        ld [bc], a
        inc bc
        ld a, [de]
    ENDR
    ret

; Shifts each vertex's level into its column's code, which then holds the last two.
; in: e = the low address of the heights
Tiles_SortRow:
    push bc
    ld d, HIGH(wLattice)
    ld hl, wVertexCodes
    ld b, HIGH(Tiles_Levels)
    REPT VERTICES_ACROSS
        ld a, [de]
        inc e
        ld c, a
        ld a, [bc]
        ld c, a
        ld a, [hl]
        and 3
        add a
        add a
        or c
        ld [hli], a
    ENDR
    pop bc
    ret

MACRO spread_points
    REPT _NARG
        ld b, c
        inc e
        ld a, [de]
        ld c, a
        IF \1 == 2
            average b
        ELSE
            third b, c
            ld [hli], a
            third c, b
        ENDC
        ld [hli], a
        ld a, c
        ld [hli], a
        SHIFT
    ENDR
ENDM

; The lower heights become the upper ones, and the next row of the lattice is spread into the lower.
Tiles_NextLatticeRow:
    push bc
    ld hl, wLowerHeights
    ld de, wUpperHeights
    REPT VERTICES_ACROSS
        ld a, [hli]
        ld [de], a
        inc e
    ENDR
    ld l, e
    ldh a, [hKeyFirst]
    ld e, a
    add LATTICE_SIDE
    ldh [hKeyFirst], a
    ld a, [de]
    ld [hli], a
    ld c, a
    lattice_columns spread_points
    pop bc
    ret
