; The commands of objects, and movement streams.

Script_setlasttalked:
    ld [wLastTalked], a
    ret

Script_faceplayer:
    ldpair bc, LAST_TALKED, PLAYER
    jr Script_faceobject.turn

Script_faceobject:
    ld b, a
    ld c, [hl]
.turn
    ld a, c
    call Actors_Get
    ld d, h
    ld e, l
    ld a, b
    call Actors_Get
    jp Actors_Face

Script_turnobject:
    ld b, [hl]
    call Actors_Get
    ; fallthrough

; A movement's routine is Movement_ and its name. It gets hl = the actor and b = its direction, and returns carry to end
; the stream.
Movement_turn_head:
    actor_field ACTOR_FACING
    ld a, b
    and 3
    ld [hl], a
    ret

; It goes back to where it began.
Script_disappear:
    call Actors_Get
    ld a, [hl]
    and a
    ret z
    push hl
    call Actors_ReadRow
    pop bc
    ret c
    push bc
    call Actors_Place
    pop hl
    ASSERT ACTOR_HIDDEN == 1 << 7
    set 7, [hl]
    load_hl wRow + PROP_FLAG
    jp Script_SetFlag

; An open chest is full again.
Script_appear:
    call Actors_Get
    res 7, [hl]
    ld a, [hl]
    cp SPRITE_OPEN_CHEST
    jr nz, .flag
    ld [hl], SPRITE_CHEST
.flag
    call Actors_ReadRow
    ret c
    load_hl wRow + PROP_FLAG
    jp Script_ClearFlag

Script_moveobject:
    push af
    call Script_ReadSpot
    pop af
    call Actors_Get
    inc l
    ld [hl], c
    ret

; in: hl = an x and a y
; out: c = their spot, hl = past them
; clobbers: a
Script_ReadSpot:
    ld a, [hli]
    ld c, a
    ld a, [hli]
    swap a
    add c
    and ROOM_SPOTS - 1
    ld c, a
    ret

Script_showemote:
    and 1
    ld b, a
    ld a, [hli]
    ld c, [hl]
    call Actors_Get
    jp Stage_Emote

Script_applymovementlasttalked:
    dec hl
    ld a, LAST_TALKED
    ; fallthrough

Script_applymovement:
    push hl
    call Actors_Get
    ld a, l
    ld [wMover], a
    pop de
    skip_absent .absent
    ld h, d
    ld l, e
    call Script_ReadNear
.movement
    call Movement_Read
    ld b, a
    push hl
    sub FIRST_PLAIN_MOVEMENT
    jr nc, .plain
    ld a, b
    rrca
    rrca
    and $3F
    jr .dispatch
.plain
    cp PLAIN_MOVEMENTS
    jr nc, .stop
    add FIRST_PLAIN_MOVEMENT / 4
.dispatch
    load_entry Movement_Handlers
    ld a, b
    and 3
    ld b, a
    pop de
    call .call
    jr nc, .movement
.absent
    ret
.stop
    pop hl
    ret

; de is the rest of the stream, and comes back as hl.
.call
    push de
    ld de, .called
    push de
    push hl
    ld a, [wMover]
    ld l, a
    ld h, HIGH(wActors)
    ret
.called
    pop hl
    ret

; in and out: hl = the stream
; out: a = its next byte
Movement_Read:
    ld a, [wScriptBank]
    jp Memory_FarRead

Movement_jump_step:
    call Actors_Step
    push bc
    push hl
    call Stage_Hop
    pop hl
    pop bc
    ; fallthrough

Movement_step:
    call Actors_Step
    call Stage_Settle
    and a
    ret

Movement_sleep_8:
    ld c, 8
    call Stage_Pause
    and a
    ret

Movement_hide_object:
    set 7, [hl]
    and a
    ret

Movement_show_object:
    res 7, [hl]
    and a
    ret

; The object may still be on its way from a `moveobject`.
Movement_step_end:
    call Stage_Settle
    ; fallthrough

Movement_Invalid:
    scf
    ret
