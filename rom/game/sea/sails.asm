; How any ship turns and gathers way. These routines work on the one that has been brought into hShip.

EXPORT DEF ACCELERATION EQU 2
DEF DRAG EQU 1
EXPORT DEF DIAGONAL EQU 181 ; 256ths
DEF MONSTER_SPEED EQU 56
EXPORT DEF SWEEPS_SPEED EQU 40

; A shot's fields are copied only while it shows.
DEF FIELDS_BEFORE_SHOT EQU wShipShotKind - wShipKind

; in: hl = a ship
; clobbers: a, hl
Ship_Load:
    FOR FIELD, SHIP_SIZE
        IF FIELD == FIELDS_BEFORE_SHOT
            and a
            ret z
        ENDC
        ld a, [hli]
        ldh [hShipKind + FIELD], a
    ENDR
    ret

; in: hl = a ship
; clobbers: a, hl
Ship_Store:
    FOR FIELD, SHIP_SIZE
        IF FIELD == FIELDS_BEFORE_SHOT
            and a
            ret z
        ENDC
        ldh a, [hShipKind + FIELD]
        ld [hli], a
    ENDR
    ret

; Turns toward a heading, a point at a time, and sets the velocity that the ship tends to.
; in: a = the heading, or NO_HEADING to let the sails go slack, b = the calls from one turn to the next
; clobbers: a, bc, de, hl
Sails_Trim:
    ld c, a
    ldh a, [hShipTurnWait]
    count_down
    ldh [hShipTurnWait], a
    ld d, a
    ld a, c
    cp NO_HEADING
    jr c, .steer
    xor a
    ldh [hShipTargetX], a
    ldh [hShipTargetY], a
    ret

.steer
    ld hl, hShipHeading
    inc d
    dec d
    jr nz, .onCourse
    sub [hl]
    and HEADING_COUNT - 1
    jr z, .onCourse
    cp HEADING_COUNT / 2 + 1
    sbc a
    cpl
    or 1 ; the shorter way round
    add [hl]
    and HEADING_COUNT - 1
    ld [hl], a
    ld a, b
    ldh [hShipTurnWait], a

.onCourse
    ld b, [hl]
    ld e, MONSTER_SPEED
    ldh a, [hShipKind]
    cp SHIP_MONSTER
    jr z, .rig
    ldh a, [hIsGuardian]
    and a
    jr nz, .rig
    ld hl, wWind
    ld a, b
    sub [hl]
    and HEADING_COUNT - 1
    ld c, a
    ld a, [wSailingWind]
    add a
    add a
    add a
    add c
    ld hl, .speeds
    rst Lookup
    ld e, a
    cp SWEEPS_SPEED
    jr nc, .rig
    has_fitting SWEEPS, hShipFittings
    jr z, .rig
    ld e, SWEEPS_SPEED
.rig
    ldh a, [hShipTatters]
    ld c, a
    ldh a, [hShipRig]
    sub c
    call Math_Multiply
    REPT 3
        add hl, hl
    ENDR
    ld e, h
    ld a, b
    call Ship_Resolve
    ld a, b
    ldh [hShipTargetX], a
    ld a, c
    ldh [hShipTargetY], a
    ret

; By the wind's strength, then by the points between it and the heading. A broad reach is the fastest.
.speeds
    db 42, 46, 40, 30, 20, 30, 40, 46
    db 50, 56, 48, 34, 21, 34, 48, 56
    db 58, TOP_SPEED, 56, 38, 22, 38, 56, TOP_SPEED
    ds HEADING_COUNT, 30
    ds HEADING_COUNT, 60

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
    negate
    ret

; Ages the ship's timers, and brings its velocity a step toward the target.
; out: b, c = the whole pixels to move, across and down
; clobbers: a, de, hl
Sails_Drive:
    ldh a, [hShipReload]
    count_down
    ldh [hShipReload], a
    ldh a, [hShipFlash]
    count_down
    ldh [hShipFlash], a

    ldh a, [hShipTargetX]
    ld b, a
    ldh a, [hShipTargetY]
    ld c, a
    or b
    ld d, DRAG
    jr z, .axes
    ld d, ACCELERATION
.axes
    ld hl, hShipVelocityX
    ld a, b
    call .axis
    ld b, a
    ASSERT hShipVelocityY == hShipVelocityX + 2
    inc l
    ld a, c
    call .axis
    ld c, a
    ret

; in: hl = a velocity and its fraction, a = its target, d = the most that it can change by
.axis
    sub [hl] ; A ship turns a point at a time, so the two are less than 128 apart.
    jr z, .change
    bit 7, a
    jr nz, .fall
    cp d
    jr c, .change
    ld a, d
    jr .change
.fall
    add d
    jr c, .near
    xor a
.near
    sub d
.change
    add [hl]
    ld [hli], a
    ; Eight times the velocity is in 256ths of a pixel.
    rlca
    rlca
    rlca
    ld e, a
    and %11111000
    add [hl]
    ld [hl], a
    ld a, e
    adc 4 ; The whole pixels are the low three bits, signed.
    and 7
    sub 4
    ret

; Moves the ship, whatever is in the way.
; in: b, c = pixels across and down, signed
; clobbers: a, hl
Ship_Shift:
    ld hl, hShipX
    ld a, b
    call .axis
    ld hl, hShipY
    ld a, c
.axis
    bit 7, a
    jr nz, .back
    add [hl]
    ld [hli], a
    ret nc
    inc [hl]
    ret
.back
    add [hl]
    ld [hli], a
    ret c
    dec [hl]
    ret
