; What is laid over a cell once it has been drawn: a landmark, the patches of its sea, or the look of its kind of port.
;
; None of it moves a coast, and none of it comes within CLEAR_MARGIN of a cell's edge.

DEF PATCH_SIDE EQU 2

; in: the cell that World_Draw has just drawn
; out: wCellTiles, wCellLandmark
; clobbers: a, bc, de, hl
World_Dress::
    ldh a, [hCellX]
    ld b, a
    ldh a, [hCellY]
    ld c, a
    call Landmarks_At
    ld [wCellLandmark], a
    ld hl, Features_Add.shrine
    jp nz, Features_Stamp
    ld a, [wCellKind]
    cp CELL_PORT
    jp z, Dressing_Port
    cp CELL_ISLAND + 1
    ret nc
    ; fallthrough

Dressing_Patches:
    call Seas_At
    call Seas_Kind
    ASSERT SEA_HOME == 0
    and a
    ret z
    ld [wPatchKind], a
    ld hl, .counts - 1
    rst Lookup
    ld d, a
    ld e, SALT_PATCHES
.patch
    push de
    ld a, e
    hash
    push bc
    call .scatter
    pop bc
    pop de
    inc e
    dec d
    jr nz, .patch
    ret

; in: a = a random number
.scatter
    ld b, a
    and $0F
    cp CELL_COLUMNS - 2 * CLEAR_MARGIN - 2 * PATCH_SIDE + 1
    jr c, .column
    sub 8
.column
    ld c, a
    ld a, b
    and $F0
    ld e, CELL_ROWS - 2 * CLEAR_MARGIN - PATCH_SIDE + 1
    call Math_Multiply
    ld a, h
    ld e, CELL_COLUMNS
    call Math_Multiply
    ld de, wCellTiles + CLEAR_MARGIN * CELL_COLUMNS + CLEAR_MARGIN
    add hl, de
    ld a, c
    rst Lookup
    push hl
    call .lay
    pop hl
    ; Fog and weed lie in banks.
    ld a, [wPatchKind]
    cp SEA_FOG
    jr z, .bank
    cp SEA_WEED
    ret nz
.bank
    inc hl
    inc hl
    ; fallthrough

; Lays one at hl, if all of it is over deep water.
.lay
    ASSERT TILE_DEEP == 0
    ld de, CELL_COLUMNS - 1
    push hl
    ld a, [hli]
    or [hl]
    add hl, de
    or [hl]
    inc hl
    or [hl]
    pop bc
    cp TILE_SHALLOW
    ret nc
    ld a, [wPatchKind]
    add a
    ld hl, Patch_Pairs - 2
    rst Lookup
    inc hl
    ld d, [hl]
    ld h, b
    ld l, c
    ld [hli], a
    inc a
    ld [hl], a
    ld bc, CELL_COLUMNS - 1
    add hl, bc
    ld a, d
    ld [hli], a
    inc a
    ld [hl], a
    ret

; By kind of sea: how many a cell may have.
.counts
    db 2, 2, 4, 2, 4, 3, 2
    ASSERT @ - .counts == SEA_KINDS - 1

Dressing_Port:
    call Places_PortKind
    ASSERT PORT_TOWN == 0
    and a
    ret z
    ld e, .fortEnd - .fort
    call Math_Multiply
    ld de, .fort - (.fortEnd - .fort)
    add hl, de
    jp Features_Stamp
.fort
    town TILE_TOWER, TILE_TOWER, TILE_TOWER, TILE_TOWER
.fortEnd
    town TILE_STORE, TILE_STORE, TILE_STORE, TILE_STORE ; a haven
    town TILE_COTTAGE, TILE_COTTAGE, TILE_COTTAGE, TILE_COTTAGE ; a village
    town TILE_COTTAGE, TILE_TOWER, TILE_TOWER, TILE_COTTAGE ; a mission
