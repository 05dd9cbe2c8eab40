; The worker's job on the chart: inking tiles into the map ahead of the view, and looking up what the cursor is on.

DEF GRATICULE EQU 8 ; tiles between two lines of the blank chart

Ink_Worker:
    call Ink_Point
    ld a, [wChartY + AXIS_INK]
    ld c, a
    ld e, INK_ROWS
.first
    push de
    call Ink_Row
    pop de
    inc c
    dec e
    jr nz, .first

.follow
    call Ink_Point
    ld hl, wChartX + AXIS_VIEW
    ld d, INK_COLUMNS
    call Ink_NextLine
    push af
    jr z, .rows
    ld b, a
    push de
    push hl
    call Ink_Column
    pop hl
    pop de
    ld [hl], e
.rows
    ld hl, wChartY + AXIS_VIEW
    ld d, INK_ROWS
    call Ink_NextLine
    jr z, .rest
    ld c, a
    push de
    push hl
    call Ink_Row
    pop hl
    pop de
    ld [hl], e
    pop af
    jr .follow
.rest
    pop af
    jr nz, .follow
    halt
    jr .follow

; The game takes the answer only while wPointedCell is the cursor's, so that is written last.
Ink_Point:
    call Chart_Cursor
    ld hl, wPointedCell
    call Places_Matches
    ret z
    xor a
    ld [wPointedCell], a
    call Fog_Test
    ld a, NOT_CHARTED
    jr z, .found
    farcall World_Describe
    call Landmarks_At
    ld [wPointedLandmark], a
    ld a, [wCellKind]
.found
    ld [wPointedKind], a
    ld hl, wPointedCell + 1
    ld a, c
    ld [hld], a
    ld [hl], b
    ret

; in: hl = an axis's AXIS_VIEW, d = the block's length on it
; out: nz if the view is near the block's end, and then a = the line to ink, e = the block's new start, for [hl]
Ink_NextLine:
    ld a, [hli]
    sub [hl]
    ld e, [hl]
    dec a
    cp INK_SLACK - 1
    jr nc, .move
    xor a
    ret
.move
    add a
    ld a, e
    jr c, .back
    add d
    inc e
    inc d ; clears z
    ret
.back
    dec e
    ld a, e
    inc d
    ret

; in: c = the row
; clobbers: a, b, de, hl
Ink_Row:
    ld a, [wChartX + AXIS_INK]
    ld b, a
    ld a, INK_COLUMNS
.cell
    push af
    call Ink_Cell
    inc b
    pop af
    dec a
    jr nz, .cell
    ret

; in: b = the column
; clobbers: a, c, de, hl
Ink_Column:
    ld a, [wChartY + AXIS_INK]
    ld c, a
    ld a, INK_ROWS
.cell
    push af
    call Ink_Cell
    inc c
    pop af
    dec a
    jr nz, .cell
    ret

; in: b, c = a tile's column and row
; clobbers: a, de, hl
Ink_Cell:
    call Ink_ChooseTile
    push af
    ld d, b
    ld e, c
    call Video_Locate
    pop de
    claim_vram
    ld [hl], d
    reti

; in: b, c = a tile's column and row, which in the close view are a cell
; out: a = the tile
; clobbers: de, hl
Ink_ChooseTile:
    ld a, [wIsChartWide]
    and a
    jr z, .close
    call Shading_WideTile
    ret nz
    jr .blank
.close
    call Fog_Test
    jr z, .unknown
    farcall World_Describe
    ld a, [wCellDryCorners]
    ld d, a
    cp ALL_CORNERS
    ld a, TILE_CHART_INLAND
    ret z
    ld a, [wCellKind]
    ld e, a
    ld hl, .byKind
    rst Lookup
    ASSERT CELL_SEA == 0
    inc e
    dec e
    jr z, .sea
    add d
    ret
.sea
    call Landmarks_At
    jr z, .water
    push af
    call Journal_HasVisited
    pop de
    ld a, TILE_CHART_VISITED
    ret z
    ld a, d
    call Landmarks_Entry
    ld a, NAME_LENGTH + 1
    rst Lookup
    add TILE_CHART_LANDMARK
    ret
.water
    call Seas_At
    call Seas_Kind
    and a
    jr z, .home
    add TILE_CHART_WATERS - 1
    ret
.home ; A wave here and there.
    ld a, c
    add a
    add b
    xor c
    and 3
    cp 1
    ld a, TILE_CHART_SEA
    adc 0
    ret

.unknown
    call Places_FindDoodle
    jr nz, .shade
    add TILE_CHART_RUMOUR
    ret
.shade
    call Shading_At
    and a
    jr z, .blank
    add TILE_CHART_HATCH - SHADE_SOME
    ret
.blank
    ld a, b
    and GRATICULE - 1
    cp 1
    ld a, 0
    rla
    ld d, a
    ld a, c
    and GRATICULE - 1
    cp 1
    ld a, d
    rla
    add TILE_CHART_UNKNOWN
    ret

; Coasts and ports have a tile for each set of dry corners.
.byKind
    db TILE_CHART_SEA, TILE_CHART_COAST - 1, TILE_CHART_ISLET, TILE_CHART_REEF, TILE_CHART_PORT - 1
    db TILE_CHART_COAST - 1, TILE_CHART_LAIR, TILE_CHART_MAELSTROM, TILE_CHART_EDGE
    ASSERT @ - .byKind == CELL_EDGE + 1
