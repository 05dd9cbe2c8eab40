; Storms. The wind jumps after each great wave, and the next does no harm only to a ship that lies along it.

EXPORT DEF STORM_WAVES EQU 8
; The time to come round, in the innermost ring and less for each ring beyond.
DEF WAVE_FRAMES EQU 130
DEF WAVE_FRAMES_PER_RING EQU 22
DEF QUARTER_DAMAGE EQU 2 ; and 1 for each ring; twice that on the beam
DEF FLOTSAM_PER_RING EQU 40

Storm_Start:
    ld hl, wStormWaves
    ld a, STORM_WAVES
    ld [hli], a
    ld a, 2 * WAVE_FRAMES - 60
    ld [hli], a
    ld [hl], 0
    ld a, WIND_STRENGTHS - 1
    ld [wWindStrength], a
    xor a
    announce EVENT_STORM_START
    say .warning
    play Sound_Thunder
    jr Storm_Recolor

.warning
    message "Storm! Watch vane!"

Storm_Recolor:
    ld a, 1
    ld [wAreColorsStale], a
    ret

Storm_Rage:
    ld hl, wStormWait
    dec [hl]
    ret nz
    ld a, [wDanger]
    ld e, WAVE_FRAMES_PER_RING
    call Math_Multiply
    ld a, WAVE_FRAMES
    sub l
    ld [wStormWait], a
    call Fade_Flash
    play Sound_Thunder

    has_relic STORM_GLASS
    ld hl, .ridden
    jr nz, .tell
    ld a, [wShipHeading]
    ld hl, wWind
    sub [hl]
    and HEADING_COUNT / 2 - 1
    ld hl, .ridden
    jr z, .tell
    rra
    ld a, [wDanger]
    jr c, .damage
    add a
    add QUARTER_DAMAGE
.damage
    add QUARTER_DAMAGE
    ld [wPendingDamage], a
    ld hl, wStormHits
    inc [hl]
    ld hl, .swamped
.tell
    call Hud_Say

    ld hl, wStormWaves
    dec [hl]
    jr z, .over
    roll wWindStream, SALT_WIND
    and 3
    sub 2
    ccf
    adc 0 ; one or two points, either way
    jp Wind_Turn

.over
    ld a, [wStormHits]
    announce EVENT_STORM_END
    call Storm_Recolor
    ld a, [wStormHits]
    and a
    ld hl, .passed
    jp nz, Hud_Say
    ld a, [wDanger]
    inc a
    ld e, FLOTSAM_PER_RING
    call Math_Multiply
    ld d, h
    ld e, l
    call Purse_Gain
    ld hl, .flotsam
    jp Hud_Say

.ridden
    message "Well ridden!"
.swamped
    message "Steer along vane!"
.passed
    message "The storm passes."
.flotsam
    message "Flotsam! +<#> gold"

Storm_DrawRain:
    ld hl, wObjects + RAIN_OBJECTS * OBJECT_SIZE
    ld a, [wStormWaves]
    and a
    jr nz, .rain
    cp [hl]
    ret z
    ld de, OBJECT_SIZE
    REPT RAIN_COUNT
        ld [hl], a
        add hl, de
    ENDR
    ret

.rain
    ld a, [wSeaTicks]
    ld b, a
    add a
    add b
    add a
    ld c, a
    rra
    cpl
    ld b, a
    ldpair de, TILE_RAIN, 0
    REPT RAIN_COUNT
        ld a, c
        add 77
        and 127
        ld c, a
        ld a, b
        add 59
        cp SCREEN_WIDTH
        jr c, .drop\@
        sub SCREEN_WIDTH
.drop\@
        ld b, a
        call Video_PutObject
    ENDR
    ret
