; The commands that change the room or leave it.

Script_changeblock:
    dec hl
    call Script_ReadSpot
    ld a, [hl]
    jp Blocks_Change

Script_earthquake:
    and $3F
    ld c, a
    jp Stage_Shake

; To a map of RELATIVE_GROUP it goes by the warp x, and to the ship it also stops the script.
Script_warp:
    and a
    jp z, Room_Restart
    ld b, a
    ld a, [hli]
    ld d, a
    ld a, b
    cp RELATIVE_GROUP
    jr z, .relative
    call Script_ReadSpot
    ld e, c
    ld c, d
    jp Room_EnterAt
.relative
    ld c, d
    ld d, [hl]
    call Events_Travel
    ld a, [wLeaving]
    and a
    jp nz, Script_endall
    ret

Script_loadtrainer:
    ld a, [hl]
    ld [wLoadedDuel], a
    ret

; The battle is at sea, where the voyage may be saved, and a voyage holds no pointers. So the script stops here, and
; the room's scripts learn of a victory from the duel's flag.
Script_startbattle:
    ld hl, wChallenge
    ld a, [wLoadedDuel]
    ld [hli], a
    ld a, [wLanding]
    ld [hl], a
    ld a, LEAVING_FOR_SEA
    jr Script_credits.leave

Script_credits:
    ld a, LEAVING_IN_TRIUMPH
.leave
    ld [wLeaving], a
    jp Script_endall
