; Reads the lists of a room's scripts block and events block, a row at a time, into wRow.

RSRESET
DEF LIST_SCENES RB
DEF LIST_CALLBACKS RB
DEF LIST_WARPS RB
DEF LIST_TRIGGERS RB
DEF LIST_SIGNS RB
DEF LIST_PROPS RB

; in: a = the list
; clobbers: a, de, hl
Rows_Open:
    push bc
    ld b, a
    ld c, LIST_SCENES
    load_hl wRoomScripts
    ld a, b
    cp LIST_WARPS
    jr c, .list
    ld c, LIST_WARPS
    load_hl wRoomEvents
    inc hl
    inc hl
.list
    ld a, [wRoomBank]
    call Memory_FarRead
    ld [wRowsLeft], a
    store_hl wRowAt
    ld a, c
    ld hl, .sizes
    rst Lookup
    ld [wRowSize], a
    ld a, c
    inc c
    cp b
    jr z, .found
    ld a, [wRowsLeft]
    call Rows_Skip
    jr .list
.found
    pop bc
    ret

.sizes
    db SCENE_SIZE, CALLBACK_SIZE, WARP_SIZE, TRIGGER_SIZE, SIGN_SIZE, PROP_SIZE

; in: a = how many rows, at most those left
; out: hl = the next
; clobbers: a, de
Rows_Skip:
    ld e, a
    ld hl, wRowsLeft
    ld a, [hl]
    sub e
    ld [hli], a
    ld a, [hl]
    call Math_Multiply
    ld a, [wRowAt]
    ld e, a
    ld a, [wRowAt + 1]
    ld d, a
    add hl, de
    store_hl wRowAt
    ret

; Reads one row of a list.
; in: a = the list, b = the row, from 0
; out: carry if there is none
; clobbers: a, de, hl
Rows_Get:
    call Rows_Open
    ld a, [wRowsLeft]
    cp b
    ret c
    ld a, b
    call Rows_Skip
    ; fallthrough

; out: carry if there are no more
; clobbers: a, de, hl
Rows_Next:
    ld hl, wRowsLeft
    ld a, [hl]
    sub 1
    ret c
    ld [hli], a
    push bc
    ld b, 0
    ld c, [hl]
    load_hl wRowAt
    ld de, wRow
    call Room_Copy
    store_hl wRowAt
    pop bc
    and a
    ret

; Goes on to the next row at a spot.
; in: c = the spot, b = where a row has its y, which its x follows
; out: carry if there is none
; clobbers: a, de, hl
Rows_NextAt:
    call Rows_Next
    ret c
    ld a, b
    call Rows_Spot
    cp c
    jr nz, Rows_NextAt
    ret

; in: a = where the row has its y
; out: a = its spot
; clobbers: hl
Rows_Spot:
    ld hl, wRow
    rst Lookup
    inc hl
    ASSERT SPOT_ROW == 16
    swap a
    or [hl]
    ret
