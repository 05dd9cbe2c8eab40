; What the captain sets off: warps, coord events, bg events, objects, sentries and the room's scene.

DEF EMOTE_TICKS EQU 14
DEF CACHE_GOLD EQU 5 ; in tens

; After each step.
; out: carry if anything happened
Events_Arrive:
    call Events_Challenge
    ret c
    call Events_Warp
    ret c
    call Room_Scene
    push af
    ld a, LIST_TRIGGERS
    call Rows_Open
    ld a, [wPlayerSpot]
    ld c, a
    pop af
.trigger
    push af
    ld b, TRIGGER_Y
    call Rows_NextAt
    pop de
    jr c, .ground
    ld a, [wRow + TRIGGER_SCENE]
    cp ANY_SCENE
    jr z, .fire
    cp d
    ld a, d
    jr nz, .trigger
.fire
    load_hl wRow + TRIGGER_SCRIPT
    call Script_RunHere
    scf
    ret

.ground
    call Blocks_TraitsAt
    ld a, [hl]
    xor BLOCK_PIT
    ret nz
    ld a, STD_FALL
    ; fallthrough

; in: a = a std script
; out: carry
Events_RunStd:
    call Script_FindStd
    call Script_Run
    scf
    ret

; out: carry if the captain stood on a warp, and has taken it
Events_Warp:
    ld a, [wPlayerSpot]
    ld c, a
    call Blocks_TraitsAt
    and TRAIT_DOOR
    ret z
    ld a, LIST_WARPS
    call Rows_Open
    ld b, WARP_Y
    call Rows_NextAt
    ccf
    ret nc
    play Sound_Steps
    ld hl, wRow + WARP_TARGET
    ld a, [hli]
    ld d, a
    ld a, [hli]
    ld b, a
    ld c, [hl]
    call Events_Travel
    scf
    ret

; in: b, c = a map, which may be one of those of RELATIVE_GROUP, d = one of its warps
Events_Travel:
    ld a, b
    cp RELATIVE_GROUP
    jp nz, Room_Enter
    ld a, c
    ASSERT LOW(THE_SHIP) == 0
    and a
    jr nz, .planned
    ld a, LEAVING_FOR_SEA
    ld [wLeaving], a
    ret
.planned
    ld hl, wDepth
    add [hl]
    and PLAN_ROOMS - 1
    ld [hl], a
    load_entry wPlan
    ld b, l
    ld c, h
    jp Room_Enter

; out: carry if a sentry has seen the captain, and has been dealt with
Events_Challenge:
    call Actors_Watch
    ret nc
    call Actors_Number
    ld [wLastTalked], a
    actor_field ACTOR_HABIT
    ld [hl], HABIT_STILL
    push de
    push hl
    play Sound_Alarm
    pop hl
    ldpair bc, EMOTE_SHOCK, EMOTE_TICKS
    call Stage_Emote
    pop de
.approach
    ld a, LAST_TALKED
    call Actors_Get
    inc d
    dec d
    jr z, Events_Meet
    dec d
    push de
    actor_field ACTOR_FACING
    ld b, [hl]
    call Actors_Step
    call Stage_Settle
    pop de
    jr .approach

; The A button.
Events_Use:
    call Turn_Ahead
    call Actors_FindAt
    jr nc, Events_Read
    call Actors_Number
    ld [wLastTalked], a
    dec l
    ; fallthrough

; in: hl = an actor, which is the last talked to
; out: carry
Events_Meet:
    push hl
    ld d, h
    ld e, l
    ld hl, wActors
    call Actors_Face
    pop hl
    ld a, [hl]
    cp SPRITE_OPEN_CHEST
    jr z, .empty
    call Actors_ReadRow
    load_hl wRow + PROP_POINTER
    ld a, [wRow + PROP_KIND]
    and $0F
    ASSERT KIND_SCRIPT == 0 && KIND_CHEST == 1
    jr z, .script
    dec a
    jr z, .chest
    call Actors_ReadFoe
    ld a, STD_PARLEY
    jp z, Events_RunStd
    load_hl wFoeScript
.script
    call Script_RunHere
    scf
    ret
.empty
    ld hl, Common_EmptyChest
    jr .script
.chest
    ld de, wFindItem
    ld bc, 2
    call Room_Copy
    ld a, STD_CHEST
    jp Events_RunStd

; Sets off the bg event at the spot c, if there is one for this side and these flags.
Events_Read:
    ld a, LIST_SIGNS
    call Rows_Open
.sign
    ld b, SIGN_Y
    call Rows_NextAt
    ret c
    load_hl wRow + SIGN_POINTER
    ld a, [wRow + SIGN_TYPE]
    ASSERT SIGN_ANY_SIDE == 0
    and a
    jp z, Script_RunHere
    cp SIGN_IF_SET
    jr nc, .flagged
    push hl
    ld hl, .facings - 1
    rst Lookup
    ld hl, wPlayerFacing
    cp [hl]
    pop hl
    jp z, Script_RunHere
    jr .sign

.flagged
    push bc
    ld de, wOperands
    ld bc, 4
    call Room_Copy
    pop bc
    load_hl wOperands
    store_hl wFindFlag
    call Flags_Test
    ld a, [wRow + SIGN_TYPE]
    jr z, .clear
    cp SIGN_IF_SET
    jr nz, .sign
.run
    load_hl wOperands + 2
    jp Script_RunHere
.clear
    cp SIGN_IF_CLEAR
    jr z, .run
    cp SIGN_CACHE
    jr nz, .sign
    ld hl, wFindItem
    ld a, [wOperands + 2]
    ld [hli], a
    ld [hl], 1
    cp ITEM_GOLD
    jr nz, .cache
    ld [hl], CACHE_GOLD
.cache
    ld a, STD_CACHE
    jp Events_RunStd

.facings
    db UP, DOWN, RIGHT, LEFT

; Runs the script of the room's scene, and then whatever that has deferred.
Events_PlayScene::
    call Room_Scene
    ld b, a
    ld a, LIST_SCENES
    call Rows_Get
    ret c
    xor a
    ld [wDeferredScript + 1], a
    load_hl wRow
    call Script_RunHere
    load_hl wDeferredScript
    ld a, h
    and a
    ret z
    jp Script_RunHere
