; The routines that `special` runs for a landmark's scene. A room may use them too. Each takes V.

MACRO scene_specials
    special_routine CHANGE_CREW, Specials_ChangeCrew
    special_routine CHANGE_HULL, Specials_ChangeHull
    special_routine CHANGE_TATTERS, Specials_ChangeTatters
    special_routine CHANGE_REPUTATION, Specials_ChangeReputation
    special_routine GIVE_MORALE, Specials_GiveMorale
    special_routine GIVE_PILOT, Specials_GivePilot
    special_routine GIVE_FAIR_WIND, Specials_GiveFairWind
    special_routine GIVE_UPGRADE, Specials_GiveUpgrade
    special_routine GIVE_CLUE, Specials_GiveClue
    special_routine GIVE_LEAD, Specials_GiveLead
    special_routine DELAY_CRAKE, Specials_DelayCrake
    special_routine CHART_AROUND, Specials_ChartAround
    special_routine CALL_SHIP, Specials_CallShip
    special_routine HAS_RELIC, Specials_HasRelic
    special_routine FIND_RELIC, Specials_FindRelic
    special_routine LEAVE_UNTOUCHED, Specials_LeaveUntouched
ENDM

DEF MOST_CHARTED EQU 7

Specials_ChangeCrew:
    call Stores_FullCrew
    ld hl, wShipCrew
    jr Specials_ChangeHull.fromOne

Specials_ChangeHull:
    call Stores_FullHull
    ld hl, wShipHull
; in: hl = a number that is from 1 to a
.fromOne
    dec a
    dec [hl]
    call Specials_ChangeTatters.fromZero
    inc [hl]
    ret

Specials_ChangeTatters:
    ld a, MOST_TATTERS
    ld hl, wShipTatters
; in: hl = a number that is from 0 to a
.fromZero
    ld c, a
    ld a, [wScriptValue]
    ld b, a
    ld a, [hl]
    call Math_AddWithin
    ld [hl], a
    jp Script_NoteChange

Specials_ChangeReputation:
    ld a, [wScriptValue]
    call Reputation_Change
    jp Script_NoteChange

Specials_GiveMorale:
    ld hl, wMorale
    jr Specials_GiveFairWind.extend

Specials_GivePilot:
    ld hl, wPilotLeagues
    jr Specials_GiveFairWind.extend

Specials_GiveFairWind:
    ld hl, wFairWindLeagues
.extend
    ld a, [wScriptValue]
    call Journal_Extend
    jp Script_NoteChange

; V = whether it was not at its best.
Specials_GiveUpgrade:
    ld a, [wScriptValue]
    and UPGRADE_COUNT - 1
    ld e, a
    ld hl, wUpgrades
    rst Lookup
    sub BEST_UPGRADE
    jp z, Script_setval
    call Stores_Upgrade
    call Script_NoteChange
    ld a, 1
    jp Script_setval

; V = the shape of the clue that was given, or 0. The buffers have its leagues or its bearing, its isle, and its place.
Specials_GiveClue:
    call Stage_Breathe
    call Places_ShipCell
    ld a, [wLanding]
    ld e, SOURCE_PORT
    and a
    jr nz, .give
    ld e, SOURCE_LANDMARK
.give
    ld a, [wScriptValue]
    and CLUE_SHAPE
    jp z, Script_setval
    or e
    ld e, a
    farcall Clues_Give
    ld a, [wClueIsle]
    and a
    jp z, Script_setval
    ld a, e
    ld [wScriptValue], a
    ld de, Script_WriteString.number
    cp CLUE_RING
    jr z, .measure
    ld de, Specials_Word
.measure
    call Specials_WritePlace
    ld a, [wClueIsle]
    ld hl, wTextBuffers + TEXT_BUFFER_SIZE
    call Quest_PrintName
    ld [hl], 0
    call Stage_Breathe
    jp Script_NoteChange

; Writes the text at de in the first buffer, and wTextName in the third.
Specials_WritePlace:
    ld c, 0
    call Script_WriteString
    ld de, wTextName
    ld c, 2
    jp Script_WriteString

Specials_Word:
    db "<BEARING.>", 0

; Puts the sequel V on a site near by. V = whether it could. The buffers have its leagues, its bearing and its name.
Specials_GiveLead:
    ld a, [wScriptValue]
    sub FIRST_SEQUEL
    cp SEQUEL_COUNT
    jr nc, .none
    add a
    ld hl, wLeads
    rst Lookup
    and a
    jr nz, .none
    push hl
    call Stage_BeginBusy
    call Places_ShipCell
    ld a, [wScriptValue]
    ld e, a
    ld d, SCOUT_LANDMARK
    farcall World_Scout
    push bc
    call Stage_EndBusy
    pop bc
    pop hl
    ld a, b
    and a
    jr z, .none
    ld [hli], a
    ld [hl], c
    call Journal_NoteChange
    call Places_Aim
    ld a, [wScriptValue]
    push af
    announce EVENT_LEAD
    pop af
    call Landmarks_Entry
    ld de, wTextName
    call Text_Append
    ld de, Script_WriteString.number
    call Specials_WritePlace
    ld de, Specials_Word
    ld c, 1
    jp Script_WriteString
.none
    xor a
    jp Script_setval

Specials_DelayCrake:
    ld a, [wScriptValue]
    ld e, a
    farcall Crake_Delay
    jp Script_NoteChange

Specials_ChartAround:
    call Stage_BeginBusy
    ld a, [wScriptValue]
    and MOST_CHARTED
    ld e, a
    call Places_ShipCell
    call Quest_ChartAround
    call Stage_EndBusy
    jp Script_NoteChange

Specials_CallShip:
    ld a, [wScriptValue]
    ld [wCalledShip], a
    ret

; V = whether the relic V is aboard.
Specials_HasRelic:
    ld a, [wScriptValue]
    call Stores_FindRelic
    ld a, 0
    jp nz, Script_setval
    inc a
    jp Script_setval

; One is offered when the ship is next at sea.
Specials_FindRelic:
    ld hl, wRelicsFound
    inc [hl]
    jp Script_NoteChange

Specials_LeaveUntouched:
    xor a
    ld [wIsLandmarkSpent], a
    ret

; Like the rest of the stage, these only wait.

; Gives what follows a frame of its own.
Stage_Breathe:
    jp Stage_Frame

Stage_BeginBusy:
    call Stage_Frame
    jp Frame_BeginBusy

Stage_EndBusy:
    jp Frame_EndBusy
