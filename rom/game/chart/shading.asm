; How the chart draws clues: light shading where any allows the sought isle, and dark where all of them do.

RSRESET
DEF SHADE_NONE RB
DEF SHADE_SOME RB
DEF SHADE_ALL RB

; With no clue, all that is known is the isle's ring, which is shaded lightly.
; in: b, c = a cell
; out: a = its shade
; clobbers: de, hl
Shading_At:
    ld a, [wSoughtIsle]
    and a
    ret z
    call Clues_Of
    ld a, [hl]
    and a
    jr z, .ringOnly
    ldpair de, CLUES_PER_ISLE, 0 ; e gets bit 0 from a clue that allows it, and bit 1 from one that does not
.clue
    push de
    push hl
    call Clue_Admits
    pop hl
    pop de
    sbc a
    add 2
    or e
    ld e, a
    cp 3
    jr z, .some
    dec d
    jr z, .agreed
    ld a, CLUE_SIZE
    rst Lookup
    and a
    jr nz, .clue
.agreed
    ld a, e
    sub 2
    ret z
    ld a, [wSoughtIsle]
    call Clue_IsInRing
    ld a, SHADE_ALL
    ret c
.some
    ld a, SHADE_SOME
    ret
.ringOnly
    ld a, [wSoughtIsle]
    call Clue_IsInRing
    sbc a
    and SHADE_SOME
    ret

; A tile of the wide view has four quarters. It shows those that are dark, or else those that are charted, or else those
; that are light.
; in: b, c = its column and row
; out: a = the tile, z if it is blank
; clobbers: de, hl
Shading_WideTile:
    push bc
    ASSERT WIDE_CELLS == 4
    REPT 2
        sla b
        sla c
    ENDR
    ld hl, wQuarters
    xor a
    REPT 3
        ld [hli], a
    ENDR
    call .quarter
    inc b
    inc b
    call .quarter
    inc c
    inc c
    dec b
    dec b
    call .quarter
    inc b
    inc b
    call .quarter
    pop bc
    ld hl, wQuarters
    ld a, [hli]
    ld d, TILE_CHART_DARK - 1
    and a
    jr nz, .tile
    ld a, [hli]
    ld d, TILE_CHART_KNOWN - 1
    and a
    jr nz, .tile
    ld a, [hl]
    ld d, TILE_CHART_LIGHT - 1
    and a
    ret z
.tile
    add d
    ret

; Shifts a bit into each of wQuarters.
.quarter
    call Fog_Test
    ld a, %010
    jr nz, .shift
    call Shading_At
    ld hl, .bits
    rst Lookup
.shift
    ld hl, wQuarters
    REPT 3
        rra
        rl [hl]
        inc hl
    ENDR
    ret
; By shade.
.bits
    db 0, %100, %001
