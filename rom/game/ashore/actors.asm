; The objects of a room, in play: where they are, what they do on each beat, and what they see.

DEF BEATS_PER_TURNING EQU 5
DEF BEATS_PER_PACE EQU 2
DEF NO_STEP EQU $FF

; in: a = an object's number, or LAST_TALKED
; out: hl = its actor
; clobbers: a
Actors_Get:
    cp LAST_TALKED
    jr nz, .number
    ld a, [wLastTalked]
.number
    and MOST_ACTORS - 1
    ASSERT ACTOR_SIZE == 8
    add a
    add a
    add a
    ld l, a
    ld h, HIGH(wActors)
    ret

; in: l = an actor, or any of its fields
; out: a = its number
Actors_Number:
    ld a, l
    add a
    swap a
    and MOST_ACTORS - 1
    ret

; Points hl at the field \1 of the actor that it is in. Clobbers a.
MACRO actor_field
    ld a, l
    and -ACTOR_SIZE
    or \1
    ld l, a
ENDM

; Goes to \1 unless the actor at hl is there. Clobbers a.
MACRO skip_absent
    ld a, [hl]
    dec a
    cp ACTOR_HIDDEN - 1
    jr nc, \1
ENDM

; Moves hl on to the next actor, and goes to \1 if there is one. Clobbers a.
MACRO next_actor
    ld a, l
    or ACTOR_SIZE - 1
    inc a
    ld l, a
    cp ACTORS_SIZE
    jr c, \1
ENDM

; Reads the row of an object.
; in: l = its actor
; out: wRow, or carry if it has none
; clobbers: a, b, de, hl
Actors_ReadRow:
    call Actors_Number
    sub FIRST_OBJECT
    ld b, a
    ld a, LIST_PROPS
    jp Rows_Get

Actors_Spawn:
    ld a, LIST_PROPS
    call Rows_Open
    ld bc, wActors + FIRST_OBJECT * ACTOR_SIZE
.prop
    call Rows_Next
    ret c
    call Actors_Place
    ld a, c
    cp ACTORS_SIZE
    jr c, .prop
    ret

; Makes an actor as its row has it. Its flag hides it, but leaves a chest standing open.
; in: wRow, bc = the actor
; out: bc = the next
Actors_Place:
    load_hl wRow + PROP_FLAG
    call Flags_Test
    ld a, [wRow + PROP_SPRITE]
    jr z, .sprite
    or ACTOR_HIDDEN
    ld e, a
    ld a, [wRow + PROP_KIND]
    and $0F
    cp KIND_CHEST
    ld a, e
    jr nz, .sprite
    ld a, SPRITE_OPEN_CHEST
.sprite
    call .put
    ld a, PROP_Y
    call Rows_Spot
    sub PROP_BIAS * (SPOT_ROW + 1)
    call .put
    ld a, [wRow + PROP_HABIT]
    cp HABIT_PACE_ACROSS
    ld e, RIGHT
    jr z, .facing
    sub HABIT_FACE
    ld e, a
    cp 4
    jr c, .facing
    ld e, DOWN
.facing
    ld a, e
    call .put
    ld a, [wRow + PROP_HABIT]
    call .put
    xor a
    call .put
    call .put
    ld a, [wRow + PROP_RADIUS]
    ld e, a
    swap a
    or e ; Only one of the two is used.
    and $0F
    call .put
    ld a, [wRow + PROP_KIND]
    and $0F
    cp KIND_FOE
    ld a, 0
    jr nz, .sight
    push bc
    call Actors_ReadFoe
    pop bc
    ld a, 0
    jr nz, .sight
    ld a, [wRow + PROP_SIGHT]
.sight
    ; fallthrough

.put
    ld [bc], a
    inc c
    ret

; Takes an actor out of the room, for this visit.
; in: hl = any of its fields
; clobbers: a, l
Actors_Remove:
    actor_field 0
    xor a
    REPT ACTOR_SIZE - 1
        ld [hli], a
    ENDR
    ld [hl], a
    ret

; in: wRow, of a foe
; out: wFoe, nz if it has been beaten
; clobbers: a, bc, de, hl
Actors_ReadFoe:
    load_hl wRow + PROP_POINTER
    ld de, wFoe
    ld bc, wFoeEnd - wFoe
    call Room_Copy
    load_hl wFoeFlag
    jp Flags_Test

; in: c = a spot
; out: carry if an actor is there, and then hl = its spot
; clobbers: a
Actors_FindAt:
    ld hl, wActors + ACTOR_SPOT
.actor
    ld a, [hl]
    cp c
    jr nz, .next
    dec l
    ld a, [hli]
    dec a
    cp ACTOR_HIDDEN - 1
    ret c
.next
    ld a, l
    add ACTOR_SIZE
    ld l, a
    cp ACTORS_SIZE
    jr c, .actor
    ret

