; Puzzles by seed. A puzzle room keeps its map's number, which doors, scenes and saves go by, and is built from one of
; its layouts: its own, or one in LAYOUT_GROUP.

; Cells in this column are beyond the edge of the world, so no landing's variant has the same hash.
DEF DRAW_COLUMN EQU 0

; in: wLanding
; out: wDraws
; clobbers: a, de, hl
Layouts_Draw:
    push bc
    ld a, [wLanding]
    ASSERT ISLE_PUZZLES == 2
    add a
    ld c, a
    ld b, DRAW_COLUMN
    FOR PUZZLE_OF_ISLE, ISLE_PUZZLES
        ld a, SALT_VARIANT
        call World_Hash
        ld e, 2 * PUZZLE_LAYOUTS
        call Math_Multiply
        ld a, h
        ld [wDraws + PUZZLE_OF_ISLE], a
        inc c
    ENDR
    pop bc
    ret

; in: b, c = a map, wDraws
; out: b, c and wRoomLayout = the map that it is built from, wRoomPuzzle, wIsMirrored
; clobbers: a, de, hl
Layouts_Choose:
    call Room_ReadRecord
    ld a, [wRow + RECORD_PUZZLE]
    ld [wRoomPuzzle], a
    ld [wIsMirrored], a
    sub 1
    jr c, .chosen
    ld e, a
    and ISLE_PUZZLES - 1
    ld hl, wDraws
    rst Lookup
    and 1
    ld [wIsMirrored], a
    ld a, [hl]
    srl a
    jr z, .chosen
    ld c, a
    ld a, PUZZLE_LAYOUTS - 1
    call Math_Multiply
    add hl, bc
    ld c, l
    ld b, LAYOUT_GROUP
.chosen
    ld hl, wRoomLayout
    ld [hl], b
    inc hl
    ld [hl], c
    ret

; A spot from a script, or from an earlier release's save, may be anywhere in this layout. So the way into a puzzle room
; is always a door: its first, in the bottom wall, or its second, in the top.
; in and out: a = the spot that the captain comes in at
; clobbers: b, de, hl
Layouts_FitEntry:
    ld hl, wRoomPuzzle
    ld b, [hl]
    inc b
    dec b
    ret z
    ld b, 1
    cp ROOM_SPOTS / 2
    jp nc, Room_FindWarp
    inc b
    jp Room_FindWarp

; Goes between the rules' directions and the screen's. Any other turn stays as it is.
; in and out: a = a direction
; clobbers: hl
Layouts_MirrorDirection:
    ASSERT RIGHT == LEFT ^ 1
    cp LEFT
    ret c
    cp RIGHT + 1
    ret nc
    ld hl, wIsMirrored
    xor [hl]
    ret
