; Value noise: hashes on a square grid, blended in between.

; in: b, c = x, y, d = the grid's spacing, a power of two from 2, a = salt
; out: a
; clobbers: bc, de, hl
Noise_Sample:
    ldh [hNoiseSalt], a
    ld e, d
    dec e
    ld a, b
    and e
    or d
    ldh [hFractionX], a
    ld a, c
    and e
    or d
    ldh [hFractionY], a
    ld a, e
    cpl
    ld e, a
    and b
    ld b, a
    ld a, e
    and c
    ld c, a

    call .row
    push af
    ld a, c
    add d
    ld c, a
    call .row
    ld l, a
    pop af
    ld h, a
    ldh a, [hFractionY]
    jr Noise_Blend

.row
    ldh a, [hNoiseSalt]
    hash
    ld e, a
    push bc
    ld a, b
    add d
    ld b, a
    ldh a, [hNoiseSalt]
    hash
    pop bc
    ld l, a
    ld h, e
    ldh a, [hFractionX]
    ; fallthrough

; Blends by halving, a bit of the fraction at a time, which needs no multiplication.
; in: h = from, l = to, a = the fraction, under a marker bit
; out: a
; clobbers: e
Noise_Blend:
    ld e, a
    ld a, h
.bit
    srl e
    ret z
    jr c, .toward
    average h
    jr .bit
.toward
    average l
    jr .bit