; in: c = a spot
; out: carry if a boulder or a sentry could go there
; clobbers: a, hl
Actors_IsFree:
    call Blocks_TraitsAt
    and TRAIT_FIRM
    ret z
    call Actors_FindAt
    ccf
    ret

; Everything that moves by itself does so. A beat is a step of the captain's, or a moment of standing still.
Actors_Beat:
    ld hl, wActors + FIRST_OBJECT * ACTOR_SIZE
.actor
    skip_absent .next
    push hl
    call .act
    pop hl
.next
    next_actor .actor
    ret

.act
    actor_field ACTOR_HABIT
    ld a, [hli]
    cp HABIT_MIRROR
    jr z, Actors_Mirror
    ld b, a
    and ~1
    cp HABIT_PACE_DOWN
    jr z, Actors_Pace
    cp HABIT_TURN_LEFT
    ret nz
    ASSERT HABIT_PACE_ACROSS == HABIT_PACE_DOWN ^ 1 && HABIT_TURN_RIGHT == HABIT_TURN_LEFT | 1
    ld a, [hl]
    inc a
    ld [hl], a
    sub BEATS_PER_TURNING
    ret nz
    ld [hld], a
    dec l
    push hl
    ld a, [hl]
    ld hl, .anticlockwise
    rst Lookup
    pop hl
    rr b
    jr nc, .turn
    xor 1 ; the opposite way
.turn
    ld [hl], a
    ret

.anticlockwise
    db RIGHT, LEFT, DOWN, UP

; It turns round at the end of its beat, or at anything in the way but the captain.
; in: hl = its ACTOR_BEATS
Actors_Pace:
    ld a, [hl]
    inc a
    and BEATS_PER_PACE - 1
    ld [hli], a
    ret nz
    ld b, [hl]
    inc l
    ld e, [hl]
    actor_field ACTOR_FACING
    ld d, [hl]
    ld a, d
    dec a
    cp 2
    inc b
    jr nc, .reach
    dec b ; up or left
    dec b
.reach
    ld a, b
    add e
    sla e
    inc e
    cp e
    jr nc, .turn
    ld a, d
    call Actors_TryStep
    jr nc, .blocked
    actor_field ACTOR_STRAYED
    ld [hl], b
    ret
.blocked
    ld a, [wPlayerSpot]
    cp c
    ret z
.turn
    actor_field ACTOR_FACING
    ld a, d
    xor 1
    ld [hl], a
    ret

; It copies the captain's steps, with left and right changed round.
Actors_Mirror:
    ld a, [wStepDirection]
    cp NO_STEP
    ret z
    cp LEFT
    jr c, Actors_TryStep
    xor 1
    ; fallthrough

; in: hl = any field of an actor, a = a direction
; out: carry if it could go that way, c = the spot there
; clobbers: a, l
Actors_TryStep:
    ld c, a
    actor_field ACTOR_FACING
    ld a, c
    ld [hld], a
    ld c, [hl]
    call Blocks_Advance
    push hl
    call Actors_IsFree
    pop hl
    ret nc
    ld [hl], c
    ret

; Moves an actor a step, whatever is in the way.
; in: hl = any of its fields, b = the direction
; clobbers: a, c, l
Actors_Step:
    actor_field ACTOR_FACING
    ld a, b
    ld [hld], a
    ld c, [hl]
    call Blocks_Advance
    ld [hl], c
    ret

; out: carry if a sentry sees the captain, and then hl = a field of its actor, d = the steps between them
Actors_Watch:
    ld hl, wActors + FIRST_OBJECT * ACTOR_SIZE
.actor
    skip_absent .next
    push hl
    call .look
    pop hl
    ret c
.next
    next_actor .actor
    ret

.look
    inc l
    ld c, [hl]
    inc l
    ld b, [hl]
    actor_field ACTOR_SIGHT
    ld e, [hl]
    ld d, 0
.spot
    ld a, d
    cp e
    ret z
    ld a, b
    call Blocks_Advance
    call Blocks_TraitsAt
    and TRAIT_TALL
    ret nz
    call Actors_FindAt
    jr c, .someone
    inc d
    jr .spot
.someone
    ld a, l
    cp ACTOR_SIZE
    ret

; Turns one actor toward another.
; in: hl = the one, de = the other
; clobbers: a, bc, e, l
Actors_Face:
    inc e
    inc l
    ld a, [de]
    and -SPOT_ROW
    ld b, a
    ld a, [hl]
    and -SPOT_ROW
    cp b
    ldpair bc, DOWN, UP
    jr nz, .choose
    ld a, [de]
    ld b, a
    ld a, [hl]
    cp b
    ldpair bc, RIGHT, LEFT
.choose
    inc l
    ld [hl], b
    ret c
    ld [hl], c
    ret
