; Sound effects. Each is a run of writes that starts one channel, which then fades by itself. The music leaves that
; channel alone until it has.

; The frames that the envelope \1 takes to fade, which are a little longer than 64ths of a second.
MACRO loan
    db ((\1) >> 4) * ((\1) & 7)
ENDM

; The sweep, duty, envelope and pitch.
MACRO tone
    db LOW(hPulseLoan)
    loan \3
    db LOW(rNR10), 5, \#
ENDM

; The envelope and pitch.
MACRO noise
    db LOW(hNoiseLoan)
    loan \1
    db LOW(rNR41), 4, 0, \#, $80
ENDM

MACRO play
    ld hl, \1
    call Sound_Play
ENDM

SECTION "Sound", ROM0

; clobbers: a, bc, de, hl
Sound_Start::
    ld a, $80
    ldh [rNR52], a
    ld a, $77
    ldh [rNR50], a
    ld a, $FF
    ldh [rNR51], a
    jp Music_Start

; in: hl = the effect
; clobbers: a, bc, hl
Sound_Play::
    ld a, [hli]
    ld c, a
    ld a, [hli]
    ldh [c], a
    ld a, [hli]
    ld c, a
    ld a, [hli]
    ld b, a
.register
    ld a, [hli]
    ldh [c], a
    inc c
    dec b
    jr nz, .register
    ret

Sound_Tick:: tone $00, $80, $71, $83, $87
Sound_Bell:: tone $00, $80, $B4, $9D, $87
Sound_Dice:: noise $91, $4C
Sound_Paper:: noise $62, $21
Sound_Bump:: noise $C2, $73
Sound_Coin:: tone $15, $80, $A2, $40, $87
Sound_Refusal:: tone $00, $40, $A2, $80, $83
Sound_Alarm:: tone $2E, $80, $C5, $00, $87
Sound_Cannon:: noise $F3, $64
Sound_Hit:: noise $F2, $55
Sound_Thunder:: noise $F7, $76
Sound_Gust:: noise $47, $44
Sound_Steps:: noise $71, $52
Sound_Crumble:: noise $82, $63
Sound_Hop:: tone $16, $80, $92, $80, $85
Sound_Fall:: tone $3D, $80, $B6, $80, $87
Sound_Splash:: noise $73, $32
Sound_Gull:: tone $4E, $40, $53, $B0, $87
Sound_DeepBell:: tone $00, $80, $B5, $F7, $86
Sound_LowBell:: tone $00, $80, $B5, $39, $87
Sound_MiddleBell:: tone $00, $80, $B5, $7B, $87
