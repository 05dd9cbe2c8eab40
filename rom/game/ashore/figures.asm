; The actors on screen. Each figure glides to where the rules have put its actor.

DEF HOP_FRAMES EQU 24
DEF CARRIED_SPEED EQU 3
DEF FIGURE_LIFT EQU 3
DEF PICTURE_TILES EQU 4
DEF LAST_FIGURE_X EQU (ROOM_COLUMNS - 1) * 16

; \1 = its name, which is also that of its art, \2 = whether it has four pictures, \3 = its CGB palette.
MACRO sprite
    EXPORT DEF SPRITE_\1 RB
    db TILE_\1_FIGURE, (\2) << 7 | (\3)
ENDM

Figures_Looks:
    RSRESET
    DEF SPRITE_NONE RB
    sprite CAPTAIN, 1, 0
    sprite SENTRY, 1, 1
    sprite RIVAL, 1, 3
    sprite CASTAWAY, 1, 2
    sprite SHADE, 1, 1
    sprite CRAB, 0, 0
    sprite PARROT, 0, 0
    sprite CHEST, 0, 2
    sprite BOULDER, 0, 1
    sprite KEY, 0, 2
    sprite FRAGMENT, 0, 2
    sprite OPEN_CHEST, 0, 2

; in: hl = an actor
; out: b, c = where it is in pixels, hl = its figure
Figures_Target:
    inc l
    ld a, [hld]
    ld b, a
    and -SPOT_ROW
    ld c, a
    xor b
    swap a
    ld b, a
    ASSERT ACTORS_SIZE == 1 << 7 && wFigures == wActors + ACTORS_SIZE
    set 7, l
    ret

; Puts each figure where its actor is.
Figures_Place:
    ld hl, wActors
.actor
    call .snap
    next_actor .actor
    ret

.snap
    call Figures_Target
    ld a, b
    ld [hli], a
    ld a, c
    ld [hli], a
    ld [hl], 0
    res 7, l
    ret

; out: wIsGliding, unless only those that pace are still on their way
Figures_Glide:
    xor a
    ld [wIsGliding], a
    ld hl, wActors
.actor
    ld a, [hl]
    and a
    jr z, .next
    add a
    jr nc, .glide
    call Figures_Place.snap
    jr .next
.glide
    push hl
    call .figure
    pop hl
.next
    next_actor .actor
    ret

.figure
    ; A walk is four pixels in three frames, a hop included. Sentries stroll.
    push hl
    actor_field ACTOR_HABIT
    ld a, [hl]
    pop hl
    and ~1
    sub HABIT_PACE_DOWN
    ld d, a
    ld a, [wStageTicks]
    ld e, a
    jr z, .stroll
    ld a, [wIsCarried]
    and a
    ld a, CARRIED_SPEED
    jr nz, .speed
    push hl
    ld l, e
    ld h, HIGH(Cache_Slots)
    ld a, [hl]
    pop hl
    cp 1
    ld a, 1
    adc 0
    jr .speed
.stroll
    and 3
    cp 1
    sbc a
    inc a
.speed
    ld e, a
    call Figures_Target
    ld a, b
    call .axis
    ld a, c
    call .axis
    ld a, [hl]
    count_down
    ld [hl], a
    ret

.axis
    sub [hl]
    jr z, .there
    jr c, .back
    cp e
    jr z, .move
    jr c, .move
    ld a, e
    jr .onward
.back
    add e
    jr nc, .far
    sub e
    jr .move
.far
    xor a
    sub e
.onward
    inc d
    dec d
    jr z, .move
    ld [wIsGliding], a
.move
    add [hl]
    ld [hl], a
.there
    inc l
    ret

Figures_Draw:
    ld de, wObjects
    call Figures_DrawEmote
    ld hl, wActors
.actor
    skip_absent .next
    push hl
    call Figures_DrawOne
    pop hl
.next
    next_actor .actor
    ld h, d
    ld l, e
    ld de, OBJECT_SIZE
.clear
    ld [hl], d
    add hl, de
    ld a, l
    cp OBJECT_COUNT * OBJECT_SIZE
    jr nz, .clear
    ret

; in and out: de = the next object
Figures_DrawEmote:
    ld a, [wEmote]
    and a
    ret z
    push de
    add a
    add TILE_EMOTE - 2
    ld d, a
    ld e, 0
    ld a, [wEmoteActor]
    ld l, a
    ld h, HIGH(wActors)
    call Figures_OnScreen
    ld a, b
    add 4
    ld b, a
    ld a, c
    sub 15
    ld c, a
    pop hl
    call Video_PutObject
    ld d, h
    ld e, l
    ret

; in: hl = an actor
; out: b, c = its figure's place on the screen
; clobbers: a, hl
Figures_OnScreen:
    set 7, l
    ldh a, [hScrollX]
    ld b, a
    ld a, [wIsMirrored]
    and a
    ld a, [hli]
    jr z, .across
    cpl
    add LAST_FIGURE_X + 1
.across
    sub b
    ld b, a
    ldh a, [hScrollY]
    ld c, a
    ld a, [hli]
    sub c
    ld c, a
    ld a, [hl]
    ld hl, .arc
    rst Lookup
    negate
    add c
    ld c, a
    ret

.arc
    FOR FRAME, HOP_FRAMES + 1
        db FIGURE_LIFT + FRAME * (HOP_FRAMES - FRAME) / 14
    ENDR

; in: hl = an actor
; in and out: de = the next object
Figures_DrawOne:
    push de
    push hl
    ld a, [hl]
    add a
    ld hl, Figures_Looks - 2
    rst Lookup
    ld d, a
    inc hl
    ld e, [hl]
    pop hl
    bit 7, e
    call nz, .pose
    call Figures_OnScreen
    pop hl
    call Video_PutWideObject
    ld d, h
    ld e, l
    ret

; Its pictures are down, up, left and a stride to the left. Going down or up, the stride is the mirror image.
.pose
    push hl
    res 7, e
    ASSERT ACTOR_FACING == 2
    inc l
    inc l
    ld c, [hl]
    dec l
    dec l
    set 7, l
    ld a, [hli]
    xor [hl]
    add 4
    and 8
    ld b, a
    ld a, [wIsCarried]
    and a
    jr z, .stride
    ld b, 0
.stride
    ld a, c
    cp LEFT
    jr nc, .sideways
    bit 3, b
    jr z, .picture
    set 5, e
    jr .picture
.sideways
    call Layouts_MirrorDirection
    cp LEFT
    jr z, .left
    set 5, e
.left
    ld a, LEFT
    bit 3, b
    jr z, .picture
    inc a
.picture
    ASSERT PICTURE_TILES == 4 && OBJECT_FLIP_X == 1 << 5
    add a
    add a
    add d
    ld d, a
    pop hl
    ret
