; What kind of place a cell is. It takes only a few corners, so the chart and the host can ask about many cells.

; Chances are in 256ths. A bank is a sea cell with a corner at least this high.
DEF BANK_HEIGHT EQU 44
DEF BANK_ISLET_CHANCE EQU 26
DEF BANK_REEF_CHANCE EQU 89
DEF OPEN_ISLET_CHANCE EQU 3
DEF OPEN_REEF_CHANCE EQU 5
DEF DEEP_PERIL_CHANCE EQU 4
DEF LAIR_SHARE EQU 90
DEF MAELSTROM_SHARE EQU 70
DEF PORT_CHANCE EQU 115
; How many corners a harbour may be from open water.
DEF PORT_REACH EQU 14
DEF NO_HARBOUR EQU $FF

; in: b, c = the cell
; out: wCellKind, wCellDryCorners, wCellFacing, wCellCorners
; clobbers: a, de, hl
World_Describe::
    call Corners_Get
    ld [wCornerNW], a
    inc b
    call Corners_Get
    ld [wCornerNE], a
    inc c
    call Corners_Get
    ld [wCornerSE], a
    dec b
    call Corners_Get
    ld [wCornerSW], a
    dec c

    ld hl, wCellCorners
    ld de, 0 ; the highest corner, and the dry ones
    REPT 4
        res 0, [hl]
        ld a, SEA_LEVEL - 1
        cp [hl]
        rl e
        ld a, [hli]
        cp d
        jr c, .lower\@
        ld d, a
.lower\@
    ENDR
    ld a, e
    ld [wCellDryCorners], a
    call Cells_Classify
    ld [wCellKind], a
    ret

; in: b, c = the cell, d = its highest corner, e = its dry corners
; out: a = its kind
Cells_Classify:
    inc e
    dec e
    jr nz, Cells_ClassifyLand
    ld a, b
    inc a
    cp 2
    jr c, .edge
    ld a, c
    inc a
    cp 2
    jr c, .edge

    ld a, SALT_FEATURE
    hash
    ld e, a
    ld a, d
    cp BANK_HEIGHT
    ldpair hl, BANK_ISLET_CHANCE, BANK_REEF_CHANCE
    jr nc, .roll
    ldpair hl, OPEN_ISLET_CHANCE, OPEN_REEF_CHANCE
.roll
    ld a, e
    sub h
    jr c, .islet
    sub l
    jr c, .reef
    cp DEEP_PERIL_CHANCE
    jr nc, .sea
    inc d
    dec d
    jr nz, .sea
    ld a, SALT_RARITY
    hash
    sub LAIR_SHARE
    jr c, .lair
    cp MAELSTROM_SHARE
    ld a, CELL_MAELSTROM
    ret c
.sea
    ld a, CELL_SEA
    ret
.edge
    ld a, CELL_EDGE
    ret
.islet
    ld a, CELL_ISLET
    ret
.reef
    ld a, CELL_REEF
    ret
.lair
    ld a, CELL_LAIR
    ret

Cells_ClassifyLand:
    ld a, e
    ld hl, .facings
    rst Lookup
    ld [wCellFacing], a
    cp NO_HARBOUR
    jr z, .island
    call Plots_Find
    jr nz, .ordinary
    ld a, d
    cp PLOT_COUNT
    ld a, CELL_ISLE
    ret nz
.port
    ld a, CELL_PORT
    ret

.ordinary
    call Cells_WantsPort
    jr nc, .island
    push bc
    call Cells_ReachesOpenWater
    pop bc
    jr c, .port
.island
    ld a, CELL_ISLAND
    ret

; By dry corners: a side whose two corners are wet.
.facings
    db NO_HARBOUR, FACING_NORTH, FACING_EAST, FACING_NORTH
    db FACING_WEST, FACING_WEST, NO_HARBOUR, NO_HARBOUR
    db FACING_SOUTH, NO_HARBOUR, FACING_EAST, NO_HARBOUR
    db FACING_SOUTH, NO_HARBOUR, NO_HARBOUR, NO_HARBOUR

; Ports keep to one colour of the chessboard, so no two share a side.
; in: b, c = a cell
; out: carry if it has a port, given a harbour
; clobbers: a, hl
Cells_WantsPort:
    ld a, b
    xor c
    and 1
    ret nz
    ld a, SALT_FEATURE
    hash
    cp PORT_CHANCE
    ret

; Walks straight out from a harbour, corner by corner. A ship can follow any edge between two wet corners,
; so if the walk comes to open water before land, the harbour is joined to the whole ocean.
; in: b, c = the cell
; out: carry if it is
; clobbers: a, bc, de, hl
Cells_ReachesOpenWater:
    ld a, [wCellFacing]
    add a
    add a
    ld hl, .courses
    rst Lookup
    inc hl
    add b
    ld b, a
    ld a, [hli]
    add c
    ld c, a
    ld a, [hli]
    ld l, [hl]
    ld h, a
    ld e, PORT_REACH
.step
    push de
    push hl
    call Corners_Get
    pop hl
    pop de
    cp SEA_LEVEL
    ret nc
    rra
    ret c
    ld a, b
    add h
    ld b, a
    ld a, c
    add l
    ld c, a
    dec e
    jr nz, .step
    and a
    ret

; By facing: the first corner, and the step.
.courses
    db 0, 0, 0, -1
    db 1, 0, 1, 0
    db 1, 1, 0, 1
    db 0, 1, -1, 0
