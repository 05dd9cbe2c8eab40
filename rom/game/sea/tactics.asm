; What the other ships decide, each on every fourth frame.

DEF THINKS_PER_TURN EQU 3
DEF LOOKOUT_REACH EQU 20
; A pirate closes to about this range, and a little more for each place in the fleet, so that they do not pile up.
DEF FIGHTING_RANGE EQU 44
DEF RANGE_PER_PLACE EQU 7
DEF CROWDED_RANGE EQU 22
DEF FIRING_RANGE EQU 72
DEF AIM_SLACK EQU 13
DEF PIRATE_RELOAD_FRAMES EQU 50 ; longer than the captain's
DEF SPECIAL_SHOT_CHANCE EQU 80
DEF STYLE_SHOT EQU 3
DEF STYLE_HASTE EQU 4

DEF DIVE_THINKS EQU 30
DEF SURFACE_THINKS EQU 36
DEF DIVE_RIG EQU 26
DEF SURFACE_RIG EQU 9
DEF BITE_RANGE EQU 18
DEF BITE_RELOAD_FRAMES EQU 90
DEF BITE_POWER EQU 6 ; and 2 for each ring

Tactics_Think:
    ldh a, [hShipMoodWait]
    count_down
    ldh [hShipMoodWait], a
    fleet_byte wFleetBlocked
    count_down
    ld [hl], a
    call Tactics_Sight
    ldh a, [hIsGuardian]
    and a
    jr z, .choose
    ldh a, [hBearing]
    ld [wGuardianBearing], a
    ldh a, [hShipMood]
    cp MOOD_STRUCK
    jr nc, .choose
    call Fleet_IsInSight
    jr nc, .choose
    call Guardian_IsCharging
    ret z
.choose
    call Tactics_Choose
    ld b, THINKS_PER_TURN
    jp Sails_Trim

; out: hBearing, hRange, hIsLinedUp
Tactics_Sight:
    ldh a, [hShipOffsetX]
    ld b, a
    ldh a, [hShipOffsetY]
    ld c, a
    ldpair de, 0, 0
    call Fleet_Bearing
    ldh [hBearing], a
    ld e, a
    ld a, d
    ldh [hRange], a
    ld a, b
    add c
    sub d ; the lesser distance, which is the miss on a straight bearing
    bit 0, e
    jr z, .aim
    negate
    add d
.aim
    cp AIM_SLACK
    sbc a
    ldh [hIsLinedUp], a
    ret

; out: a = a heading, or NO_HEADING
Tactics_Choose:
    ld a, [wFleetPlace]
    ld hl, wOrders
    rst Lookup
    ld b, a
    ld [hl], 0
    ldh a, [hShipMood]
    cp MOOD_STRUCK
    jr nc, .beaten
    ASSERT ORDER_GIVEN == 1 << 7
    bit 7, b
    jr nz, Tactics_Obey
    ldh a, [hIsGuardian]
    and a
    jp nz, Guardian_Steer
    ldh a, [hShipKind]
    cp SHIP_MONSTER
    jp z, Tactics_Monster
    ldh a, [hShipMood]
    cp MOOD_HOSTILE
    jr z, Tactics_Pirate
    cp MOOD_CALM
    ldh a, [hShipHeading]
    jr z, Tactics_Navigate
    ldh a, [hBearing]
    add HEADING_COUNT / 2
    jr Tactics_Navigate

.beaten
    jr z, .drift
    ldh a, [hShipMoodWait]
    and a
    jr nz, .drift
    ldh [hShipKind], a
.drift
    ld a, NO_HEADING
    ret

; The host has the helm.
; in: b = its order
Tactics_Obey:
    push bc
    ld a, b
    ASSERT ORDER_SHOT_SHIFT == 4
    swap a
    and 3
    ld c, a
    call nz, Tactics_CanFire
    dec c
    call c, Tactics_Fire.fire
    pop bc
    ld a, b
    and ORDER_HEADING
    ASSERT ORDER_PILOTED == 1 << 6
    bit 6, b
    ret z
    jr Tactics_Navigate

Tactics_Pirate:
    ldh a, [hIsLinedUp]
    and a
    jr z, .steer
    ldh a, [hRange]
    cp FIRING_RANGE
    jr nc, .steer
    ldh a, [hBearing]
    ld b, a
    call Guns_Bear
    call z, Tactics_Fire

.steer
    ld a, [wFleetPlace]
    ld e, RANGE_PER_PLACE
    call Math_Multiply
    ld a, FIGHTING_RANGE
    add l
    ld b, a
    ld c, 0 ; points off the bearing: straight at the captain, across, or sheering away
    ldh a, [hRange]
    cp b
    jr nc, .turn
    ld c, 2
    cp CROWDED_RANGE
    jr nc, .turn
    inc c
