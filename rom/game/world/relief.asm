; Refines a cell's four corners into a lattice of 9 by 9 heights, by midpoint displacement.
;
; An edge depends only on its own two corners and its own hash, so both cells that share it agree on it.

DEF LATTICE_LAST EQU LATTICE_SIDE - 1
DEF LATTICE_CENTRE EQU LATTICE_SIZE / 2
; An edge between two wet corners stays this far down.
DEF WET_EDGE_CEILING EQU SEA_LEVEL - 18
; Below this the noise is halved, or it would leave slivers of shallows all over the open sea.
DEF CALM_DEPTH EQU 48
DEF REEF_HEIGHT EQU 150
DEF TOWN_HILL_HEIGHT EQU 150
DEF TOWN_HEIGHT EQU SEA_LEVEL + 12
DEF HARBOUR_HEIGHT EQU SEA_LEVEL - 16

; A step of a refinement: point \1 becomes the mean of the points at distances \2 and \3 each way, plus noise
; that suits a spacing of \4.
MACRO midpoint
    db 32 * (\4) - 1
    db (\1) - (\2), (\1) + (\2), (\1) - (\3), (\1) + (\3), \1
ENDM

; in: hCellX, hCellY, and what World_Describe left
; out: wLattice
; clobbers: a, bc, de, hl
Relief_Build:
    ld hl, .edges
    REPT 4
        call Relief_BuildEdge
    ENDR

    ldh a, [hCellX]
    ld b, a
    ldh a, [hCellY]
    ld c, a
    ld e, SALT_INTERIOR
    ld a, $FF
    call Relief_SetKey
    ld hl, Relief_Centre
    call Relief_Refine
    call Relief_RaiseCentre
    ld hl, Relief_Interior
    call Relief_Refine

    ld a, [wCellKind]
    cp CELL_SEA
    jr z, .sinkAll
    cp CELL_REEF
    jr z, .sinkAll
    ld hl, .edges
    REPT 4
        call Relief_ClearEdge
    ENDR
    ld a, [wCellKind]
    cp CELL_PORT
    jr z, Relief_ShapeHarbour
    cp CELL_ISLE
    jr z, Relief_ShapeHarbour
    ret

.sinkAll
    ld l, 0
    ldpair bc, LATTICE_SIZE, 1
    jp Relief_Sink

; Each edge: its two corners, the offset to the cell whose hash it takes, the salt, its first point, the step along
; it, and the first point of the line just inside it.
.edges
    db 0, 1, 0, 0, SALT_TOP_EDGE, 0, 1, LATTICE_SIDE
    db 2, 3, 0, 1, SALT_TOP_EDGE, LATTICE_LAST * LATTICE_SIDE, 1, (LATTICE_LAST - 1) * LATTICE_SIDE
    db 0, 2, 0, 0, SALT_LEFT_EDGE, 0, LATTICE_SIDE, 1
    db 1, 3, 1, 0, SALT_LEFT_EDGE, LATTICE_LAST, LATTICE_SIDE, LATTICE_LAST - 1

; Levels a place for a town in the middle of the cell, and digs a harbour from it to the side that it faces.
Relief_ShapeHarbour:
    ld h, HIGH(wLattice)
    FOR ROW, -1, 2
        ld l, LATTICE_CENTRE + ROW * LATTICE_SIDE - 1
        ld a, TOWN_HEIGHT
        ld [hli], a
        ld [hli], a
        ld [hl], a
    ENDR
    ld a, [wCellFacing]
    add a
    ld hl, .mouths
    rst Lookup
    inc hl
    ld c, [hl]
    ld h, HIGH(wLattice)
    REPT 3
        ld l, a
        ld [hl], HARBOUR_HEIGHT
        add c
    ENDR
    ret

; By facing: the first of three points, and the step.
.mouths
    db LATTICE_CENTRE - 2 * LATTICE_SIDE - 1, 1
    db LATTICE_CENTRE + 2 - LATTICE_SIDE, LATTICE_SIDE
    db LATTICE_CENTRE + 2 * LATTICE_SIDE - 1, 1
    db LATTICE_CENTRE - 2 - LATTICE_SIDE, LATTICE_SIDE

; Islets, reefs and towns grow from a raised centre.
Relief_RaiseCentre:
    ld hl, wLattice + LATTICE_CENTRE
    ld a, [wCellKind]
    cp CELL_SEA
    ret z
    cp CELL_ISLAND
    ret z
    ld [hl], REEF_HEIGHT
    cp CELL_REEF
    ret z
    ld [hl], TOWN_HILL_HEIGHT
    cp CELL_ISLET
    ret nz
    ldh a, [hKeyFirst]
    scf
    rra
    ld [hl], a
    ret

; in: hl = an entry of the edges
; out: hl past its corners; their heights in wEdge; carry if both are wet
; clobbers: a, de
Relief_ReadCorners:
    ld de, wEdge
    call .corner
    ld de, wEdge + LATTICE_LAST
    call .corner
    ret nc
    ld a, [wEdge]
    cp SEA_LEVEL
    ret

.corner
    ld a, [hli]
    push hl
    ld hl, wCellCorners
    rst Lookup
    pop hl
    ld [de], a
    cp SEA_LEVEL
    ret

