; The other ships, and monsters, frame by frame.
;
; Only those in sight feel the land, so the rules never need a cell that the worker may not have made. One that is out
; of sight comes into it only over water.

DEF LOST_X EQU 190
DEF LOST_Y EQU 170
DEF BOW_LENGTH EQU 6
; After touching land a ship sounds closer by, for so many turns to think. That finds a pier, which is thin.
DEF FEELING_THINKS EQU 12
DEF CROWD EQU 3
DEF HAIL_REACH EQU 32
ASSERT BOW_LENGTH <= SIGHT_MARGIN

Fleet_Sail:
    xor a
    ld [wIsMerchantNear], a
    ld [wFleetPlace], a
    ld [wFleetCount], a
    dec a
    ld [wNearestRange], a
    ld a, [wFleet]
    and a
    call z, Guardian_Dismiss
    call Fleet_StartSoundings
    ld a, [wGuardian]
    ldh [hIsGuardian], a
    ld hl, wFleet
.ship
    push hl
    ld a, [hl]
    ldh [hShipKind], a
    and a
    jr z, .draw
    call Ship_Load
    fleet_byte wFleetFittings
    ldh [hShipFittings], a
    ld hl, wFleetCount
    inc [hl]
    call Fleet_SailShip
    pop hl
    push hl
    call Ship_Store
.draw
    call Sprites_DrawFleetShip
    xor a
    ldh [hIsGuardian], a
    pop hl
    ld de, SHIP_SIZE
    add hl, de
    ld a, [wFleetPlace]
    inc a
    ld [wFleetPlace], a
    cp FLEET_SIZE
    jr nz, .ship
    ret

; In a crowded fight there is no foam and the water moves at a quarter of its pace, which leaves the worker its time.
; out: carry unless it is one
; clobbers: a
Fleet_IsCrowded:
    ld a, [wFleetCount]
    cp CROWD
    ret

Fleet_SailShip:
    ldh a, [hIsGuardian]
    and a
    call nz, Guardian_Act
    call Guns_Threaten
    ; They take turns to think, one in each frame.
    ld a, [wSeaTicks]
    ld hl, wFleetPlace
    xor [hl]
    and FLEET_SIZE - 1
    call z, Tactics_Think
    call Fleet_Move
    jp c, Fleet_Lose
    call Fleet_IsInSight
    ret nc
    call Guns_Receive
    call Relics_Ram
    ldh a, [hShipMood]
    cp MOOD_STRUCK
    ret nc
    ld a, [wSeaTicks]
    and FRAMES_PER_BURN - 1
    jr nz, .range
    fleet_byte wFleetBurning
    call Relics_Burn

.range
    call Fleet_Range
    ld hl, wNearestRange
    cp [hl]
    ret nc
    ld [hli], a
    ld b, a
    ldh a, [hShipOffsetX]
    ld [hli], a
    ldh a, [hShipOffsetY]
    ld [hl], a
    ldh a, [hShipMood]
    ASSERT MOOD_CALM == 0
    and a
    ret nz
    ldh a, [hShipKind]
    cp SHIP_MERCHANT
    ret nz
    ld a, b
    cp HAIL_REACH
    ret nc
    ld a, 1
    ld [wIsMerchantNear], a
    ret


; out: a = the range of the ship in hand: the greater of its distances across and down
; clobbers: b
Fleet_Range:
    ldh a, [hShipOffsetX]
    bit 7, a
    jr z, .across
    negate
.across
    ld b, a
    ldh a, [hShipOffsetY]
    bit 7, a
    jr z, .down
    negate
.down
    cp b
    ret nc
    ld a, b
    ret

; The ship in hand has dropped below the horizon.
Fleet_Lose:
    xor a
    ldh [hShipKind], a
    ldh a, [hIsGuardian]
    and a
    ret nz
    ldh a, [hShipMood]
    call Fleet_IsHostile
    ret nc
    ld hl, wFleet
    ld c, 0
    REPT FLEET_SIZE
        call .count
    ENDR
    dec c ; Its own place has not been cleared yet.
    ret nz
    xor a
    announce EVENT_ESCAPE
    ld hl, .escape
    jp Hud_Say

.count
    ld b, [hl]
    ld de, wShipMood - wShipKind
    add hl, de
    ld a, [hl]
    ld de, wShipEnd - wShipMood
    add hl, de
    inc b
    dec b
    ret z
    call Fleet_IsHostile
    ret nc
    inc c
    ret

.escape
    message "You slipped away."

; in: a = a mood
; out: carry if it means harm
Fleet_IsHostile:
    sub MOOD_HOSTILE
    cp MOOD_STRUCK - MOOD_HOSTILE
    ret

; out: carry if the ship in hand is in sight
; clobbers: a
Fleet_IsInSight:
    ldh a, [hShipOffsetX]
    add SIGHT_X
    cp 2 * SIGHT_X + 1
    ret nc
    ldh a, [hShipOffsetY]
    add SIGHT_Y
    cp 2 * SIGHT_Y + 1
    ret

