; The captain's ship: the helm, the guns' lanyard, and running aground.

; How far to the side the helmsman looks for a way round a corner, in pixels.
DEF SIDESTEP EQU 8
DEF BUMP_SPEED EQU 24
DEF BUMP_RUMBLE_FRAMES EQU 7
DEF HIT_RUMBLE_FRAMES EQU 14
DEF ROCK_DAMAGE EQU 4

Captain_Sail:
    ld hl, wShipKind
    call Ship_Load
    ld a, [wRelics]
    ldh [hShipFittings], a
    xor a
    ldh [hIsGuardian], a
    ld hl, wSilence
    inc a
    call Journal_Extend
    ld hl, wShipBurning
    call Relics_Burn
    call Joypad_Direction
    ld a, c
    add a
    add c
    add b
    add 4
    ld hl, Captain_Headings
    rst Lookup
    ld c, a
    call Stores_TurnFrames
    ld b, a
    ld a, c
    call Sails_Trim
    call Sails_Drive
    call Perils_Drift

    push bc
    ld c, 0
    call Captain_Move
    ld hl, hShipVelocityX
    ldh a, [hShipVelocityY]
    ldpair de, 0, 1
    call c, Captain_Strike
    pop bc
    ld b, 0
    call Captain_Move
    ld hl, hShipVelocityY
    ldh a, [hShipVelocityX]
    ldpair de, 1, 0
    call c, Captain_Strike

    ld a, [wSeaTicks]
    rra
    call c, Waters_Touch
    call Guns_Fly
    call Captain_Gunnery
    ld hl, wShipKind
    call Ship_Store
    call Sprites_DrawCaptain
    ld hl, wPendingDamage
    ld a, [hl]
    and a
    ret z
    ld [hl], 0
    ld b, a
    ld a, SHOT_ROUND
    ; fallthrough

; in: a = the kind of shot, b = its power
Captain_Suffer:
    ld hl, wRelics
    call Guns_Blunt
    ld hl, wShipHull
    call Guns_Harm
    ld hl, wShipCrew
    ld a, [hl]
    cp 1
    adc 0 ; The captain is always left.
    ld [hl], a
    ld a, HIT_RUMBLE_FRAMES
    ldh [hRumbleFrames], a
    ret

; in: b = a speed
; out: carry if the captain's ship makes no more than that, across or down
; clobbers: a, c
Captain_IsSlow:
    ld a, b
    add a
    inc a
    ld c, a
    ld a, [wShipVelocityX]
    add b
    cp c
    ret nc
    ld a, [wShipVelocityY]
    add b
    cp c
    ret

; clobbers: hl
Captain_LoseWay:
    ld hl, wShipVelocityX
    sra [hl]
    ld hl, wShipVelocityY
    sra [hl]
    ret

; B fires on the side of the nearest ship. While it is held, the guns wait until that ship is abeam. Select changes
; the shot.
Captain_Gunnery:
    ldh a, [hPressed]
    and PAD_SELECT
    jr z, .fire
    ld hl, wChosenShot
    inc [hl]
    ld a, [hl]
    sub SHOT_KINDS
    jr c, .chosen
    ld [hl], a
.chosen
    ld a, [hl]
    ld e, MESSAGE_LENGTH + 1
    call Math_Multiply
    ld de, .names
    add hl, de
    call Hud_Say
    play Sound_Tick
.fire
    ldh a, [hHeld]
    and PAD_B
    ret z
    ldh a, [hShipReload]
    and a
    ret nz
    ld hl, wNearestOffset
    ld d, [hl]
    inc hl
    ld e, [hl]
    ldpair bc, 0, 0
    call Fleet_Bearing
    ld b, a
    ldh a, [hPressed]
    and PAD_B
    jr nz, .pull
    ld a, d
    cp FIRING_RANGE
    ret nc
    ld a, [wNearestRange]
    inc a
    ret z
    call Guns_Bear
    ret nz
.pull
    xor a
    ld [wSilence], a
    ld a, [wIsGuardianOpen]
    ld [wWasGuardianOpen], a
    ld a, [wMorale]
    and a
    ld d, 0
    jr z, .sober
    ld d, -RUM_RELOAD_FRAMES
.sober
    ld a, [wChosenShot]
    jp Guns_Fire

.names
    strings MESSAGE_LENGTH, "Round shot: hull", "Chain shot: sails", "Grapeshot: crew"

; The way is blocked. If the ship is sailing straight and there is water a little to one side, it slips that way.
; in: b, c = the blocked move, d, e = a pixel to the side, hl = its velocity, a = the velocity to the side
Captain_Strike:
    and a
    ld a, [wBlockingTile]
    ld [wStruckTile], a
    jr nz, .stop
    push hl
    call .trySide
    jr nc, .slip
    xor a
    sub d
    ld d, a
    xor a
    sub e
    ld e, a
    call .trySide
    jr nc, .slip
    pop hl
.stop
    ld a, [hl]
    ld [hl], 0
    add BUMP_SPEED - 1
    cp 2 * BUMP_SPEED - 1
    ret c
    ld a, BUMP_RUMBLE_FRAMES
    ldh [hRumbleFrames], a
    ld a, [wStruckTile]
    sub TILE_ROCK
    cp TILE_COAST - TILE_ROCK
    ld hl, Sound_Bump
    jp nc, Sound_Play
    has_relic COPPER
    jp nz, Sound_Play
    ld a, ROCK_DAMAGE
    ld [wPendingDamage], a
    ld hl, .rocks
    jp Hud_Say

.rocks
    message "Rocks! Go gently!"

.trySide
    push bc
    push de
    ld l, SIDESTEP
.pixel
    ld a, b
    add d
    ld b, a
    ld a, c
    add e
    ld c, a
    dec l
    jr nz, .pixel
    call Captain_Test
    pop de
    pop bc
    ret

.slip
    pop hl
    ld b, d
    ld c, e
    ; fallthrough

; in: b, c = pixels across and down, signed
; out: carry if something is in the way, and then the ship has not moved
; clobbers: a, de, hl
Captain_Move:
    ld a, b
    or c
    ret z
    push bc
    call Captain_Test
    pop bc
    ret c
    call Ship_Shift
    and a
    ret

; \3 = the first tile that the hull would touch on axis \1 after a move of \2. \2 becomes the last.
MACRO hull_tiles
    load_hl hShip\1
    ld a, \2
    sub HULL_SIZE / 2
    call Math_AddSigned
    push hl
    call Math_Eighth
    ld \3, a
    pop hl
    ld a, HULL_SIZE - 1
    call Math_AddSigned
    call Math_Eighth
    ld \2, a
ENDM

; in: b, c = pixels across and down, signed
; out: carry if the hull would touch a solid tile there
; clobbers: a, bc, de, hl
Captain_Test:
    hull_tiles X, b, d
    hull_tiles Y, c, e
.row
    push de
.tile
    call Cache_Locate
    ld l, [hl]
    ld h, HIGH(TileTraits)
    ld a, [hl]
    and SOLID
    jr nz, .blocked
    ld a, l
    ld [wBlockingTile], a
    ld a, d
    inc d
    cp b
    jr nz, .tile
    pop de
    ld a, e
    inc e
    cp c
    jr nz, .row
    ret
.blocked
    ld a, l
    ld [wBlockingTile], a
    pop de
    scf
    ret

; By the D-pad, row by row.
Captain_Headings:
    db 7, 0, 1
    db 6, NO_HEADING, 2
    db 5, 4, 3