; in: hl = an entry of the edges
; out: hl = the next
Relief_BuildEdge:
    call Relief_ReadCorners
    ld d, $FF
    jr nc, .key
    ld d, WET_EDGE_CEILING
.key
    ldh a, [hCellX]
    add [hl]
    ld b, a
    inc hl
    ldh a, [hCellY]
    add [hl]
    ld c, a
    inc hl
    ld a, [hli]
    ld e, a
    push hl
    ld a, d
    call Relief_SetKey
    ld hl, Relief_Edge
    call Relief_Refine
    ldpair de, wEdge, wEdge + 1
    call Relief_ClearCorner
    ldpair de, wEdge + LATTICE_LAST, wEdge + LATTICE_LAST - 1
    call Relief_ClearCorner
    pop hl

    ld a, [hli]
    ld e, a
    ld d, HIGH(wLattice)
    ld a, [hli]
    ld c, a
    inc hl
    push hl
    ld hl, wEdge
    REPT LATTICE_SIDE
        ld a, [hli]
        ld [de], a
        ld a, e
        add c
        ld e, a
    ENDR
    pop hl
    ret

; The point beside a wet corner is wet too. It ends the strip of any wet edge that meets this one there.
; in: d = the corner, e = the point
Relief_ClearCorner:
    ld h, HIGH(wLattice)
    ld l, d
    ld a, [hl]
    cp SEA_LEVEL
    ret nc
    ld l, e
    ld b, 1
    jr Relief_Sink

; Keeps a strip two tiles wide under water inside a wet edge, which is what lets a ship follow it.
; in: hl = an entry of the edges
; out: hl = the next
Relief_ClearEdge:
    call Relief_ReadCorners
    REPT 4
        inc hl
    ENDR
    ld a, [hli]
    ld c, a
    ld a, [hli]
    ret nc
    push hl
    ld l, a
    ld b, LATTICE_SIDE
    call Relief_Sink
    pop hl
    ret

; in: l = the first point, b = how many, c = the step
; clobbers: a, b, hl
Relief_Sink:
    ld h, HIGH(wLattice)
.point
    ld a, [hl]
    cp SEA_LEVEL - 4
    jr c, .next
    ld [hl], SEA_LEVEL - 4
.next
    ld a, l
    add c
    ld l, a
    dec b
    jr nz, .point
    ret

; in: b, c = a cell, e = salt, a = the highest that a point may get
; clobbers: a, de, hl
Relief_SetKey:
    ldh [hCeiling], a
    call World_Key
    ld a, d
    ldh [hKeyFirst], a
    ld a, e
    ldh [hKeySecond], a
    ret

; a = the mean height of the next two points in the list at hl. Clobbers b and e.
MACRO average_listed_pair
    ld e, [hl]
    inc hl
    ld a, [de]
    ld b, a
    ld e, [hl]
    inc hl
    ld a, [de]
    average b
ENDM

; in: hl = a list of midpoints
; clobbers: a, bc, de, hl
Relief_Refine:
    ld d, HIGH(wLattice)
.point
    ld a, [hli]
    and a
    ret z
    push af
    average_listed_pair
    ld c, a
    average_listed_pair
    average c
    ld e, [hl]
    inc hl
    pop bc ; b = the noise's range
    ld c, a
    and a
    jr z, .store ; The abyss stays flat, so it meets the cells that skip all this.
    cp CALM_DEPTH
    jr nc, .displace
    srl b

.displace
    push hl
    ld h, HIGH(wShuffle)
    ldh a, [hKeyFirst]
    add e
    ld l, a
    ldh a, [hKeySecond]
    xor [hl]
    ld l, a
    ld a, [hl]
    pop hl
    and b
    srl b
    sub b
    jr c, .lower
    add c
    jr nc, .limit
    ld a, $FF
.limit
    ld c, a
    ldh a, [hCeiling]
    cp c
    jr c, .store
    ld a, c
.store
    ld [de], a
    jr .point
.lower
    add c
    jr c, .limit
    xor a
    jr .store

Relief_Edge:
    FOR LEVEL, 3
        DEF SPACING = 4 >> LEVEL
        FOR POINT, 1 << LEVEL
            midpoint LOW(wEdge) + (2 * POINT + 1) * SPACING, SPACING, SPACING, SPACING
        ENDR
    ENDR
    db 0

Relief_Centre:
    midpoint LATTICE_CENTRE, 4, 4 * LATTICE_SIDE, 4
    db 0

; Diamond and square steps, at spacings of 2 and 1.
Relief_Interior:
    FOR LEVEL, 1, 3
        DEF SPACING = 4 >> LEVEL
        FOR IS_DIAMOND, 2
            FOR ROW, 1, LATTICE_LAST / SPACING
                FOR COLUMN, 1, LATTICE_LAST / SPACING
                    DEF POINT = (ROW * LATTICE_SIDE + COLUMN) * SPACING
                    IF ROW % 2 + COLUMN % 2 == 2 - IS_DIAMOND
                        IF IS_DIAMOND
                            midpoint POINT, SPACING, SPACING * LATTICE_SIDE, SPACING
                        ELSE
                            midpoint POINT, SPACING * (LATTICE_SIDE + 1), SPACING * (LATTICE_SIDE - 1), SPACING
                        ENDC
                    ENDC
                ENDR
            ENDR
        ENDR
    ENDR
    db 0
