; Teaches the game: a marker that points to the waypoint, and a hint the first time that each is of use.

DEF HINT_FRAMES EQU 190
DEF BATTERED_HULL EQU 18
; This hint is given again, every so many leagues, until the chart has been opened.
DEF CLUES_HINT_LEAGUES EQU 4

; A chore.
Guide_Aim:
    ld a, [wIsFighting]
    ld hl, wStormWaves
    or [hl]
    ld hl, wGuardian
    or [hl]
    jp nz, Guide_Hide
    ld a, [wSeaKind]
    cp SEA_FOG
    jp z, Guide_Hide
    call Quest_Goal
    jp z, Guide_Hide
    ld d, b
    ld e, c
    call Places_ShipCell
    call Math_Bearing
    ld e, a
    ld a, b
    or c
    jp z, Guide_Hide
    ; Near a pier it blinks, so as not to cover that.
    cp 2
    call nc, .isByPier
    jr nc, .show
    ld a, [wSeaTicks]
    and 32
    jp z, Guide_Hide
.show
    ld a, GUIDE_COUNT * OBJECT_SIZE
    call Math_Multiply
    ld de, .pointers
    add hl, de
    ld de, wObjects + GUIDE_OBJECTS * OBJECT_SIZE
    ld bc, GUIDE_COUNT * OBJECT_SIZE
    jp Memory_Copy
.isByPier
    call Site_HasPier
    scf
    ret z
    ccf
    ret

; How far across and down from the ship its middle is, the tile, and the attributes.
MACRO guide_object
    db SHIP_SCREEN_Y + (\2) + OBJECT_Y_OFFSET - 8, SHIP_SCREEN_X + (\1) + OBJECT_X_OFFSET - 4, \3, \4
ENDM

; The marker's place, how far from it the arrow is, and the arrow's picture and attributes.
MACRO pointer
    guide_object \1 - 4, \2, TILE_MARK, 0
    guide_object \1 + 4, \2, TILE_MARK, OBJECT_FLIP_X
    guide_object \1 + \3, \2 + \4, TILE_ARROW + 2 * \5, 1 | \6
ENDM

.pointers
    pointer 0, -48, 0, -11, 0, 0
    pointer 62, -48, 9, -9, 1, 0
    pointer 63, 0, 12, 0, 2, 0
    pointer 62, 48, 9, 9, 1, OBJECT_FLIP_Y
    pointer 0, 48, 0, 11, 0, OBJECT_FLIP_Y
    pointer -62, 48, -9, 9, 1, OBJECT_FLIP_X | OBJECT_FLIP_Y
    pointer -63, 0, -12, 0, 2, OBJECT_FLIP_X
    pointer -62, -48, -9, -9, 1, OBJECT_FLIP_X

; In each new cell. A waypoint has served once the ship is there.
Guide_Arrive:
    ld a, [wCellsSailed]
    and CLUES_HINT_LEAGUES - 1
    ld hl, wHasOpenedChart
    or [hl]
    jr nz, .waypoint
    ld hl, wHints
    res CLUES_HINT, [hl]
.waypoint
    call Places_ShipCell
    ld hl, wWaypoint
    call Places_Matches
    ret nz
    xor a
    ld [wWaypoint], a
    ld a, [wMessageWait]
    and a
    ret nz
    ld hl, .arrived
    jp Hud_Say
.arrived
    message "This is your mark."

Guide_Hide:
    xor a
    FOR NUMBER, GUIDE_COUNT
        ld [wObjects + (GUIDE_OBJECTS + NUMBER) * OBJECT_SIZE], a
    ENDR
    ret

; A chore. Each hint has a bit of wHints or wMoreHints.
Guide_Hint:
    ld a, [wMessageWait]
    ld hl, wGuardian
    or [hl]
    ret nz
    ld a, [wIsInAttract]
    and a
    ld hl, .invitation
    jp nz, Hud_Say
    ld a, [wShipHull]
    cp BATTERED_HULL
    sbc a
    ld [wIsBattered], a
    ld a, [wIsFighting]
    sub 1
    sbc a
    ld [wIsAtPeace], a
    ld a, [wShipHeading]
    ld hl, wWind
    sub [hl]
    xor HEADING_COUNT / 2
    and HEADING_COUNT - 1
    sub 1
    sbc a
    ld [wIsInIrons], a
    ld hl, .hints
    ld bc, wHints
    call .find
    jr c, .give
    ld bc, wMoreHints
    call .find
    call nc, Waters_Hint
    ret nc
.give
    ld a, HINT_FRAMES
    ld [wMessageWait], a
    jp Hud_Print

; in: hl = eight hints, bc = the byte of their bits
; out: carry if one is due, and then hl = its text; otherwise hl = past them
.find
    ld e, 1
.hint
    push de
    ld a, [hli]
    ld e, a
    ld a, [hli]
    ld d, a
    ld a, [de]
    pop de
    cp [hl]
    inc hl
    jr c, .next
    ld a, [bc]
    and e
    jr z, .found
.next
    ld a, MESSAGE_LENGTH + 1
    rst Lookup
    sla e
    jr nz, .hint
    and a
    ret
.found
    ld a, [bc]
    or e
    ld [bc], a
    scf
    ret

; It is due once the byte at \1 has reached \2.
MACRO hint
    dw \1
    db \2
    strings MESSAGE_LENGTH, \3
ENDM

.hints
    hint wIsFighting, 1, "B fires sideways!"
    hint wIsBattered, 1, "Ports mend hulls!"
    hint wIsAtPeace, 1, "START: your clues"
    hint wWaypoint, 1, "Follow the marker."
    hint wIsInIrons, 1, "Headwind! Zigzag!"
    hint wShipsBeaten, 1, "Refit in any port."
    hint wShipsBeaten, 3, "SELECT: other shot"
    hint wFragments, 3, "Next ring: refit!"
    hint wIsLandmarkFresh, 1, "Go close, press 🅐"
    hint wCellsSailed, 8, "Taverns sell clues"
    hint wCellsSailed, 24, "Two clues cross."
    hint wSignIsle, 1, "An isle is near!"
    hint wIsFlotsamBottle, 1, "Get that bottle!"
    hint wReputation, 128, "Prizes have clues."
    hint wCrakeGoal, 1, "Crake has sailed!"
    hint wReportedGoal, 1, "Crake: see chart."
    ASSERT @ - .hints == 16 * (3 + MESSAGE_LENGTH + 1)
.invitation
    message "   PRESS START"
