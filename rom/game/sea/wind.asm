; The wind.

EXPORT DEF WIND_STRENGTHS EQU 3
; Beside those, in the doldrums: none at all, and a cat's-paw's.
EXPORT DEF WIND_CALM EQU WIND_STRENGTHS
EXPORT DEF WIND_BREEZE EQU WIND_CALM + 1
DEF WIND_LEAST_FRAMES EQU 6 * 60

Wind_Start:
    ld a, HEADING_SOUTH ; out of the harbour
    ld [wWind], a
    ld a, 1
    ld [wWindStrength], a
    ld hl, 2 * WIND_LEAST_FRAMES
    store_hl wWindWait
    ret

Wind_Blow:
    ld a, [wStormWaves]
    and a
    jp nz, Storm_Rage
    load_hl wWindWait
    dec hl
    store_hl wWindWait
    or l
    ret nz

    ; It veers or backs by one point, and may rise or fall by one step.
    roll wWindStream, SALT_WIND
    ld d, a
    rra
    and 2
    dec a
    ld hl, wWindStrength
    add [hl]
    cp WIND_STRENGTHS
    jr nc, .turn
    ld [hl], a
.turn
    ld a, d
    and 2
    dec a
    call Wind_Turn
    play Sound_Gust
    roll wWindStream, SALT_WIND
    ld l, a
    ld h, 0
    add hl, hl
    ld de, WIND_LEAST_FRAMES
    add hl, de
    store_hl wWindWait
    ret

; in: a = points, clockwise
; clobbers: a, hl
Wind_Turn:
    ld hl, wWind
    add [hl]
    and HEADING_COUNT - 1
    ld [hl], a
    ld a, HUD_VANE
    jp Hud_MarkStale
