; Ashore: the way in and out, and the buttons.

; Standing still for this long is a turn too.
DEF IDLE_FRAMES EQU 16

INCLUDE "script/constants.inc"
INCLUDE "ashore/memory.asm"

SECTION "Ashore", ROMX

INCLUDE "ashore/blocks.asm"

; Each of the three ways in is taken in a busy spell.

; in: wLanding
Ashore_Land::
    call Places_Becalm
    ld a, [wLanding]
    announce EVENT_LAND
    ld hl, FLAG_WATCHWORD
    call Flags_Clear
    xor a
    ld [wDepth], a
    call Ashore_Prepare
    call Ashore_FirstRoom
    call Room_Select
    ld b, 1
    call Room_FindWarp
    ld [wEntrySpot], a
    farcall Saves_Save
    jr Ashore_Open

; Takes up a landing, from the way into the room that it was left in.
Ashore_Continue::
    call Ashore_Prepare
    ; fallthrough

Ashore_Open:
    call Stage_Open
    call Room_Reopen
    ld a, 1
    ld [wIsUnderWay], a
    call Mailbox_Checkpoint
    call Events_PlayScene
    jr Ashore_Play

; Comes back from the ship's log.
Ashore_Resume::
    call Stage_Open
    call Stage_Enter
    ; fallthrough

Ashore_Play:
    ld a, [wLeaving]
    and a
    jr nz, .leave
    ld hl, wHasScriptActed
    cp [hl]
    ld [hl], a
    call nz, Mailbox_Checkpoint

    ld hl, wQueuedButtons
    ld b, [hl]
    ld [hl], 0
    ASSERT PAD_START == 1 << 3
    bit 3, b
    jr nz, .log
    ldh a, [hHeld]
    and PAD_UP | PAD_DOWN | PAD_LEFT | PAD_RIGHT
    ld e, a
    ld a, b
    call Ashore_ChooseTurn
    jr nc, .turn
    ld a, e
    call Ashore_ChooseTurn
    jr nc, .turn

.idle
    ld hl, wIdleFrames
    inc [hl]
    ld a, [hl]
    cp IDLE_FRAMES
    ld c, TURN_WAIT
    jr nc, .wait
    ld a, 1
    ld [wIsAwaitingTurn], a
    call Stage_Frame
    xor a
    ld [wIsAwaitingTurn], a
    jr Ashore_Play

.wait
    ld [hl], 0
.turn
    ld hl, wBeats
    inc [hl]
    ld a, [wStageTicks]
    push af
    call Turn_Take
    pop bc
    ld a, [wLeaving]
    and a
    jr nz, .leave
    ld a, [wStageTicks]
    sub b
    jr z, .idle ; It came to nothing.
    xor a
    ld [wIdleFrames], a
    jr Ashore_Play

.log
    play Sound_Paper
    call Video_Leave
    farjump ShipsLog

.leave
    call Video_Leave
    ld a, [wLeaving]
    cp LEAVING_IN_TRIUMPH
    jr nz, Ashore_Embark
    farjump Victory

; Goes back to the ship, in a busy spell.
Ashore_Embark::
    ld hl, wLanding
    ld a, [hl]
    ld [hl], LANDING_NONE
    announce EVENT_EMBARK
    farcall Saves_Save
    farjump Sea_Start

; in: a = buttons
; out: c = the turn that they ask for, or carry if there is none
; clobbers: a, d, hl
Ashore_ChooseTurn:
    and ~(PAD_B | PAD_START)
    scf
    ret z
    ld d, a
    ld hl, .turns
.button
    ld a, [hli]
    and d
    ld a, [hli]
    jr z, .button
    call Layouts_MirrorDirection
    ld c, a
    and a
    ret

.turns
    db PAD_A, TURN_USE, PAD_SELECT, TURN_RESTART, PAD_UP, UP, PAD_DOWN, DOWN, PAD_LEFT, LEFT, PAD_RIGHT, RIGHT

; Clears what the sea has left in memory, and works out the landing's plan.
Ashore_Prepare::
    allow 1
    ld hl, wRoom
    ld bc, wIsAwaitingChoice + 1 - wRoom
    xor a
    call Memory_Fill
    call Places_ShipCell
    ; fallthrough

; in: wLanding, b, c = its cell
; out: wPlan, wVariant, wDraws
Ashore_Plan::
    call Quest_Variant
    ld [wVariant], a
    call Layouts_Draw
    ld de, wPlan
    ld a, [wLanding]
    cp LANDING_ISLET
    jr z, .dungeon
    dec a
    add a
    ld hl, Maps_Landings
    rst Lookup
    ld bc, 2
    jp Memory_Copy

.dungeon ; A room from each of four groups.
    FOR DEPTH, PLAN_ROOMS
        ld a, FIRST_DUNGEON_GROUP + DEPTH
        call .room
    ENDR
    ret

.room
    ld [de], a
    inc de
    push de
    push af
    add SALT_PLAN - FIRST_DUNGEON_GROUP
    call World_Hash
    ld e, a
    pop af
    ld hl, Maps_GroupSizes - 1
    rst Lookup
    call Math_Multiply
    pop de
    ld a, h
    inc a
    ld [de], a
    inc de
    ret

; out: b, c = the map that the landing starts in
; clobbers: hl
Ashore_FirstRoom:
    ld hl, wPlan
    ld b, [hl]
    inc hl
    ld c, [hl]
    ret

INCLUDE "ashore/rows.asm"
INCLUDE "ashore/actors.asm"
INCLUDE "ashore/room.asm"
INCLUDE "ashore/layouts.asm"
INCLUDE "ashore/turn.asm"
INCLUDE "ashore/events.asm"
INCLUDE "ashore/figures.asm"
INCLUDE "ashore/scenery.asm"
INCLUDE "ashore/stage.asm"
INCLUDE "ashore/dialogue.asm"
INCLUDE "ashore/lighting.asm"

INCLUDE "scenes/engine.asm"
INCLUDE "script/interpreter.asm"
INCLUDE "script/values.asm"
INCLUDE "script/goods.asm"
INCLUDE "script/talk.asm"
INCLUDE "script/objects.asm"
INCLUDE "script/places.asm"
INCLUDE "script/specials.asm"
INCLUDE "script/dispatch.asm"

INCLUDE "script/macros.inc"
INCLUDE "maps/maps.asm"
INCLUDE "scenes/telling.asm"
INCLUDE "scenes/scenes.asm"
