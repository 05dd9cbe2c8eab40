; The foam that the ship leaves behind, the smoke of guns, and splinters.

DEF FRAMES_PER_WAKE EQU 8
DEF WAKE_FRAMES EQU (WAKE_COUNT - 1) * FRAMES_PER_WAKE
DEF WAKE_PICTURES EQU 3
DEF WAKE_SPEED EQU 12
DEF STERN_DISTANCE EQU 9
DEF WATERLINE EQU 2
ASSERT WAKE_FRAMES == 16 * WAKE_PICTURES
; Splinters age this many times as fast.
DEF SPLINTER_PACE EQU 3

Wake_Clear:
    ld a, 1
    ld [wWakeFrames], a
    ld hl, wWakes
    ld bc, WAKE_COUNT * WAKE_SIZE
    xor a
    jp Memory_Fill

; Ages the foam, and adds to it while the ship has way on.
Wake_Spread:
    call Fleet_IsCrowded
    jr c, .some
    ld a, [wWakeFrames]
    and a
    ret z
.some
    ld hl, wWakes
    ld de, 0 ; a spent one
    ld b, WAKE_COUNT - 1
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
    ld a, [hl]
    and a
    jr z, .spread
    sub SPLINTER_PACE
    ld [hl], a
.spread
    ld a, [wSeaTicks]
    and FRAMES_PER_WAKE - 1
    ret nz
    or d
    ret z
    call Fleet_IsCrowded
    ret nc
    ld b, WAKE_SPEED
    call Captain_IsSlow
    ret c

    push de
    ld a, [wShipHeading]
    ld e, STERN_DISTANCE
    call Ship_Resolve
    pop hl
    call Wake_Begin
    ld a, [wShipX]
    sub b
    ld [hli], a
    ld a, [wShipY]
    sub c
    ld [hl], a
    ret


; in: hl = one of wWakes
; out: hl = its place
Wake_Begin:
    ld a, WAKE_FRAMES + 1
    ld [wWakeFrames], a
    dec a
    ld [hli], a
    ret

Wake_Draw:
    ld hl, wWakeFrames
    ld a, [hl]
    and a
    ret z
    dec [hl]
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
    rra
    and 6
    ld d, a
    ld a, l
    cp (WAKE_OBJECTS + WAKE_COUNT - 1) * OBJECT_SIZE
    ld a, TILE_WAKE
    jr nz, .tile
    ld a, TILE_SPLINTERS
.tile
    add d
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
    call Wake_Begin
    ldh a, [hShipX]
    add b
    ld [hli], a
    ldh a, [hShipY]
    add c
    ld [hl], a
    ret

; Splinters fly from the ship in hand.
; clobbers: a, hl
Wake_Splinter:
    call Fleet_IsCrowded
    ret nc
    ld hl, wWakes + (WAKE_COUNT - 1) * WAKE_SIZE
    call Wake_Begin
    ldh a, [hShipX]
    add 6
    ld [hli], a
    ldh a, [hShipY]
    sub 10
    ld [hl], a
    ret
