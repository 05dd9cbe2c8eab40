; The routines that `special` runs.

DEF HOARD_RINGS EQU 2 ; The least hoard is worth this many.
DEF BRAZIER_SPACING EQU 2

; \1 = its name in scripts, \2 = the routine.
MACRO special_routine
    DEF \1 RB
    dw \2
ENDM

Script_special:
    cp SPECIAL_COUNT
    jp nc, Script_Invalid
    load_entry .routines
    jp hl

.routines
    RSRESET
    special_routine TAKE_FIND, Goods_GiveFind
    special_routine EMPTY_CACHE, Specials_EmptyCache
    special_routine TAKE_HOARD, Specials_TakeHoard
    special_routine END_HUNT, Specials_EndHunt
    special_routine HAS_FRAGMENT, Specials_HasFragment
    special_routine TAKE_FRAGMENT, Specials_TakeFragment
    special_routine NAME_NEXT_ISLE, Specials_NameNextIsle
    special_routine REFIT_SHIP, Specials_Refit
    special_routine FACED_BLOCK, Specials_FacedBlock
    special_routine COUNT_BLOCKS, Specials_CountBlocks
    special_routine COUNT_BARE_PLATES, Specials_CountBarePlates
    special_routine OPEN_GATES, Specials_OpenGates
    special_routine SWAP_BLOCKS, Specials_SwapBlocks
    special_routine STIR_BRAZIERS, Specials_StirBraziers
    special_routine RAISE_SPIKES, Specials_RaiseSpikes
    special_routine IS_RIGHT_LANDMARK, Specials_IsRightLandmark
    special_routine OPEN_CHEST, Specials_OpenChest
    special_routine COUNT_STONELESS_PLATES, Specials_CountStonelessPlates
        scene_specials
DEF SPECIAL_COUNT RB 0

; Sets the flag of the cache that has just been found.
Specials_EmptyCache:
    load_hl wFindFlag
    jp Script_SetFlag

; Leaves the chest that was last talked to open, and sets its flag.
Specials_OpenChest:
    ld a, LAST_TALKED
    call Actors_Get
    ld [hl], SPRITE_OPEN_CHEST
    call Actors_ReadRow
    ret c
    load_hl wRow + PROP_FLAG
    jp Script_SetFlag

; Gives V gold for each ring, and writes how much in the first buffer.
Specials_TakeHoard:
    call Places_ShipCell
    call Places_Ring
    add HOARD_RINGS
    ld hl, wScriptValue
    ld e, [hl]
    call Math_Multiply
    ld d, h
    ld e, l
    jp Goods_GiveFind.gold

Specials_EndHunt:
    xor a
    ld [wTreasureCell], a
    announce EVENT_TREASURE
    ld a, CLUE_RING | SOURCE_HOARD
    ld [wPendingClue], a
    call Specials_FindRelic
    jp Script_NoteChange

; V = whether this isle's fragment has been taken.
Specials_HasFragment:
    ld a, [wLanding]
    call Quest_HasFragment
    jp Script_SetIfNonzero

Specials_TakeFragment:
    ld a, [wLanding]
    call Quest_TakeFragment
    jp Script_NoteChange

; Writes the name of the place that the chart now points to in the second buffer.
Specials_NameNextIsle:
    call Quest_NextLanding
    ld hl, wTextBuffers + TEXT_BUFFER_SIZE
    call Quest_PrintName
    ld [hl], 0
    ret

Specials_Refit:
    call Stores_FullHull
    ld [wShipHull], a
    call Stores_FullCrew
    ld [wShipCrew], a
    xor a
    ld [wShipTatters], a
    jp Script_NoteChange

; V = the block that the captain faces.
Specials_FacedBlock:
    call Turn_Ahead
    call Blocks_TraitsAt
    ld a, [hl]
    jp Script_setval

; V = whether the captain faces the landmark that the map names.
Specials_IsRightLandmark:
    call Specials_FacedBlock
    ld b, a
    call Script_Variant
    ld a, b
    sub [hl]
    sub BLOCK_SKULL
    add -1
    jp Script_SetIfNoCarry

; Calls a routine for each spot that has the block b.
; in: de = the routine, which gets c = the spot and must keep bc and de
; out: V = how often it returned with no carry
Specials_Visit:
    xor a
    ld [wScriptValue], a
    ld hl, wBlocks
.spot
    ld a, [hl]
    cp b
    jr z, .visit
.next
    inc l
    ASSERT ROOM_SPOTS == 1 << 7
    bit 7, l
    jr z, .spot
    ret
.visit
    push hl
    ld c, l
    call .call
    jr c, .visited
    ld hl, wScriptValue
    inc [hl]
.visited
    pop hl
    jr .next
.call
    push de
    ret

; V = how many blocks of the kind V there are.
Specials_CountBlocks:
    ld a, [wScriptValue]
    ld b, a
    ld de, .count
    jr Specials_Visit
.count
    and a
    ret

; V = how many plates have nothing on them.
Specials_CountBarePlates:
    ld b, BLOCK_PLATE
    ld de, Actors_FindAt
    jr Specials_Visit

; V = how many plates have no boulder on them.
Specials_CountStonelessPlates:
    ld b, BLOCK_PLATE
    ld de, .test
    jr Specials_Visit
.test
    call Actors_FindAt
    ret nc
    actor_field ACTOR_HABIT
    ld a, [hl]
    xor HABIT_BOULDER
    ret nz
    scf
    ret

; The room is solved, and comes to rest: the crust cools, the fires burn, and boulders and shades sink away.
Specials_OpenGates:
    ld c, ROOM_SPOTS - 1
.spot
    ld h, HIGH(wBlocks)
    ld l, c
    ld b, [hl]
    ld hl, .changes
.change
    ld a, [hli]
    and a
    jr z, .next
    cp b
    ld a, [hli]
    jr nz, .change
    call Blocks_Change
.next
    dec c
    bit 7, c
    jr z, .spot

    ld hl, wActors
.actor
    actor_field ACTOR_HABIT
    ld a, [hl]
    cp HABIT_MIRROR
    jr z, .remove
    cp HABIT_BOULDER
.remove
    call z, Actors_Remove
    next_actor .actor
    ret

.changes
    db BLOCK_GATE, BLOCK_GATE_OPEN, BLOCK_CRACKED, BLOCK_PIT_FILLED, BLOCK_BRAZIER, BLOCK_BRAZIER_LIT, 0

; Under the captain.
Specials_RaiseSpikes:
    ld a, [wPlayerSpot]
    ld c, a
    ld a, BLOCK_SPIKES
    jp Blocks_Change

; Trades every block that has a twin for it.
Specials_SwapBlocks:
    ld c, ROOM_SPOTS - 1
.spot
    call Blocks_TraitsAt
    and TRAIT_SWAPS
    call nz, Specials_Swap
    dec c
    bit 7, c
    jr z, .spot
    ret

; in: hl = a block, c = its spot
Specials_Swap:
    ld a, [hl]
    xor 1
    jp Blocks_Change

; Lights or quenches the brazier that the captain faces, and the nearest in each direction from it.
Specials_StirBraziers:
    call Turn_Ahead
    call .stir
    ld b, RIGHT + 1
.direction
    dec b
    push bc
    REPT BRAZIER_SPACING
        ld a, b
        call Blocks_Advance
    ENDR
    call .stir
    pop bc
    inc b
    dec b
    jr nz, .direction
    ret

.stir
    call Blocks_TraitsAt
    ld a, [hl]
    and ~1
    cp BLOCK_BRAZIER
    ret nz
    jr Specials_Swap
