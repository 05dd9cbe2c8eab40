; The commands of V, variables, flags and scenes.

Script_addval:
    ld hl, wScriptValue
    add [hl]
    ; fallthrough

; in: a = V
Script_setval:
    ld [wScriptValue], a
    ret

; V = 1 if nz, and otherwise 0.
Script_SetIfNonzero:
    ld a, 0
    jr z, Script_setval
    inc a
    jp Script_setval

; V = 1 if there is no carry, and otherwise 0.
Script_SetIfNoCarry:
    sbc a
    inc a
    jp Script_setval

; The voyage has changed, so the host is owed a checkpoint.
; clobbers: a
Script_NoteChange:
    ld a, 1
    ld [wHasScriptActed], a
    ret

; The host need not try the other variants of a room that never asks.
; out: hl = wVariant
; clobbers: a
Script_Variant:
    ld a, 1
    ld [wHasAskedVariant], a
    ld hl, wVariant
    ret

Script_readvar:
    cp VAR_RING
    jr z, .ring
    cp VAR_STANDING
    jr z, .standing
    ld b, a
    cp VAR_VARIANT
    call z, Script_Variant
    ld a, b
    and ~1
    cp VAR_X
    jr z, .coordinate
    ld hl, .variables - 3
.variable
    inc hl
    inc hl
    inc hl
    ld a, [hl]
    cp b
    jr z, .found
    ASSERT VAR_SCRATCH == 0
    and a
    jr nz, .variable
.found
    call Script_ReadFar
    ld a, [hl]
    jp Script_setval

.ring
    call Places_ShipCell
    call Places_Ring
    jp Script_setval
.standing
    call Reputation_Standing
    jp Script_setval
.coordinate
    ld a, [wPlayerSpot]
    ASSERT VAR_Y == VAR_X | 1
    bit 0, b
    jr z, .nibble
    swap a
.nibble
    and $0F
    jp Script_setval

MACRO variable
    db \1
    dw \2
ENDM

.variables
    variable VAR_FOE_CLASS, wFoeClass
    variable VAR_FRAGMENTS, wFragments
    variable VAR_FACING, wPlayerFacing
    variable VAR_GROUP, wMapGroup
    variable VAR_MAP, wMapNumber
    variable VAR_VARIANT, wVariant
    variable VAR_LANDING, wLanding
    variable VAR_CREW, wShipCrew
    variable VAR_HULL, wShipHull
    variable VAR_SCRATCH, wScratchVariable

; Only the scratch variable can be written. It lasts for a turn.
Script_writevar:
    and a
    ret nz
    ld a, [wScriptValue]
    ld [wScratchVariable], a
    ret

; in: a, [hl] = a word
; out: hl = that word
Script_ReadWord:
    ld h, [hl]
    ld l, a
    ret

Script_checkevent:
    call Script_ReadWord
    call Flags_Test
    jp Script_SetIfNonzero

Script_setevent:
    call Script_ReadWord
    ; fallthrough

; in: hl = the flag
Script_SetFlag:
    call Flags_Set
    jp Script_NoteChange

Script_clearevent:
    call Script_ReadWord
    ; fallthrough

; in: hl = the flag
Script_ClearFlag:
    call Flags_Clear
    jp Script_NoteChange

Script_checkscene:
    call Room_Map
    jr Script_checkmapscene.map

Script_checkmapscene:
    ld b, a
    ld c, [hl]
.map
    call Room_FindScene
    ld a, ANY_SCENE
    jp c, Script_setval
    ld a, [hl]
    jp Script_setval

Script_setscene:
    ld e, a
    call Room_Map
    jr Script_setmapscene.map

Script_setmapscene:
    ld b, a
    ld c, [hl]
    inc hl
    ld e, [hl]
.map
    call Room_FindScene
    ret c
    ld [hl], e
    jp Script_NoteChange
