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
; clobbers: a, d
Math_Multiply::
    ld hl, 0
    ld d, h
    scf
    adc a ; A marker bit follows the multiplier out.
.bit
    jr nc, .shift
    add hl, de
.shift
    add a
    ret z
    push af
    add hl, hl
    pop af
    jr .bit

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

; out: a = the low byte of hl / 8: from pixels to tiles
; clobbers: hl
Math_Eighth::
    REPT 5
        add hl, hl
    ENDR
    ld a, h
    ret

; Steps a CRC-16 by one byte.
; in: de = the sum so far, a = the byte
; out: de
; clobbers: a, b
Math_Crc::
    xor d
    ld d, a
    ld b, 8
.bit
    sla e
    rl d
    jr nc, .next
    ld a, d
    xor $10
    ld d, a
    ld a, e
    xor $21
    ld e, a
.next
    dec b
    jr nz, .bit
    ret
