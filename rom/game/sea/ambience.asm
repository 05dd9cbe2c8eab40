; The mood of the sea: its music, the time of day, gulls, and the shudder of a hit.

DEF GULL_PERIOD EQU 7 ; seconds, less one

; In a busy spell.
Ambience_Start:
    xor a
    ld [wGullX], a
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
    jp nz, Storm_Recolor

    ; Gulls fly by day, near land.
    cp DAYLIGHT_DUSK + 1
    ret nc
    ld a, [wSiteKind]
    dec a
    cp CELL_ISLE
    ret nc
    ld a, [wClockSeconds]
    and GULL_PERIOD
    ld hl, wGullX
    or [hl]
    ld b, a
    ldh a, [hSong]
    sub SONG_SAILING
    or b
    ret nz
    inc [hl]
    ld a, [wShipX]
    and 63
    add 40
    ld [wGullY], a
    ld hl, Sound_Gull
    jp Sound_Play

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
    ld a, SONG_SAILING
    jp z, Music_Play
    ld a, SONG_BATTLE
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

; The view stays within its first tile, so no stale one shows.
Ambience_Shake:
    ld a, [wShipFlash]
    and a
    ret z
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

Ambience_DrawGull:
    ld hl, wGullX
    ld a, [hl]
    ld [wObjects + GULL_OBJECT * OBJECT_SIZE], a
    and a
    ret z
    inc a
    ld b, a
    cp SCREEN_WIDTH + OBJECT_X_OFFSET
    sbc a
    and b
    ld [hli], a
    ld a, b
    rra
    rra
    and 63
    negate
    add [hl]
    ld hl, wObjects + GULL_OBJECT * OBJECT_SIZE
    ld [hli], a
    ld [hl], b
    inc l
    ld a, b
    rra
    rra
    and 2
    add TILE_GULL
    ld [hli], a
    ld [hl], 0
    ret
