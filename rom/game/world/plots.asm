; The home port and the Nine Isles. Each has a plot: an island of its own, with a harbour to the south, a moat all round,
; and a channel from the moat to the next sea lane.

; The corners that a plot decides, and where the north-west corner of its own cell is among them.
DEF PLOT_COLUMNS EQU 6
DEF PLOT_ROWS EQU 5
DEF PLOT_X EQU 2
DEF PLOT_Y EQU 3
DEF PLOT_DRY_CHANCE EQU 150
DEF MOAT_HEIGHT EQU 16
DEF LAGOON_HEIGHT EQU 60

DEF ANGLE_COUNT EQU 32

Plots_Place:
    ld hl, wPlots
    ldpair bc, HOME_X, HOME_Y
    call Plots_Add
    ; Each ring's least radius, and the mask of its random addition. The gaps keep two plots from touching.
    ldpair de, 14, 3
    call .ring
    ldpair de, 28, 7
    call .ring
    ldpair de, 45, 15
.ring
    FOR ISLE, ISLES_PER_RING
        ld c, ISLE * ANGLE_COUNT / ISLES_PER_RING
        call .isle
    ENDR
    ret

; in: c = the angle within the ring
.isle
    push de
    push hl
    ld b, d
    ld a, SALT_ISLES
    hash
    push af
    and e
    add d
    ld e, a ; radius
    pop af
    rlca
    rlca
    and 3
    add c
    ld l, d
    add [hl] ; The ring as a whole is turned too.
    push af
    call Plots_Sine
    add HOME_X
    ld b, a
    pop af
    add ANGLE_COUNT / 4
    call Plots_Sine
    add HOME_Y
    ld c, a
    pop hl
    pop de
    ; fallthrough

; in: b, c = the cell, hl = its entry
; out: hl = the next entry
Plots_Add:
    ld [hl], b
    inc hl
    ld [hl], c
    inc hl
    push hl
.south
    inc c
    call Lanes_Test
    jr nz, .south
    pop hl
    ld [hl], c
    inc hl
    ret

; out: a = e times the sine of angle a
; clobbers: d, hl
Plots_Sine:
    push af
    and ANGLE_COUNT / 2 - 1
    ld hl, .sines
    rst Lookup
    call Math_Multiply
    pop af
    and ANGLE_COUNT / 2
    ld a, h
    ret z
    cpl
    inc a
    ret

.sines
    db 0, 50, 98, 142, 180, 212, 236, 250, 255, 250, 236, 212, 180, 142, 98, 50

; in: b, c = a cell
; out: z if it is a plot's own, and then d = PLOT_COUNT for the home port
; clobbers: a, d, hl
Plots_Find:
    ld hl, wPlots
    ld d, PLOT_COUNT
.next
    ld a, [hli]
    cp b
    ld a, [hli]
    inc hl
    jr nz, .other
    cp c
    ret z
.other
    dec d
    jr nz, .next
    inc d
    ret

; in: b, c = a corner
; out: carry if it is in a plot, and then a = its height; otherwise e = nonzero if it is in a channel
; clobbers: d, hl
Plots_Shape:
    ld hl, wPlots
    ldpair de, PLOT_COUNT, 0
.next
    ld a, b
    sub [hl]
    inc hl
    add PLOT_X
    cp PLOT_COLUMNS
    jr c, .inColumns
.other
    inc hl
    inc hl
    dec d
    jr nz, .next
    and a
    ret

.inColumns
    push de
    ld d, a
    ld a, c
    sub [hl]
    add PLOT_Y
    cp PLOT_ROWS
    jr c, .inPlot
    ld a, d
    pop de
    cp PLOT_X
    jr nz, .other
    ld a, [hli]
    cp c
    ld a, [hld]
    jr nc, .other
    cp c
    jr c, .other
    inc e
    jr .other

.inPlot
    pop hl
    ld e, a
    dec a
    cp PLOT_ROWS - 2
    jr nc, .moat
    ld a, d
    dec a
    cp PLOT_COLUMNS - 2
    jr nc, .moat

    ld a, e
    cp PLOT_Y
    jr nz, .byChance
    ld a, d
    sub PLOT_X
    cp 2
    jr c, .dry
.byChance
    ld a, d
    sub PLOT_X
    cp 2
    ld d, PLOT_DRY_CHANCE
    jr c, .roll
    bit 0, e
    jr z, .roll
    ld d, PLOT_DRY_CHANCE / 4 ; at the four corners, or the island would be square
.roll
    ld a, SALT_ISLES
    hash
    cp d
    ld a, LAGOON_HEIGHT
    jr nc, .done
.dry
    ld a, SALT_GRAIN
    hash
    and 126
    add 128
    jr .done
.moat
    ld a, MOAT_HEIGHT | OPEN_WATER
.done
    scf
    ret
