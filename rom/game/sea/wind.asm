; The wind. It has a stream of chance of its own, from the seed, so two racers meet the same weather.

DEF WIND_STRENGTHS EQU 3
DEF WIND_LEAST_FRAMES EQU 6 * 60

Wind_Start:
    ldpair bc, HOME_X, HOME_Y
    ld e, SALT_WIND
    farcall World_Key
    ld h, d
    ld l, e
    store_hl wWindRandom
    ld a, HEADING_SOUTH ; out of the harbour
    ld [wWind], a
    ld a, 1
    ld [wWindStrength], a
    jr Wind_Hold

Wind_Blow:
    load_hl wWindWait
    dec hl
    store_hl wWindWait
    or l
    ret nz

    ; It veers or backs by one point, and may rise or fall by one step.
    call Wind_Roll
    and 2
    dec a
    ld hl, wWind
    add [hl]
    and HEADING_COUNT - 1
    ld [hli], a
    ld a, d
    and 2
    dec a
    add [hl]
    cp WIND_STRENGTHS
    jr nc, .shifted
    ld [hl], a
.shifted
    play Sound_Gust
    call Hud_Compose
    ; fallthrough

Wind_Hold:
    call Wind_Roll
    ld hl, WIND_LEAST_FRAMES
    ld d, 0
    add hl, de
    add hl, de
    store_hl wWindWait
    ret

; out: de = the next number, a = e
; clobbers: b, hl
Wind_Roll:
    load_hl wWindRandom
    ld d, h
    ld e, l
    REPT 2
        ld a, 1
        call Math_Crc
    ENDR
    ld h, d
    ld l, e
    store_hl wWindRandom
    ld a, e
    ret
