; A guardian on the screen: 32 by 32 pixels, its hazards, and its health on the bar.
;
; It takes the objects of the foam and the rain. A line has room for the captain's three, its four and three hazards, and
; the hazards swap order in every frame.

DEF GUARDIAN_OBJECTS EQU WAKE_OBJECTS
DEF GUARDIAN_OBJECT_COUNT EQU 8
EXPORT DEF HAZARD_OBJECTS EQU GUARDIAN_OBJECTS + GUARDIAN_OBJECT_COUNT
DEF GUARDIAN_SIDE EQU 32
DEF POSE_TILES EQU 16
DEF TILE_HAZARD EQU TILE_GUARDIAN + 3 * POSE_TILES
DEF HEALTH_PLANKS EQU MESSAGE_LENGTH - GUARDIAN_NAME_LENGTH - 1
ASSERT HAZARD_OBJECTS + HAZARD_COUNT <= GUIDE_OBJECTS
ASSERT OBJECTS_PER_SHIP + GUARDIAN_SIDE / 8 + HAZARD_COUNT / 2 <= 10

Guardian_Draw:
    ld hl, wObjects + GUARDIAN_OBJECTS * OBJECT_SIZE
    ld de, OBJECT_SIZE
    xor a
    REPT GUARDIAN_OBJECT_COUNT + HAZARD_COUNT
        ld [hl], a
        add hl, de
    ENDR
    call Guardian_DrawHazards

    ld a, [wFleet + wShipOffsetX - wShipKind]
    ld b, a
    add SHIP_SCREEN_X + GUARDIAN_SIDE / 2
    cp SCREEN_WIDTH + GUARDIAN_SIDE
    ret nc
    ld a, [wFleet + wShipOffsetY - wShipKind]
    ld c, a
    add SHIP_SCREEN_Y + GUARDIAN_SIDE / 2
    cp 2 * SHIP_SCREEN_Y + GUARDIAN_SIDE
    ret nc
    ld a, [wFleet + SHIP_AT_MOOD]
    cp MOOD_SINKING
    ld d, POSE_OPEN
    ld a, [wSeaTicks]
    jr z, .flicker
    ld a, [wGuardianPose]
    ld d, a
    ld a, [wFleet + wShipFlash - wShipKind]
.flicker ; It shudders when it is hit, and as it goes down.
    and 2
    add b
    add SHIP_SCREEN_X - GUARDIAN_SIDE / 2
    ld b, a
    ld a, [wSeaTicks]
    swap a
    rra
    and 1
    add c
    add SHIP_SCREEN_Y - GUARDIAN_SIDE / 2 - 2
    ld c, a
    ASSERT POSE_TILES == 16
    ld a, d
    swap a
    add TILE_GUARDIAN
    ld d, a
    guardian_field GUARDIAN_PALETTE
    ld e, a
    ld hl, wObjects + GUARDIAN_OBJECTS * OBJECT_SIZE
    push bc
    call .row
    pop bc
    ld a, c
    add GUARDIAN_SIDE / 2
    ld c, a
.row
    ld a, [wIsGuardianMirrored]
    and a
    ld a, 8
    jr z, .object
    ASSERT OBJECT_FLIP_X == 1 << 5
    set 5, e
    ld a, b
    add GUARDIAN_SIDE - 8
    ld b, a
    ld a, -8
.object
    REPT GUARDIAN_SIDE / 8
        push af
        call Video_PutObject
        inc d
        inc d
        pop af
        push af
        add b
        ld b, a
        pop af
    ENDR
    ret

Guardian_DrawHazards:
    ld a, [wHazardCount]
    and a
    ret z
    ld hl, wObjects + HAZARD_OBJECTS * OBJECT_SIZE
    ld de, wHazards
.hazard
    push af
    push de
    ldh a, [hScrollX]
    ld b, a
    ld a, [de]
    sub b
    sub 4
    ld b, a
    inc de
    ldh a, [hScrollY]
    ld c, a
    ld a, [de]
    sub c
    sub 8
    ld c, a
    ld a, [wGuardianTell]
    and a
    ldpair de, TILE_WARNING, 2
    jr nz, .frame
    ldpair de, TILE_HAZARD, 1
.frame
    ld a, [wSeaTicks]
    rra
    and 2
    add d
    ld d, a
    push hl
    ld a, [wSeaTicks]
    rra
    jr nc, .put
    ld a, (2 * HAZARD_OBJECTS + HAZARD_COUNT - 1) * OBJECT_SIZE % 256
    sub l
    ld l, a
.put
    call Video_PutObject
    pop hl
    ld a, l
    add OBJECT_SIZE
    ld l, a
    pop de
    REPT HAZARD_SIZE
        inc de
    ENDR
    pop af
    dec a
    jr nz, .hazard
    ret

; Its name and its health, in the bottom row of the bar.
Guardian_DrawBar:
    guardian_field GUARDIAN_NAME
    call Hud_Print
    guardian_field GUARDIAN_PHASES + PHASE_HULL
    ld c, a
    ld a, [wGuardianHull]
    ld e, 2 * HEALTH_PLANKS
    call Math_Multiply
    ; Half a plank for each share of its hull, or part of one.
    ld d, -1
    ld a, c
    negate
    ld e, a
    ld a, h
    or l
    jr z, .gauge
    dec hl
    xor a
.share
    inc a
    add hl, de
    jr c, .share
.gauge
    ld hl, wHudRows + MAP_WIDTH + SCREEN_COLUMNS - HEALTH_PLANKS
    ldpair bc, HEALTH_PLANKS, 2
    ld d, TILE_HUD_PLANK
    jp Hud_Gauge
