; A guardian's attacks. Each is a few hazards, which are marks on the water while it winds up, and then strike or fly.

EXPORT DEF HAZARD_REACH EQU 9
DEF HAZARD_SPEED EQU 2
DEF MUZZLE_DISTANCE EQU 20
DEF BEAM_SPACING EQU 16
DEF CAGE_RADIUS EQU 28

; clobbers: a
Hazards_Clear:
    xor a
    ld [wHazardCount], a
    ret

; Marks the attack of the step that has just begun. The guardian is in hand, and heads for the captain.
Hazards_Lay:
    call Hazards_Clear
    ld a, [wGuardianStep]
    load_entry .attacks - 2 * STEP_MORTAR
    jp hl
.attacks
    dw .mortar, .mortar, .fan, .ring, .beam, .cage, .charge

.mortar
    ldpair bc, 0, 0
    call Hazards_AddByCaptain
    ld a, [wShipHeading]
    ld e, 2 * BEAM_SPACING - 4
    call Ship_Resolve
    push bc
    call Hazards_AddByCaptain
    pop bc
    sla b
    sla c
    jr Hazards_AddByCaptain

.fan
    ldpair de, -1, 3
    jr .volley
.ring
    ldpair de, -2, HAZARD_COUNT
; in: d = the first one's points off the heading, e = how many
.volley
    push de
    ldh a, [hShipHeading]
    add d
    and HEADING_COUNT - 1
    push af
    ld e, MUZZLE_DISTANCE
    call Ship_Resolve
    call Hazards_AddByGuardian
    pop af
    push hl
    ld e, HAZARD_SPEED
    call Ship_Resolve
    pop hl
    ld [hl], c
    dec hl
    ld [hl], b
    pop de
    inc d
    dec e
    jr nz, .volley
    ret

.beam
.charge
    ldpair de, 5, BEAM_SPACING + 8
.mark
    push de
    ldh a, [hShipHeading]
    call Ship_Resolve
    call Hazards_AddByGuardian
    pop de
    ld a, e
    add BEAM_SPACING
    ld e, a
    dec d
    jr nz, .mark
    ret

.cage ; It leaves a way out on each beam.
    ld hl, .bars
.bar
    ld a, [wShipHeading]
    add [hl]
    and HEADING_COUNT - 1
    push hl
    ld e, CAGE_RADIUS
    call Ship_Resolve
    call Hazards_AddByCaptain
    pop hl
    inc hl
    bit 7, [hl]
    jr z, .bar
    ret
.bars
    db 0, 1, 3, 4, 5, 7, -1

; in: b, c = its offset from the guardian
; out: hl = its last byte
Hazards_AddByGuardian:
    ldh a, [hShipOffsetX]
    add b
    ld b, a
    ldh a, [hShipOffsetY]
    add c
    ld c, a
    ; fallthrough

; The same, from the captain's ship.
Hazards_AddByCaptain:
    ld hl, wHazardCount
    ld a, [hl]
    inc [hl]
    ASSERT HAZARD_SIZE == 4
    add a
    add a
    ld hl, wHazards
    rst Lookup
    ld a, [wShipX]
    add b
    ld [hli], a
    ld a, [wShipY]
    add c
    ld [hli], a
    xor a
    ld [hli], a
    ld [hl], a
    ret

; Once a frame. They last as long as their step, but a charge's are only marks.
Hazards_Run:
    ld a, [wGuardianTell]
    and a
    ret nz
    ld a, [wGuardianStep]
    sub STEP_MORTAR
    cp STEP_CHARGE - STEP_MORTAR
    jp nc, Hazards_Clear
    call Fleet_IsInSight
    jp nc, Hazards_Clear
    ld a, [wHazardCount]
    and a
    ret z
    ld e, a
    ld hl, wHazards
.hazard
    ld a, [hli]
    ld b, a
    ld a, [hli]
    ld c, a
    ld a, [hli]
    add b
    ld b, a
    ld a, [hld]
    add c
    ld c, a
    dec hl
    ld [hld], a
    ld [hl], b
    push hl
    ld a, [wShipX]
    sub b
    add HAZARD_REACH
    cp 2 * HAZARD_REACH + 1
    jr nc, .next
    ld a, [wShipY]
    sub c
    add HAZARD_REACH
    cp 2 * HAZARD_REACH + 1
    push de
    call c, Guardian_Hurt
    pop de
.next
    pop hl
    ld a, HAZARD_SIZE
    rst Lookup
    dec e
    jr nz, .hazard
    ret