; Near the captain, low bytes are enough for the offset on axis \1. It is also left in \2.
MACRO near_offset
    ld hl, wShip\1
    ldh a, [hShip\1]
    sub [hl]
    ldh [hShipOffset\1], a
    ld \2, a
ENDM

; out: carry if the ship in hand is now too far off
Fleet_Move:
    call Sails_Drive
    ld hl, hShipOffsetX
    ld d, [hl]
    inc l
    ld e, [hl]
    call Fleet_IsInSight
    jr nc, .unseen
    near_offset X, d
    near_offset Y, e
    call Fleet_IsInSight
    jr c, .seen

.unseen
    push de
    call Ship_Shift
    call Fleet_Measure
    pop de ; where it was, out of sight
    ret c
    call Fleet_IsInSight
    ret nc
    push de
    ldpair bc, 0, 0
    call Fleet_Sound
    pop de
    ret nc
    ldh a, [hShipOffsetX]
    negate
    add d
    ld b, a
    ldh a, [hShipOffsetY]
    negate
    add e
    ld c, a
    jr .shift

.seen
    push bc
    ld a, b
    call .bow
    ld b, a
    ld c, 0
    call nz, Fleet_Sound
    pop bc
    jr nc, .down
    call .touch
    ld b, a
    ldh [hShipVelocityX], a
.down
    push bc
    ld a, c
    call .bow
    ld c, a
    call nz, Fleet_Sound
    pop bc
    jr nc, .shift
    call .touch
    ld c, a
    ldh [hShipVelocityY], a
.shift
    call Ship_Shift
    ld hl, hShipOffsetX
    ld a, [hl]
    add b
    ld [hli], a
    ld a, [hl]
    add c
    ld [hl], a
    and a
    ret

; out: a = 0
.touch
    fleet_byte wFleetBlocked
    ld [hl], FEELING_THINKS
    xor a
    ret

; out: a = the bow's reach for a move of a, z and no carry if that is none
.bow
    and a
    ret z
    add a
    sbc a
    and -2 * BOW_LENGTH
    add BOW_LENGTH
    and a
    ret

; \1 = the axis, \2 = the distance at which a ship is lost.
MACRO measure_axis
    ld hl, wShip\1
    ldh a, [hShip\1]
    sub [hl]
    ld e, a
    inc hl
    ldh a, [hShip\1 + 1]
    sbc [hl]
    ld d, a
    ld b, \2
    call Fleet_Narrow
    ldh [hShipOffset\1], a
ENDM

; Brings the offsets of the ship in hand up to date.
; out: carry if it is too far off
; clobbers: a, b, de, hl
Fleet_Measure:
    measure_axis X, LOST_X
    ret c
    measure_axis Y, LOST_Y
    ret

; in: de = a signed distance, b = a limit
; out: a = the distance, as far as a signed byte reaches; carry if it is past the limit
Fleet_Narrow:
    ld a, d
    and a
    ld a, e
    jr z, .limit
    inc d
    scf
    ret nz
    cpl
    call .limit
    cpl
    ret
.limit
    cp b
    ccf
    ret c
    bit 7, a
    ret z
    ld a, 127
    ret

; Notes the tile where soundings start on axis \1, and how far into it, so that each takes only bytes.
MACRO start_soundings
    load_hl wShip\1
    ld de, -SIGHT_\1 - SIGHT_MARGIN
    add hl, de
    ld a, l
    and 7
    ldh [hSoundingPixel\1], a
    call Math_Eighth
    ldh [hSoundingTile\1], a
ENDM

Fleet_StartSoundings:
    start_soundings X
    start_soundings Y
    ret

; \3 = the tile on axis \1 that is \2 pixels from the ship in hand. Returns from the routine if it is beyond sight.
MACRO sounding_tile
    ldh a, [hShipOffset\1]
    add \2
    add SIGHT_\1 + SIGHT_MARGIN
    cp 2 * (SIGHT_\1 + SIGHT_MARGIN) + 1
    ret nc
    ld hl, hSoundingPixel\1
    add [hl]
    rra
    rra
    rra
    and 31
    inc l
    add [hl]
    ld \3, a
ENDM

; Sounds the water at b, c pixels from the ship in hand. What is beyond sight counts as clear.
; out: carry if it is solid
; clobbers: a, de, hl
Fleet_Sound:
    sounding_tile X, b, d
    sounding_tile Y, c, e
    call Cache_Locate
    ld l, [hl]
    ld h, HIGH(TileTraits)
    ld a, [hl]
    and SOLID
    ret z
    scf
    ret

MACRO unsign
    ld a, \1
    add 128
    ld \1, a
ENDM

; in: b, c = from, d, e = to, all signed offsets from the captain's ship
; out: a = the bearing, b, c = the distances across and down, d = the greater of those
; clobbers: e, hl
Fleet_Bearing:
    unsign b
    unsign c
    unsign d
    unsign e
    call Math_Bearing
    ld e, a
    ld d, b
    ld a, b
    cp c
    ld a, e
    ret nc
    ld d, c
    ret
