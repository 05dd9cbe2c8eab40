; Sound effects. Each is a run of writes that starts one channel, which then fades by itself.

; \1 = the first register, then the values for it and those that follow.
MACRO effect
    db LOW(\1), _NARG - 1
    SHIFT
    REPT _NARG
        db \1
        SHIFT
    ENDR
ENDM

MACRO play
    ld hl, \1
    call Sound_Play
ENDM

SECTION "Sound", ROM0

; clobbers: a
Sound_Start::
    ld a, $80
    ldh [rNR52], a
    ld a, $77
    ldh [rNR50], a
    ld a, $FF
    ldh [rNR51], a
    ret

; in: hl = the effect
; clobbers: a, bc, hl
Sound_Play::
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

; On the first channel: sweep, duty, envelope, pitch. On the noise channel: length, envelope, pitch.
Sound_Tick:: effect rNR10, $00, $80, $71, $83, $87
Sound_Bell:: effect rNR10, $00, $80, $B4, $9D, $87
Sound_Dice:: effect rNR41, $00, $91, $4C, $80
Sound_Paper:: effect rNR41, $00, $62, $21, $80
Sound_Bump:: effect rNR41, $00, $C2, $73, $80
Sound_Coin:: effect rNR10, $15, $80, $A2, $40, $87
Sound_Refusal:: effect rNR10, $00, $40, $A2, $80, $83
Sound_Alarm:: effect rNR10, $2E, $80, $C5, $00, $87
Sound_Cannon:: effect rNR41, $00, $F3, $64, $80
Sound_Hit:: effect rNR41, $00, $F2, $55, $80
Sound_Thunder:: effect rNR41, $00, $F7, $76, $80
Sound_Gust:: effect rNR41, $00, $47, $44, $80
Sound_Steps:: effect rNR41, $00, $71, $52, $80
Sound_Crumble:: effect rNR41, $00, $82, $63, $80
Sound_Hop:: effect rNR10, $16, $80, $92, $80, $85
Sound_Fall:: effect rNR10, $3D, $80, $B6, $80, $87
Sound_Fanfare:: effect rNR10, $37, $40, $D6, $00, $86
Sound_DeepBell:: effect rNR10, $00, $80, $B5, $F7, $86
Sound_LowBell:: effect rNR10, $00, $80, $B5, $39, $87
Sound_MiddleBell:: effect rNR10, $00, $80, $B5, $7B, $87
