; The run clock. It counts every frame of a voyage, in port and on the chart too, and stops at 99:59:59.

DEF CLOCK_LAST_HOUR EQU 99
; A frame is 70224 / 4194304 s, which is 1097 and a quarter 65536ths.
DEF FRAME_FRACTION EQU 1097

SECTION "Clock", ROM0

; clobbers: a, de, hl
Clock_Tick::
    ld a, [wIsUnderWay]
    and a
    ret z
    ld hl, wClockHours
    ld a, [hli]
    add [hl]
    inc hl
    add [hl]
    cp CLOCK_LAST_HOUR + 59 + 59
    ret z

    ld hl, wClockFrames
    ld a, [hl]
    and 3
    cp 1 ; carry on every fourth frame
    push af
.frames
    inc [hl]
    inc hl
    jr z, .frames
    pop af
    ld hl, wClockFraction
    ld a, [hl]
    adc LOW(FRAME_FRACTION)
    ld [hli], a
    ld a, [hl]
    adc HIGH(FRAME_FRACTION)
    ld [hl], a
    ret nc

    ld hl, wClockSeconds
    REPT 2
        inc [hl]
        ld a, [hl]
        sub 60
        ret nz
        ld [hld], a
    ENDR
    inc [hl]
    ret

; Writes a time as "1:02:03", in at most eight places.
; in: de = its hours, minutes and seconds, hl = the last place
; clobbers: a, b, de, hl
Clock_Print::
    inc de
    inc de
    call .twoDigits
    call .twoDigits
    ld a, [de]
    jp Text_Byte

.twoDigits
    ld a, [de]
    dec de
    push de
    add 100
    call Text_Byte
    pop de
    inc hl
    ld a, TEXT | ':'
    ld [hld], a
    ret
