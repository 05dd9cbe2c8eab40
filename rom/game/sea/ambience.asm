; The mood of the sea: its music, the time of day, and the shudder of a hit.

; In a busy spell.
Ambience_Start:
    call Ambience_Listen
    call Ambience_Daylight
    ld [wDaylight], a
    ret

; A chore.
Ambience_Tune:
    call Ambience_Listen
    call Ambience_Daylight
    ld hl, wDaylight
    cp [hl]
    ld [hl], a
    ret z
    jp Storm_Recolor

; Chooses the song.
; out: wIsFighting, if an enemy is in sight
Ambience_Listen:
    ld b, 0
    FOR PLACE_NUMBER, FLEET_SIZE
        ld a, [wFleet + PLACE_NUMBER * SHIP_SIZE]
        and a
        ld a, [wFleet + PLACE_NUMBER * SHIP_SIZE + SHIP_AT_MOOD]
        call nz, Fleet_IsHostile
        rl b
    ENDR
    ld a, [wNearestRange]
    inc a
    jr z, .unseen
    ld a, b
.unseen
    ld [wIsFighting], a
    ld a, [wStormWaves]
    or b
    ld a, SONG_BATTLE
    jp nz, Music_Play
    ld a, [wSeaKind]
    and a
    jr z, .home
    add SONG_TRADES - SEA_TRADES
    jp Music_Play
.home
    ld a, SONG_SAILING
    jp Music_Play

; A day takes eight minutes of the voyage's clock.
; out: a = its light, from 0 at noon to DAYLIGHT_NIGHT
Ambience_Daylight:
    ld a, [wClockSeconds]
    cp 30
    ccf
    ld a, [wClockMinutes]
    rla
    and 15
    ld hl, .halfMinutes
    rst Lookup
    ret

.halfMinutes
    db 0, 0, 0, 0, 0, 0, 0, 0, 1, DAYLIGHT_DUSK, DAYLIGHT_DUSK, 3, DAYLIGHT_NIGHT, DAYLIGHT_NIGHT, 3, 1

Ambience_Jolt:
    ld a, %110
    jr Ambience_Shake.by

; The view stays within its first tile, so no stale one shows.
Ambience_Shake:
    ld a, [wShipFlash]
    and a
    ret z
.by
    ld b, a
    ld hl, hScrollX
    REPT 2
        ld a, b
        and 2
        xor [hl]
        ld [hli], a
        rr b
    ENDR
    ret
