; What is pinned to the chart in both views, as objects. Those that matter most come first, since a line shows ten.

; The cursor is two objects.
DEF MOST_MARKS EQU 2 + 6 + ISLE_COUNT + CLUES_PER_ISLE + SEQUEL_COUNT
ASSERT MOST_MARKS <= OBJECT_COUNT

; Pins the tile \2 to the cell at \1, if there is one.
MACRO pin
    ld hl, \1
    ld d, \2
    call Marks_PinAt
ENDM

Marks_Draw:
    ld hl, wObjects
    ldpair bc, CHART_WIDTH / 2 - 8, CHART_HEIGHT / 2 - 8
    ld a, [wIsChartWide]
    and a
    call z, Marks_Snap
    ldpair de, TILE_CHART_CURSOR, 0
    call Video_PutWideObject
    ld a, l
    ld [wNextMark], a

    ld a, [wFrames]
    and CHART_BLINK
    jr z, .others
    pin wShipCellX, TILE_CHART_SHIP
.others
    pin wWaypoint, TILE_CHART_WAYPOINT
    call Marks_Isles
    ld a, [wReportedGoal]
    and a
    jr z, .errands
    pin wReportedCell, TILE_CHART_CRAKE
.errands
    pin wTreasureCell, TILE_CHART_CROSS
    pin wBountyCell, TILE_CHART_FLAG
    call Marks_Leads
    ld a, [wIsChartWide]
    and a
    call nz, Marks_Sources

    ld a, [wNextMark]
    ld l, a
    ld h, HIGH(wObjects)
.hide
    ld [hl], 0
    ld a, l
    add OBJECT_SIZE
    ld l, a
    cp (MOST_MARKS + 1) * OBJECT_SIZE
    jr c, .hide
    ret

; In the close view the cursor frames a whole cell.
; in and out: b, c = its place
Marks_Snap:
    ldh a, [hScrollX]
    and 7
    cpl
    add 4 + 1
    add b
    ld b, a
    ldh a, [hScrollY]
    and 7
    cpl
    add 4 + 1
    add c
    ld c, a
    ret

; The isles that have been seen, the one that a navigator marks, and home.
Marks_Isles:
    ld a, [wIsNavigator]
    and a
    call nz, Quest_NextLanding
    ld e, a
    ld d, ISLE_COUNT
.isle
    push de
    ld a, d
    cp e
    jr z, .show
    call Quest_IsSeen
    jr z, .next
.show
    ld a, d
    call Quest_Cell
    ld a, d
    call Quest_HasFragment
    ld d, TILE_CHART_SKULL
    jr z, .pin
    ld d, TILE_CHART_TAKEN
.pin
    call Marks_Pin
.next
    pop de
    dec d
    jr nz, .isle
    ld hl, wPlots
    ld a, [wFragments]
    cp ISLE_COUNT
    ld d, TILE_CHART_CROSS
    jr z, Marks_PinAt
    ld d, TILE_CHART_HOME
    jr Marks_PinAt

; Those that have yet to be followed.
Marks_Leads:
    ld hl, wLeads
    ld e, SEQUEL_COUNT
.lead
    ld a, [hli]
    ld b, a
    ld a, [hli]
    ld c, a
    push de
    push hl
    ld a, b
    and a
    call nz, Journal_HasVisited
    ld d, TILE_CHART_LEAD
    call nz, Marks_Pin
    pop hl
    pop de
    dec e
    jr nz, .lead
    ret

; The places that the clues of the sought isle are measured from.
Marks_Sources:
    ld a, [wSoughtIsle]
    and a
    ret z
    call Clues_Of
    ld e, CLUES_PER_ISLE
.clue
    ld a, [hli]
    and CLUE_SHAPE
    ret z
    push de
    push hl
    cp CLUE_SEA
    ld d, TILE_CHART_SOURCE
    call nz, Marks_PinAt
    pop hl
    pop de
    REPT CLUE_SIZE - 1
        inc hl
    ENDR
    dec e
    jr nz, .clue
    ret

; in: hl = a remembered cell, d = a tile
Marks_PinAt:
    ld a, [hli]
    and a
    ret z
    ld b, a
    ld c, [hl]
    ; fallthrough

; in: b, c = a cell, d = a tile
; clobbers: a, bc, e, hl
Marks_Pin:
    ld a, b
    ld hl, wChartX + AXIS_CELL
    ld e, CHART_WIDTH / 2
    call .axis
    ret nc
    ld hl, hScrollX
    sub [hl]
    ld b, a
    ld a, c
    ld hl, wChartY + AXIS_CELL
    ld e, CHART_HEIGHT / 2
    call .axis
    ret nc
    ld hl, hScrollY
    sub [hl]
    sub 4
    ld c, a
    ld a, [wNextMark]
    ld l, a
    add OBJECT_SIZE
    ld [wNextMark], a
    ld h, HIGH(wObjects)
    ld e, 0
    jp Video_PutObject

; in: a = a cell on an axis, hl = the cursor's, e = half the view in pixels
; out: carry if it is in view, and then a = the low byte of its mark's first pixel on the sheet
.axis
    push af
    sub [hl]
    jr nc, .distance
    negate
.distance
    ld l, a
    pop af
    ld h, a
    srl e
    ld a, [wIsChartWide]
    and a
    ld a, h
    jr nz, .wide
    srl e
    srl e
    add a
    add a
    add a
    jr .compare
.wide
    add a
    sub 3
.compare
    ld h, a
    inc e
    ld a, l
    cp e
    ld a, h
    ret
