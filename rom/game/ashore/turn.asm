; The rules ashore go in turns, and take no time: only the routines named Stage_ wait or draw, and the rules read nothing
; that those write but wMenuAnswer. So a host can try out every turn from every position, with those routines cut out.

; A turn is a step in one of the four directions, or one of these.
EXPORT DEF TURN_USE EQU 4
EXPORT DEF TURN_WAIT EQU 5
EXPORT DEF TURN_RESTART EQU 6

; in: c = the turn
Turn_Take::
    ld a, NO_STEP
    ld [wStepDirection], a
    call .act
    ld a, [wLeaving]
    and a
    ret nz
    jp Events_PlayScene

.act
    ld a, c
    cp TURN_USE
    jr c, Turn_Walk
    jp z, Events_Use
    cp TURN_RESTART
    jp z, Room_Restart
    call Actors_Beat
    jp Events_Challenge

; in: a = the direction
Turn_Walk:
    ld [wPlayerFacing], a
    call Turn_Step
    jr nc, .refused
    ld a, [wPlayerFacing]
    ld [wStepDirection], a
    call Actors_Beat
.arrive
    call Stage_Settle
    call Events_Arrive
    call nc, Turn_Carry
    jr nc, .arrive
    xor a
    ld [wIsCarried], a
    ret

.refused ; Walking into a gate tries its lock, and pushing on out through a door also takes it.
    call Turn_Ahead
    call Blocks_TraitsAt
    ld a, [hl]
    cp BLOCK_GATE
    jp z, Events_Read
    ASSERT BLOCK_NOWHERE == 0
    and a
    ret nz
    jp Events_Warp

; Slick rock and streams take the captain on.
; out: carry once the captain is at rest
Turn_Carry:
    ld a, [wPlayerSpot]
    ld c, a
    call Blocks_TraitsAt
    ld a, [hl]
    cp BLOCK_SLICK
    jr z, .slide
    sub BLOCK_STREAM_DOWN
    cp 4
    ccf
    ret c
    ld [wPlayerFacing], a
.slide
    ld a, 1
    ld [wIsCarried], a
    call Turn_Step
    ccf
    ret

; out: c = the spot that the captain faces
; clobbers: a
Turn_Ahead:
    ld a, [wPlayerSpot]
    ld c, a
    ; fallthrough

; in and out: c = a spot, and then the next that way
Turn_Beyond:
    ld a, [wPlayerFacing]
    jp Blocks_Advance

; out: carry if the captain has moved
Turn_Step:
    call Turn_Ahead
    call Actors_FindAt
    jr c, .push
    call Blocks_TraitsAt
    ASSERT TRAIT_SOLID == 1
    rra
    jr c, .ledge
.move
    ld hl, wPlayerSpot
    ld a, [hl]
    ld [hl], c
    ld c, a
    call Blocks_TraitsAt
    ld a, [hl]
    cp BLOCK_CRACKED
    jr nz, .moved
    ld a, BLOCK_PIT
    call Blocks_Change
    play Sound_Crumble
.moved
    scf
    ret

.ledge
    ld a, [wPlayerFacing]
    add BLOCK_LEDGE_DOWN
    xor [hl]
    ret nz
    call Turn_Beyond
    call Blocks_TraitsAt
    and TRAIT_SOLID
    ret nz
    call Actors_FindAt
    ccf
    ret nc
    push bc
    ld hl, wActors
    call Stage_Hop
    pop bc
    jr .move

.push
    ld d, h
    ld e, l
    actor_field ACTOR_HABIT
    ld a, [hl]
    xor HABIT_BOULDER
    ret nz
    ld a, [wIsCarried]
    and a
    ret nz
    ld b, c
    call Turn_Beyond
    call Actors_IsFree
    jr c, .roll
    call Blocks_TraitsAt
    ld a, [hl]
    xor BLOCK_PIT
    ret nz
    ld a, BLOCK_PIT_FILLED
    call Blocks_Change
    ld h, d
    ld l, e
    call Actors_Remove
    jr .pushed
.roll
    ld a, c
    ld [de], a
.pushed
    ld c, b
    push bc
    play Sound_Bump
    pop bc
    jr .move
