; The buttons.

DEF REPEAT_DELAY EQU 18
DEF REPEAT_PERIOD EQU 5

SECTION "Joypad state", HRAM
hHeld:: db
hPressed:: db ; newly, in this frame
hRepeated:: db ; newly, or again while held
hRepeatWait: db

SECTION "Joypad", ROM0

; clobbers: a, b, hl
Joypad_Read::
    ld a, P1_DIRECTIONS
    call .row
    swap a
    ld b, a
    ld a, P1_ACTIONS
    call .row
    or b
    ld b, a
    ld a, P1_NEITHER
    ldh [rP1], a

    ldh a, [hHeld]
    cpl
    and b
    ldh [hPressed], a
    ldh [hRepeated], a
    ld a, b
    ldh [hHeld], a
    ld hl, hRepeatWait
    jr z, .waiting
    ld [hl], REPEAT_DELAY
.waiting
    dec [hl]
    ret nz
    ld [hl], REPEAT_PERIOD
    ldh [hRepeated], a
    ret

.row
    ldh [rP1], a
    REPT 6 ; The lines take this long to settle.
        ldh a, [rP1]
    ENDR
    cpl
    and $0F
    ret

; clobbers: a
Joypad_DelayRepeat::
    ld a, REPEAT_DELAY
    ldh [hRepeatWait], a
    ret

; out: b, c = -1, 0 or 1: where the D-pad points, across and down
; clobbers: a
Joypad_Direction::
    ldh a, [hHeld]
    ASSERT PAD_DOWN == $80 && PAD_UP == $40 && PAD_LEFT == $20 && PAD_RIGHT == $10
    ld b, a
    xor a
    sla b
    adc 0
    sla b
    sbc 0
    ld c, a
    xor a
    sla b
    sbc 0
    sla b
    adc 0
    ld b, a
    ret
