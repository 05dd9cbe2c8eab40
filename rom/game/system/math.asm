; Arithmetic that the CPU lacks.

SECTION "Math", ROM0

; in: hl = a word in memory
; clobbers: hl
Math_Increment::
    inc [hl]
    ret nz
    inc hl
    inc [hl]
    ret

; out: hl = a * e
; clobbers: d
Math_Multiply::
    ld h, a
    ld l, 0
    ld d, l
    REPT 8
        add hl, hl
        jr nc, .next\@
        add hl, de
.next\@
    ENDR
    ret

; out: hl = hl + a, with a signed
; clobbers: a
Math_AddSigned::
    bit 7, a
    jr z, .add
    dec h
.add
    add l
    ld l, a
    ret nc
    inc h
    ret

; in: a = a number from 0 to c, b = a signed change
; out: a = their sum, kept from 0 to c
Math_AddWithin::
    bit 7, b
    jr z, .rise
    add b
    ret c
    xor a
    ret
.rise
    add b
    jr c, .most
    cp c
    ret c
.most
    ld a, c
    ret

; out: a = the low byte of hl / 8: from pixels to tiles
; clobbers: hl
Math_Eighth::
    REPT 5
        add hl, hl
    ENDR
    ld a, h
    ret

; Steps a CRC-16 with the polynomial $1021 by one byte.
; in: de = the sum so far, a = the byte
; out: de
; clobbers: a, b
Math_Crc::
    xor d
    ld b, a
    swap a
    and $0F
    xor b
    ld b, a
    swap a
    ld d, a
    and $F0
    xor e
    ld e, a
    ld a, d
    rlca
    ld d, a
    and $1F
    xor e
    ld e, a
    ld a, d
    and $E0
    xor b
    ld d, e
    ld e, a
    ret

DEF TAN_HALF_POINT EQU 106 ; 256ths: the tangent of 22.5 degrees

; in: b, c = from, d, e = to
; out: a = the nearest heading, b, c = the distances across and down
; clobbers: de, hl
Math_Bearing::
    ld l, 0
    ld a, d
    sub b
    jr nc, .east
    negate
    inc l
.east
    ld b, a
    ld a, e
    sub c
    jr nc, .south
    negate
    set 1, l
.south
    ld c, a
    push hl
    ld e, TAN_HALF_POINT
    ld a, b
    call Math_Multiply
    ld a, h
    cp c
    ld hl, .across
    jr nc, .lookUp
    ld a, c
    call Math_Multiply
    ld a, h
    cp b
    ld hl, .down
    jr nc, .lookUp
    ld hl, .diagonal
.lookUp
    pop de
    ld a, e
    rst Lookup
    ret

.across
    db 2, 6, 2, 6
.down
    db 4, 4, 0, 0
.diagonal
    db 3, 5, 1, 7

; in: b, c = two sides, whose squares add up to less than 65,000
; out: a = the hypotenuse, rounded
; clobbers: de, hl
Math_Distance::
    ld a, b
    ld e, a
    call Math_Multiply
    push hl
    ld a, c
    ld e, a
    call Math_Multiply
    pop de
    add hl, de
    ; The root rounds to the least n for which the square is at most 2 + 4 + ... + 2n.
    ld a, h
    or l
    ret z
    dec hl
    ld de, 0
    xor a
.next
    inc a
    dec de
    dec de
    add hl, de
    jr c, .next
    ret