.turn
    call .side
    cp HEADING_COUNT / 2
    ldh a, [hBearing]
    jr c, .starboard
    add c
    jr Tactics_Navigate
.starboard
    sub c
    jr Tactics_Navigate

; out: a = the points from the heading round to the captain
.side
    ldh a, [hShipHeading]
    ld b, a
    ldh a, [hBearing]
    sub b
    and HEADING_COUNT - 1
    ret

; Tacks if the course is into the wind, and keeps off the land.
; in: a = a course
; out: a = a heading
Tactics_Navigate:
    ld b, a
    ld hl, wWind
    sub [hl]
    and HEADING_COUNT - 1
    cp HEADING_COUNT / 2
    ld a, b
    jr nz, Tactics_AvoidLand
    ld a, [wSeaTicks]
    rlca
    rlca
    and 2
    dec a
    add b
    ; fallthrough

; in: a = a course
; out: a = the nearest heading with open water ahead
Tactics_AvoidLand:
    ld b, a
    ld hl, .turns
.try
    ld a, [hli]
    add b
    and HEADING_COUNT - 1
    bit 7, [hl]
    ret nz
    push af
    push bc
    push hl
    add a
    ld hl, .lookouts
    rst Lookup
    ld b, a
    inc hl
    ld c, [hl]
    call .sound
    pop hl
    pop bc
    pop de
    jr c, .try
    ld a, d
    ret

; out: carry if there is land at b, c, or halfway there for a ship that has touched it
.sound
    fleet_byte wFleetBlocked
    and a
    jp z, Fleet_Sound
    sra b
    sra c
    jp Fleet_Sound
.turns
    db 0, 1, 7, 2, 6, 4, -1
.lookouts
    DEF SLANT = LOOKOUT_REACH * 3 / 4
    db 0, -LOOKOUT_REACH, SLANT, -SLANT, LOOKOUT_REACH, 0, SLANT, SLANT
    db 0, LOOKOUT_REACH, -SLANT, SLANT, -LOOKOUT_REACH, 0, -SLANT, -SLANT

; out: carry if the guns are loaded and the ship is in sight, with the captain not hidden in a bank of fog
; clobbers: a
Tactics_CanFire:
    ldh a, [hShipReload]
    and a
    ret nz
    ld a, [wPatch]
    cp SEA_FOG
    ret z
    jp Fleet_IsInSight

; Fires toward the captain, if it can.
Tactics_Fire:
    call Tactics_CanFire
    ret nc
    ld c, SHOT_ROUND
    ldh a, [hShipGuns]
    and a
    jr z, .fire
    roll wFightStream, SALT_FIGHT
    ld b, a
    ldh a, [hShipStyle]
    and STYLE_SHOT
    jr z, .any
    bit 0, b
    jr z, .fire
    ld c, a
    jr .fire
.any
    ld a, b
    cp SPECIAL_SHOT_CHANCE
    jr nc, .fire
    and 1
    add SHOT_CHAIN
    ld c, a
; in: c = the kind of shot
.fire
    ldh a, [hBearing]
    ld b, a
    ldh a, [hShipStyle]
    ASSERT STYLE_HASTE == 4
    srl a
    srl a
    negate
    add PIRATE_RELOAD_FRAMES
    ld d, a
    ld a, c
    jp Guns_Fire

; It closes in under water, where no shot reaches it, and then comes up to bite, slow and in the open.
Tactics_Monster:
    ldh a, [hShipMoodWait]
    and a
    jr nz, .bite
    ldh a, [hShipMood]
    cp MOOD_SUBMERGED
    ldpair bc, MOOD_HOSTILE, SURFACE_THINKS
    ld d, SURFACE_RIG
    jr z, .change
    ldpair bc, MOOD_SUBMERGED, DIVE_THINKS
    ld d, DIVE_RIG
.change
    ld a, b
    ldh [hShipMood], a
    ld a, c
    ldh [hShipMoodWait], a
    ld a, d
    ldh [hShipRig], a
    ld a, BITE_RELOAD_FRAMES / 2 ; The captain has a moment to get clear.
    ldh [hShipReload], a

.bite
    ldh a, [hShipMood]
    cp MOOD_SUBMERGED
    jr z, .chase
    ldh a, [hRange]
    cp BITE_RANGE
    jr nc, .chase
    ldh a, [hShipReload]
    and a
    jr nz, .chase
    ld a, BITE_RELOAD_FRAMES
    ldh [hShipReload], a
    ldh a, [hShipGuns]
    add a
    add BITE_POWER
    ld b, a
    ld a, SHOT_ROUND
    call Captain_Suffer
.chase
    ldh a, [hBearing]
    jp Tactics_AvoidLand
