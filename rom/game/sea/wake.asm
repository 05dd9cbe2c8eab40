; The foam that the ship leaves behind, and the smoke of guns.

DEF FRAMES_PER_WAKE EQU 4
DEF WAKE_FRAMES EQU WAKE_COUNT * FRAMES_PER_WAKE
DEF WAKE_PICTURES EQU 3
DEF WAKE_SPEED EQU 12
DEF STERN_DISTANCE EQU 9
DEF WATERLINE EQU 2
ASSERT WAKE_FRAMES == 8 * WAKE_PICTURES

Wake_Clear:
    ld hl, wWakes
    ld bc, WAKE_COUNT * WAKE_SIZE
    xor a
    jp Memory_Fill

; Ages the foam, and adds to it while the ship has way on.
Wake_Spread:
    ld hl, wWakes
    ld de, 0 ; a spent one
    ld b, WAKE_COUNT
.age
    ld a, [hl]
    count_down
    ld [hl], a
    jr nz, .next
    ld d, h
    ld e, l
.next
    REPT WAKE_SIZE
        inc hl
    ENDR
    dec b
    jr nz, .age
    ld a, [wSeaTicks]
    and FRAMES_PER_WAKE - 1
    ret nz
    or d
    ret z
    call Fleet_IsCrowded
    ret nc
    ld a, [wShipVelocityX]
    call .isSlow
    ld a, [wShipVelocityY]
    call c, .isSlow
    ret c

    push de
    ld a, [wShipHeading]
    ld e, STERN_DISTANCE
    call Ship_Resolve
    pop hl
    ld a, WAKE_FRAMES
    ld [hli], a
    ld a, [wShipX]
    sub b
    ld [hli], a
    ld a, [wShipY]
    sub c
    ld [hl], a
    ret

.isSlow
    add WAKE_SPEED
    cp 2 * WAKE_SPEED + 1
    ret

Wake_Draw:
    ld hl, wObjects + WAKE_OBJECTS * OBJECT_SIZE
    ld de, wWakes
    ld b, WAKE_COUNT
.wake
    ld a, [de]
    inc de
    and a
    jr nz, .live
    ld [hl], a
    ld a, l
    add OBJECT_SIZE
    ld l, a
    inc de
    inc de
    jr .next
.live
    push bc
    push af
    ldh a, [hScrollX]
    ld b, a
    ld a, [de]
    inc de
    sub b
    sub 4
    ld b, a
    ldh a, [hScrollY]
    ld c, a
    ld a, [de]
    inc de
    sub c
    sub 8 - WATERLINE
    ld c, a
    pop af
    push de
    cpl
    add WAKE_FRAMES + 1 ; its age
    rra
    rra
    and 6
    add TILE_WAKE
    ld d, a
    ld e, 0
    call Video_PutObject
    pop de
    pop bc
.next
    dec b
    jr nz, .wake
    ret

; Leaves a puff of smoke beside the ship in hand, which has just fired.
Wake_Smoke:
    call Fleet_IsCrowded
    ret nc
    ldh a, [hShipShotHeading]
    ld e, STERN_DISTANCE
    call Ship_Resolve
    ld hl, wWakes
    ld a, WAKE_FRAMES
    ld [hli], a
    ldh a, [hShipX]
    add b
    ld [hli], a
    ldh a, [hShipY]
    add c
    ld [hl], a
    ret
