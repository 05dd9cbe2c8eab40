; The chart: a cursor in the middle of the screen, over a sheet that the D-pad moves.
;
; The wide view is for clues, and has a tile for 4 by 4 cells. The close view is for places, and has one for each.

DEF CHART_FOOTER_ROWS EQU 4
DEF CHART_WIDTH EQU SCREEN_WIDTH
DEF CHART_HEIGHT EQU SCREEN_HEIGHT - CHART_FOOTER_ROWS * 8
DEF CHART_BLINK EQU %11000
DEF WIDE_CELLS EQU 4

; The worker keeps a block of tiles inked, and the view may be this many tiles into it.
DEF INK_SLACK EQU 3
DEF INK_COLUMNS EQU CHART_WIDTH / 8 + 1 + INK_SLACK
DEF INK_ROWS EQU CHART_HEIGHT / 8 + 1 + INK_SLACK

RSRESET
DEF AXIS_FRACTION RB ; The cursor is at a cell and 256ths of one.
DEF AXIS_CELL RB
DEF AXIS_VIEW RB ; the first tile in view
DEF AXIS_INK RB ; the first tile of the inked block
DEF AXIS_SIZE RB 0

SECTION "Chart state", WRAM0
wChartX:: ds AXIS_SIZE
wChartY:: ds AXIS_SIZE
wIsChartWide:: db
wNextMark: db ; the low byte of its object
wQuarters: ds 3 ; of a tile of the wide view: which are dark, charted and light
wFooterTicks: db
wFooterClue: db
wFooterWait: db
; What the worker has found under the cursor.
wPointedCell: ds 2
wPointedKind: db ; or NOT_CHARTED
wPointedLandmark: db
DEF NOT_CHARTED EQU $FF

SECTION "Chart", ROMX

Chart::
    ld a, 1
    ld [wHasOpenedChart], a
    ld [wIsChartWide], a
    ld [wFooterTicks], a
    call Places_ShipCell
    ld hl, wChartX
    ld a, b
    call .centre
    ld a, c
    call .centre
    ld a, $FF ; white on black
    ldh [hLoadMask], a
    call Text_LoadPage
    xor a
    ldh [hLoadMask], a
    load_tiles ChartTiles, vLowTiles
    load_tiles ChartSprites, vObjectTiles
.view
    ld hl, vMap
    ld bc, MAP_SIZE
    ld a, TILE_CHART_UNKNOWN
    call Video_Fill
    allow 5
    call Chart_Aim
    call Chart_Reink
    REPT CHART_FOOTER_ROWS
        call Footer_Draw
    ENDR
    ld hl, Palettes_Parchment
    ldpair bc, MODE_CHART, CHART_FOOTER_ROWS
    call Video_Enter

.frame
    call Marks_Draw
    call Frame_Wait
    call Chart_Move
    call Chart_Aim
    ldh a, [hPressed]
    and PAD_A
    call nz, Chart_Mark
    ldh a, [hPressed]
    and PAD_SELECT
    call nz, Chart_SeekNext
    call Footer_Draw
    ldh a, [hPressed]
    and PAD_START | PAD_B
    jr z, .frame

    push af
    play Sound_Paper
    call Video_Leave
    call Sram_Close ; The worker may have been dropped with it open.
    pop af
    and PAD_B
    jr nz, .back
    ld hl, wIsChartWide
    dec [hl]
    jr z, .view
    farjump ShipsLog
.back
    farjump Sea_Resume

.centre
    ld [hl], 128
    inc hl
    ld [hli], a
    inc hl
    inc hl
    ret

; Has the whole view inked afresh.
Chart_Reink:
    FOR AXIS, 2
        ld hl, wChartX + AXIS * AXIS_SIZE + AXIS_VIEW
        ld a, [hli]
        dec a
        ld [hl], a
    ENDR
    xor a
    ld [wPointedCell], a
    ld [wFooterClue], a
    ld [wFooterWait], a
    ld a, BANK(@)
    ld de, Ink_Worker
    jp Worker_Start

; out: b, c = the cell under the cursor
; clobbers: a
Chart_Cursor:
    ld a, [wChartX + AXIS_CELL]
    ld b, a
    ld a, [wChartY + AXIS_CELL]
    ld c, a
    ret

; The cursor goes two pixels a frame in the close view, and one in the wide. It stays off the world's edge, and waits for
; the worker rather than show what is not inked yet.
Chart_Move:
    call Joypad_Direction
    ld hl, wChartX
    call .axis
    ld b, c
    ld hl, wChartY
.axis
    push hl
    ld a, AXIS_VIEW
    rst Lookup
    inc hl
    sub [hl]
    pop hl
    add b
    cp INK_SLACK + 1
    ret nc
    ld a, b
    and a
    ret z
    ld de, 256 / 4
    ld a, [wIsChartWide]
    and a
    jr z, .step
    sla e
.step
    bit 7, b
    jr z, .move
    dec d
    xor a
    sub e
    ld e, a
.move
    ld a, [hli]
    add e
    ld e, a
    ld a, [hl]
    adc d
    inc a
    cp 2
    ret c
    dec a
    ld [hld], a
    ld [hl], e
    ret

; Scrolls the cursor's place to the middle of the view.
Chart_Aim:
    ld hl, wChartX
    ld de, -CHART_WIDTH / 2
    call .axis
    ldh [hScrollX], a
    ld hl, wChartY
    ld de, -CHART_HEIGHT / 2
    call .axis
    ldh [hScrollY], a
    ret
.axis
    ld a, [hli]
    push hl
    ld l, [hl]
    call Chart_Pixels
    add hl, de
    ld b, l
    call Math_Eighth
    pop hl
    inc hl
    ld [hl], a
    ld a, b
    ret

; in: l = a cell on one axis, a = 256ths of one
; out: hl = its pixel on the sheet
; clobbers: a, b
Chart_Pixels:
    ld b, a
    ld h, 0
    ld a, [wIsChartWide]
    and a
    jr nz, .last
    call .last
    call .last
.last
    sla b
    rl l
    rl h
    ret

; Sets the waypoint at the cursor, or takes it away from there.
Chart_Mark:
    call Chart_Cursor
    ld hl, wWaypoint
    call Places_Matches
    jr nz, .set
    ld b, 0
.set
    ld hl, wWaypoint
    ld [hl], b
    inc hl
    ld [hl], c
    play Sound_Bell
    jp Mailbox_Checkpoint

; Shows the clues of the next isle that has not been seen.
Chart_SeekNext:
    ld a, [wSoughtIsle]
    and a
    ret z
    ld b, a
.isle
    inc b
    ld a, b
    cp ISLE_COUNT + 1
    jr c, .test
    ld b, 1
.test
    ld a, b
    call Quest_IsSeen
    jr nz, .isle
    ld a, b
    ld [wSoughtIsle], a
    play Sound_Paper
    jp Chart_Reink

INCLUDE "chart/footer.asm"
INCLUDE "chart/marks.asm"
INCLUDE "chart/shading.asm"
INCLUDE "chart/ink.asm"
