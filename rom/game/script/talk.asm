; The commands of text, menus, sound and foes.

DEF YES_OR_NO_ROW EQU SCREEN_ROWS - 3

Script_opentext:
    jp Stage_OpenBox

Script_closetext:
    jp Stage_CloseBox

Script_waitbutton:
Script_promptbutton:
    jp Stage_AwaitButton

Script_writetext:
    dec hl
    call Script_ReadNear
    call Scene_ShowStores
    jp Stage_Write

Script_farwritetext:
    dec hl
    call Script_ReadFar
    call Scene_ShowStores
    jp Stage_Write

Script_jumptextfaceplayer:
    call Script_faceplayer
    ; fallthrough

Script_jumptext:
    call Stage_OpenBox
    ld hl, wOperands
    call Script_ReadNear
    call Stage_Write
    call Stage_AwaitButton
    call Stage_CloseBox
    jp Script_end

; in: a = a buffer
; out: hl = its tiles, which end in a zero
; clobbers: a, de
Script_FindBuffer:
    cp TEXT_BUFFERS
    jr c, .find
    xor a
.find
    ld e, TEXT_BUFFER_SIZE
    call Math_Multiply
    ld de, wTextBuffers
    add hl, de
    ret

Script_getnum:
    ld c, a
    ld a, [wScriptValue]
    ld e, a
    ld d, 0
    ; fallthrough

; in: de = a number, c = a buffer
Script_WriteNumber:
    call Text_SetNumber
    ld de, Script_WriteString.number
    ; fallthrough

; in: de = a string for Text_String, c = a buffer
Script_WriteString:
    push de
    ld a, c
    call Script_FindBuffer
    pop de
    call Text_String
    ld [hl], 0
    ret

.number
    db "<###>", 0

Script_getcurlandmarkname:
    call Script_FindBuffer
    ld a, [wLanding]
    call Quest_PrintName
    ld [hl], 0
    ret

Script_loadmenu:
    call Script_ReadWord
    store_hl wMenuHeader
    ret

; A menu is a part of the box, and goes with the next text.
Script_closewindow:
    ret

Script_verticalmenu:
    load_hl wMenuHeader
    ld de, wRow
    ld bc, MENU_HEADER_SIZE
    call Script_Copy
    ld hl, wRow + MENU_BODY
    call Script_ReadNear
    inc hl
    ld a, b
    call Memory_FarRead
    ld e, a
    ld a, [wRow + MENU_TOP]
    inc a
    ld c, a
    ld a, e
    ; fallthrough

; in: a = how many choices, and the rest as Stage_Ask
; out: a = V = the answer
Script_Ask:
    ld [wMenuChoices], a
    call Stage_Ask
    ld a, [wMenuAnswer]
    jp Script_setval

Script_yesorno:
    ld a, 2
    ld hl, .choices
    ldpair bc, BANK(@), YES_OR_NO_ROW
    call Script_Ask
    dec a
    ret z
    xor a
    jp Script_setval

.choices
    SETCHARMAP dialogue
    db "Yes", TEXT_END, "No", TEXT_END
    SETCHARMAP main

Script_playsound:
    cp SOUND_FANFARE
    jr c, .effect
    ld a, SONG_FANFARE
    jp Music_Jingle
.effect
    load_entry .sounds
    jp Sound_Play

; \1 = its name in scripts, \2 = the effect.
MACRO sound
    DEF SOUND_\1 RB
    dw \2
ENDM

.sounds
    RSRESET
    sound COIN, Sound_Coin
    sound REFUSAL, Sound_Refusal
    sound ALARM, Sound_Alarm
    sound RUMBLE, Sound_Thunder
    sound BUMP, Sound_Bump
    sound DIG, Sound_Dice
    sound FALL, Sound_Fall
    sound FLAME, Sound_Gust
    sound DEEP_BELL, Sound_DeepBell
    sound LOW_BELL, Sound_LowBell
    sound MIDDLE_BELL, Sound_MiddleBell
    sound HIGH_BELL, Sound_Bell
    DEF SOUND_FANFARE RB

Script_trainertext:
    load_entry wFoeTexts
    ld a, [wRoomBank]
    ld b, a
    jp Stage_Write

Script_trainerflagaction:
    ld b, a
    load_hl wFoeFlag
    dec b
    jr z, .beaten
    dec b
    jp nz, Script_ClearFlag
    call Flags_Test
    jp Script_SetIfNonzero
.beaten
    call Script_SetFlag
    ld a, LAST_TALKED
    call Actors_Get
    actor_field ACTOR_SIGHT
    ld [hl], 0
    ret

Script_scripttalkafter:
    load_hl wFoeScript
    ld a, [wRoomBank]
    ld b, a
    jp Script_Jump
