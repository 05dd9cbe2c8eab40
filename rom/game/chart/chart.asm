; The chart: all that has been seen, a tile to a cell, under a D-pad that scrolls it.

DEF CHART_FOOTER_ROWS EQU 3
DEF CHART_WIDTH EQU SCREEN_WIDTH
DEF CHART_HEIGHT EQU SCREEN_HEIGHT - CHART_FOOTER_ROWS * 8
DEF CHART_SIDE EQU 256 * 8
DEF CHART_SPEED EQU 2
DEF CHART_BLINK EQU %11000

; The worker keeps a block of cells inked, and the view may be this many cells into it.
DEF INK_SLACK EQU 3
DEF INK_COLUMNS EQU CHART_WIDTH / 8 + 1 + INK_SLACK
DEF INK_ROWS EQU CHART_HEIGHT / 8 + 1 + INK_SLACK

RSRESET
DEF AXIS_CAMERA RW ; in pixels
DEF AXIS_VIEW RB ; the first cell in view
DEF AXIS_INK RB ; the first cell of the inked block
DEF AXIS_SIZE RB 0

SECTION "Chart state", WRAM0
wChartX:: ds AXIS_SIZE
wChartY:: ds AXIS_SIZE
wIsChartInked: db
wChartGoal: ds 2

SECTION "Chart", ROMX

Chart::
    call Text_LoadPage
    load_tiles ChartTiles, vLowTiles
    load_tiles ChartSprites, vObjectTiles
    ld hl, vMap
    ld bc, MAP_SIZE
    ld a, TILE_CHART_UNKNOWN
    call Video_Fill
    allow 3
    call Quest_NextCell
    ld hl, wChartGoal
    ld [hl], b
    inc hl
    ld [hl], c
    call Chart_DrawFooter
    ld a, [wShipCellX]
    ldpair bc, CHART_WIDTH / 16, 256 - CHART_WIDTH / 8
    ld hl, wChartX
    call Chart_CentreAxis
    ld a, [wShipCellY]
    ldpair bc, CHART_HEIGHT / 16, 256 - CHART_HEIGHT / 8
    ld hl, wChartY
    call Chart_CentreAxis
    xor a
    ld [wIsChartInked], a
    ld a, BANK(@)
    ld de, Ink_Worker
    call Worker_Start
    ld hl, Palettes_Parchment
    ldpair bc, MODE_CHART, CHART_FOOTER_ROWS
    call Video_Enter

.frame
    call Chart_Draw
    call Frame_Wait
    ld a, [wIsChartInked]
    and a
    call nz, Chart_Scroll
    ldh a, [hPressed]
    and PAD_START | PAD_SELECT | PAD_B | PAD_A
    jr z, .frame

    push af
    play Sound_Paper
    call Video_Leave
    pop af
    and PAD_A
    jr z, .back
    farjump ShipsLog
.back
    farjump Sea_Resume

Chart_DrawFooter:
    ld hl, vWindowMap
    ld bc, MAP_WIDTH
    ld a, TILE_PAGE_BORDER + BORDER_TOP
    call Video_Fill
    call Page_Clear
    ld hl, wPage + SCREEN_COLUMNS
    push hl
    ld a, '☠'
    ld [hli], a
    inc hl
    call Quest_PrintNext
    pop hl
    ld de, vWindowMap + MAP_WIDTH
    jp Uploads_AddRow

; in: hl = the axis, a = the ship's cell, b = the cells in half a view, c = the last cell that a view can start at
Chart_CentreAxis:
    sub b
    jr nc, .notBefore
    xor a
.notBefore
    cp c
    jr c, .place
    ld a, c
.place
    ld b, a
    push hl
    ld e, 8
    call Math_Multiply
    ld d, h
    ld a, l
    pop hl
    ld [hli], a
    ld a, d
    ld [hli], a
    ld a, b
    ld [hli], a
    dec a
    ld [hl], a
    ret

Chart_Scroll:
    call Joypad_Direction
    push bc
    ld hl, wChartX
    ld de, CHART_SIDE - CHART_WIDTH
    call .axis
    pop bc
    ld b, c
    ld hl, wChartY
    ld de, CHART_SIDE - CHART_HEIGHT

; in: hl = the axis, de = the camera's limit, b = the direction
.axis
    push hl
    ld a, [hli]
    ld h, [hl]
    ld l, a
    REPT CHART_SPEED
        ld a, b
        call Math_AddSigned
    ENDR
    ld a, e
    sub l
    ld a, d
    sbc h
    ld d, h
    ld e, l
    push af
    call Math_Eighth
    ld c, a
    pop af
    pop hl
    ret c ; past either end of the world

    ; It waits for the worker, rather than show what is not inked yet.
    push hl
    ld a, AXIS_INK
    rst Lookup
    pop hl
    cpl
    inc a
    add c
    cp INK_SLACK + 1
    ret nc
    ld a, e
    ld [hli], a
    ld a, d
    ld [hli], a
    ld [hl], c
    ret

; \2 = where the ship's cell is on the screen on axis \1. Jumps to \4 unless that is within \3 pixels.
MACRO ship_on_chart
    ld a, [wChart\1 + AXIS_VIEW]
    ld \2, a
    ld a, [wShipCell\1]
    sub \2
    cp \3 / 8
    jr nc, \4
    add a
    add a
    add a
    ld \2, a
    ld a, [wChart\1 + AXIS_CAMERA]
    and 7
    cpl
    inc a
    add \2
    ld \2, a
ENDM

Chart_Draw:
    ld a, [wChartX + AXIS_CAMERA]
    ldh [hScrollX], a
    ld a, [wChartY + AXIS_CAMERA]
    ldh [hScrollY], a

    ld hl, wPage
    ld bc, SCREEN_COLUMNS
    ld a, TEXT | ' '
    call Memory_Fill
    print_text .hint
    ld a, [wChartX + AXIS_VIEW]
    add CHART_WIDTH / 16
    ld b, a
    ld a, [wChartY + AXIS_VIEW]
    add CHART_HEIGHT / 16
    ld c, a
    ld hl, wPage + SCREEN_COLUMNS - 1
    call Text_Position
    ld hl, wPage
    ld de, vWindowMap + 2 * MAP_WIDTH
    call Uploads_AddRow

    ld hl, wObjects
    ldpair bc, CHART_WIDTH - 20, 12
    ldpair de, TILE_CHART_ROSE, 0
    call Video_PutWideObject
    ldpair bc, CHART_WIDTH - 16, -4
    ld d, TILE_CHART_NORTH
    call Video_PutObject

    ld [hl], 0
    ld a, [wFrames]
    and CHART_BLINK
    ret z
    ship_on_chart X, b, CHART_WIDTH, .outOfView
    ship_on_chart Y, c, CHART_HEIGHT, .outOfView
    sub 4
    ld c, a
    ld d, TILE_CHART_SHIP
    jp Video_PutObject
.outOfView
    ret

.hint
    at 0, 0, "ⒶLog ⒷBack"
    end_text

INCLUDE "chart/ink.asm"
