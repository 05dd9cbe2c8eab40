; The captain's ship: the helm, the sails, and running aground.

DEF FRAMES_PER_TURN EQU 5
DEF ACCELERATION EQU 2
DEF DRAG EQU 1
DEF DIAGONAL EQU 181 ; 256ths
; How far to the side the helmsman looks for a way round a corner, in pixels.
DEF SIDESTEP EQU 8
DEF BUMP_SPEED EQU 24
DEF BUMP_RUMBLE_FRAMES EQU 7
DEF NO_HEADING EQU $FF

Ship_Launch:
    ld a, BANK(World_Berths)
    ld hl, World_Berths + 2 * FACING_SOUTH
    ld de, wShipCellX
    ld bc, 2
    call Memory_FarCopy
    ld de, HOME_X * CELL_COLUMNS * 8
    ld a, [wShipCellX]
    call .place
    store_hl wShipX
    ld de, HOME_Y * CELL_ROWS * 8
    ld a, [wShipCellY]
    call .place
    store_hl wShipY
    ld hl, wShipCellX
    ld a, HOME_X
    ld [hli], a
    ld [hl], HOME_Y
    ld a, HEADING_EAST
    ld [wHeading], a
    ret

.place
    add a
    add a
    add a
    ld l, a
    ld h, 0
    add hl, de
    ret

Ship_Sail:
    ld hl, wSeaTicks
    inc [hl]
    call Ship_Steer
    ld hl, wVelocityX
    call Ship_Accelerate
    push af
    ld b, c
    ld hl, wVelocityY
    call Ship_Accelerate
    ld c, a
    pop af

    push bc
    ld b, a
    ld c, 0
    call Ship_Move
    ld hl, wVelocityX
    ld a, [wVelocityY]
    ldpair de, 0, 1
    call c, Ship_Strike
    pop bc
    ld b, 0
    call Ship_Move
    ret nc
    ld hl, wVelocityY
    ld a, [wVelocityX]
    ldpair de, 1, 0
    jp Ship_Strike

; Turns toward the D-pad, a point at a time. With no direction held the sails are slack.
; out: b, c = the velocity that the ship tends to, d = how quickly
Ship_Steer:
    ld hl, wTurnWait
    ld a, [hl]
    sub 1
    adc 0
    ld [hl], a
    call Joypad_Direction
    ld a, c
    add a
    add c
    add b
    add 4
    ld hl, .headings
    rst Lookup
    ld d, DRAG
    cp NO_HEADING
    ret z

    ld hl, wHeading
    sub [hl]
    and HEADING_COUNT - 1
    jr z, .onCourse
    cp HEADING_COUNT / 2 + 1
    sbc a
    cpl
    or 1 ; the shorter way round
    ld b, a
    ld a, [wTurnWait]
    and a
    jr nz, .onCourse
    ld a, FRAMES_PER_TURN
    ld [wTurnWait], a
    ld a, [hl]
    add b
    and HEADING_COUNT - 1
    ld [hl], a

.onCourse
    ld b, [hl]
    ld hl, wWind
    ld a, b
    sub [hl]
    and HEADING_COUNT - 1
    ld c, a
    ld a, [wWindStrength]
    add a
    add a
    add a
    add c
    ld hl, .speeds
    rst Lookup
    ld e, a
    ld a, b
    call Ship_Resolve
    ld d, ACCELERATION
    ret

; By the D-pad, row by row.
.headings
    db 7, 0, 1
    db 6, NO_HEADING, 2
    db 5, 4, 3

; By the wind's strength, then by the points between it and the heading. A broad reach is the fastest.
.speeds
    db 42, 46, 40, 30, 20, 30, 40, 46
    db 50, 56, 48, 34, 21, 34, 48, 56
    db 58, TOP_SPEED, 56, 38, 22, 38, 56, TOP_SPEED

; in: a = a heading, e = a length
; out: b, c = that length along the heading, across and down
; clobbers: a, de, hl
Ship_Resolve:
    ld c, a
    rra
    jr nc, .straight
    ld a, DIAGONAL
    call Math_Multiply
    ld e, h
.straight
    ld a, c
    call .across
    ld b, a
    ld a, c
    sub HEADING_EAST
    call .across
    ld c, a
    ret

.across
    ld d, a
    and HEADING_COUNT / 2 - 1
    ret z
    ld a, e
    bit 2, d
    ret z
    cpl
    inc a
    ret

; in: hl = a velocity and its fraction, b = what it tends to, d = how quickly
; out: a = the whole pixels to move
; clobbers: e, hl
Ship_Accelerate:
    ld e, d
.step
    ld a, [hl]
    add $80
    push de
    ld e, a
    ld a, b
    add $80
    sub e
    pop de
    jr z, .advance
    sbc a
    or 1
    add [hl]
    ld [hl], a
    dec e
    jr nz, .step
.advance
    ld a, [hli]
    push de
    ld e, a
    REPT 5
        sra a
    ENDR
    ld d, a
    ld a, e
    add a
    add a
    add a
    add [hl]
    ld [hl], a
    ld a, d
    adc 0
    pop de
    ret

; The way is blocked. If the ship is sailing straight and there is water a little to one side, it slips that way.
; in: b, c = the blocked move, d, e = a pixel to the side, hl = its velocity, a = the velocity to the side
Ship_Strike:
    and a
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
    ld hl, Sound_Bump
    jp Sound_Play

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
    call Ship_Test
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
Ship_Move:
    ld a, b
    or c
    ret z
    push bc
    call Ship_Test
    pop bc
    ret c
    load_hl wShipX
    ld a, b
    call Math_AddSigned
    store_hl wShipX
    load_hl wShipY
    ld a, c
    call Math_AddSigned
    store_hl wShipY
    and a
    ret

; \3 = the first tile that the hull would touch on axis \1 after a move of \2. \2 becomes the last.
MACRO hull_tiles
    load_hl wShip\1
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
Ship_Test:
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
    pop de
    scf
    ret

; out: hl = the next place in wObjects
Ship_Draw:
    ld a, [wHeading]
    ld e, 0
    cp HEADING_SOUTH + 1
    jr c, .picture
    ld e, OBJECT_FLIP_X
    cpl
    add HEADING_COUNT + 1
.picture
    add a
    add a
    add TILE_SHIP
    ld d, a
    ld a, [wSeaTicks] ; It bobs on the swell.
    swap a
    rra
    and 1
    add SHIP_SCREEN_Y - 10
    ld c, a
    ld b, SHIP_SCREEN_X - 8
    ld hl, wObjects
    jp Video_PutWideObject
