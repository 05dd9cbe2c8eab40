; The stage: frames and waits. The rules call it with nothing in their registers that they need.

; Between two rooms.
DEF ROOM_FRAMES EQU 2

; The window shows the page from this row on: the bar, or the box of a dialogue.
DEF BOX_ROW EQU 12
DEF BAR_ROWS EQU 2
DEF BOX_RISE EQU (SCREEN_ROWS - BOX_ROW - BAR_ROWS) * 8
DEF BOX_SPEED EQU 8
; With the captain this far down, the room rises with the box.
DEF LOW_SPOT EQU 4 * SPOT_ROW

; Loads what all rooms share, in a busy spell.
Stage_Open:
    music ASHORE
    call Text_LoadPage
    load_tiles AshoreSprites, vObjectTiles
    ret

Stage_Leave:
    jp Video_Leave

; Draws the room and fades in, at the end of a busy spell.
Stage_Enter:
    allow ROOM_FRAMES
    ld hl, wShownArt
    ld bc, ROOM_SPOTS
    ld a, NO_ART
    call Memory_Fill
    ld [wIsRoomStale], a
    ld hl, wArtCount
    ld bc, wIsAwaitingChoice + 1 - wArtCount
    xor a
    call Memory_Fill
    ld hl, vWindowMap
    ld bc, (SCREEN_ROWS - BOX_ROW) * MAP_WIDTH
    ld a, PALETTE_HUD
    call Video_FillAttributes
    ld hl, vWindowMap - BOX_ROW * MAP_WIDTH
    ld a, BOX_ROW
    call Page_Place
    call Dialogue_DrawBar
    call Figures_Place
.draw
    call Stage_Draw
    allow 1
    call Frame_Wait
    ld a, [wIsRoomStale]
    and a
    jr nz, .draw

    ld a, [wRoomLighting]
    ld e, PALETTE_SET_SIZE
    call Math_Multiply
    ld de, Lightings
    add hl, de
    ldpair bc, MODE_ASHORE, BAR_ROWS
    jp Video_Enter

; Waits until the captain, and whatever a script has moved, are where the rules have put them.
Stage_Settle:
    call Stage_Frame
    ld a, [wIsGliding]
    and a
    jr nz, Stage_Settle
    ret

; in: c = ticks of two frames
Stage_Pause:
    inc c
.tick
    dec c
    ret z
    push bc
    call Stage_Frame
    call Stage_Frame
    pop bc
    jr .tick

; in: l = any field of an actor, b = the emote, c = ticks
Stage_Emote:
    actor_field 0
    ld [wEmoteActor], a
    inc b
    ld a, b
    ld [wEmote], a
    call Stage_Pause
    xor a
    ld [wEmote], a
    ret

; in: c = ticks
Stage_Shake:
    ld a, c
    add a
    ld [wShakeFrames], a
    ldh [hRumbleFrames], a
    jr Stage_Pause

; in: hl = any field of an actor
Stage_Hop:
    actor_field ACTORS_SIZE + FIGURE_HOP
    ld [hl], HOP_FRAMES
    ld hl, Sound_Hop
    jp Sound_Play

Stage_Frame:
    call Figures_Glide
    call Stage_MoveBox
    call Stage_Draw
    call Frame_Wait
    ld hl, wStageTicks
    inc [hl]
    ldh a, [hPressed]
    ld hl, wQueuedButtons
    or [hl]
    ld [hl], a
    ret

Stage_MoveBox:
    ld hl, wBoxTarget
    ld a, [hld]
    cp [hl]
    jr z, .place
    sbc a
    and -2 * BOX_SPEED
    add BOX_SPEED
    add [hl]
    ld [hl], a
.place
    ld a, SCREEN_HEIGHT - BAR_ROWS * 8
    sub [hl]
    ldh [hWindowY], a
    ld a, [wPlayerSpot]
    cp LOW_SPOT
    ccf
    sbc a
    and [hl]
    ldh [hScrollY], a
    ld a, [wShakeFrames]
    count_down
    ld [wShakeFrames], a
    and 2
    ldh [hScrollX], a
    ret

Stage_Draw:
    call Figures_Draw
    call Page_UploadRow
    call Page_UploadRow
    ld hl, wIsRoomStale
    ld a, [hl]
    and a
    ret z
    cp JUST_CHANGED
    jp nz, Scenery_Mend
    dec [hl]
    ret
