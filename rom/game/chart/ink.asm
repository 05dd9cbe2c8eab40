; The worker's job on the chart: inking cells into the map, ahead of the view.

DEF GRATICULE EQU 8 ; cells between two lines of the blank chart

Ink_Worker:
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
    ld a, 1
    ld [wIsChartInked], a

.follow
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

; in: b, c = the cell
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

; in: b, c = the cell
; out: a = its tile
; clobbers: de, hl
Ink_ChooseTile:
    ld hl, wTreasureCell
    call Places_Matches
    ld a, TILE_CHART_TREASURE
    ret z
    ld hl, wChartGoal
    call Places_Matches
    jr z, .goal
    ld hl, wBountyCell
    call Places_Matches
    ld a, TILE_CHART_BOUNTY
    ret z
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
    cp TILE_CHART_ISLE
    jr z, .isle
    add d
    ret

.isle
    call Quest_LandingAt
    call Quest_HasFragment
    ld a, TILE_CHART_ISLE
    ret z
    ld a, TILE_CHART_PLUNDERED
    ret

.goal
    ld a, [wFragments]
    cp ISLE_COUNT
    ld a, TILE_CHART_ISLE
    ret nz
    ld a, TILE_CHART_TREASURE
    ret

.sea ; A wave here and there.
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
    jr nz, .blank
    add TILE_CHART_RUMOUR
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
    db TILE_CHART_ISLE, TILE_CHART_LAIR, TILE_CHART_MAELSTROM, TILE_CHART_EDGE
    ASSERT @ - .byKind == CELL_EDGE + 1
