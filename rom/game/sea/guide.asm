; Teaches the game: a skull that points to the next isle, and a hint the first time that each is of use.

DEF HINT_FRAMES EQU 190
DEF BATTERED_HULL EQU 18

; A chore.
Guide_Aim:
    ld a, [wIsFighting]
    ld hl, wStormWaves
    or [hl]
    jp nz, Guide_Hide
    call Quest_NextCell
    ld d, b
    ld e, c
    call Places_ShipCell
    call Math_Bearing
    ld e, a
    ld a, b
    or c
    jr z, Guide_Hide
    ld a, GUIDE_COUNT * OBJECT_SIZE
    call Math_Multiply
    ld de, .pointers
    add hl, de
    ld de, wObjects + GUIDE_OBJECTS * OBJECT_SIZE
    ld bc, GUIDE_COUNT * OBJECT_SIZE
    jp Memory_Copy

; How far across and down from the ship its middle is, the tile, and the attributes.
MACRO guide_object
    db SHIP_SCREEN_Y + (\2) + OBJECT_Y_OFFSET - 8, SHIP_SCREEN_X + (\1) + OBJECT_X_OFFSET - 4, \3, \4
ENDM

; The skull's place, how far from it the arrow is, and the arrow's picture and attributes.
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

Guide_Hide:
    xor a
    FOR NUMBER, GUIDE_COUNT
        ld [wObjects + (GUIDE_OBJECTS + NUMBER) * OBJECT_SIZE], a
    ENDR
    ret

; A chore. Each hint has a bit of wHints.
Guide_Hint:
    ld a, [wMessageWait]
    and a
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
    ld b, 1
.hint
    ld a, [hli]
    ld e, a
    ld a, [hli]
    ld d, a
    ld a, [de]
    cp [hl]
    inc hl
    jr c, .next
    ld a, [wHints]
    and b
    jr z, .give
.next
    ld a, MESSAGE_LENGTH + 1
    rst Lookup
    sla b
    jr nz, .hint
    ret

.give
    ld a, [wHints]
    or b
    ld [wHints], a
    ld a, HINT_FRAMES
    ld [wMessageWait], a
    jp Hud_Print

; It is due once the byte at \1 has reached \2.
MACRO hint
    dw \1
    db \2
    strings MESSAGE_LENGTH, \3
ENDM

.hints
    hint wIsFighting, 1, "B fires sideways!"
    hint wIsBattered, 1, "Ports mend hulls!"
    hint wIsAtPeace, 1, "Sail for the skull"
    hint wCellsSailed, 3, "START: your chart"
    hint wIsInIrons, 1, "Headwind! Zigzag!"
    hint wShipsBeaten, 1, "Refit in any port."
    hint wShipsBeaten, 3, "SELECT: other shot"
    hint wFragments, 3, "Next ring: refit!"
    ASSERT @ - .hints == 8 * (3 + MESSAGE_LENGTH + 1)
.invitation
    message "   PRESS START"
