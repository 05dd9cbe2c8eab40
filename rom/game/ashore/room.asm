; Going into a room.

RSRESET
DEF RECORD_ATTRIBUTES_BANK RB
DEF RECORD_TILESET RB
DEF RECORD_PUZZLE RB ; from 1, or 0 if the room has one layout, as a mod's has
DEF RECORD_ATTRIBUTES RB 4
DEF RECORD_LIGHTING RB 2
DEF MAP_RECORD_SIZE RB 0

; The flags below this one are cleared on the way into any room.
DEF TEMPORARY_FLAGS EQU 8

; Memory_Copy, from the bank of the room's scripts.
Room_Copy:
    ld a, [wRoomBank]
    jp Memory_FarCopy

; Starts the room afresh, from where the captain came in.
Room_Restart::
    call Stage_Leave
    ; fallthrough

; The same, in a busy spell.
Room_Reopen:
    call Room_Load
    ld a, [wEntrySpot]
    jr Room_Arrive

; in: b, c = a map, e = a spot
Room_EnterAt:
    push de
    call Room_Change
    pop de
    ld a, e
    jr Room_Arrive

; in: b, c = a map, d = one of its warps, from 1
Room_Enter::
    push de
    call Room_Change
    pop bc
    call Room_FindWarp
    ; fallthrough

; in: a = the captain's spot
Room_Arrive:
    call Layouts_FitEntry
    ld [wEntrySpot], a
    ld [wPlayerSpot], a
    ld a, SPRITE_CAPTAIN
    ld [wActors + ACTOR_SPRITE], a
    ; Facing the middle, since every way in is near a wall.
    ld a, [wPlayerSpot]
    cp ROOM_SPOTS / 2
    sbc a
    inc a
    ld [wPlayerFacing], a

    ASSERT TEMPORARY_FLAGS == 8
    xor a
    ld [wEventFlags], a
    ld b, CALLBACK_NEWMAP
    call Room_Callback
    ld b, CALLBACK_TILES
    call Room_Callback
    ld b, CALLBACK_OBJECTS
    call Room_Callback
    call Actors_Spawn
    ld a, [wMapNumber]
    announce EVENT_ROOM
    ld a, 1
    ld [wHasScriptActed], a
    jp Stage_Enter

; in: b = one of the room's warps, from 1
; out: a = its spot
Room_FindWarp:
    dec b
    ld a, LIST_WARPS
    call Rows_Get
    ld a, WARP_Y
    jp Rows_Spot

; in: b, c = a map
Room_Change:
    push bc
    call Stage_Leave
    pop bc
    ; fallthrough

; The same, in a busy spell.
Room_Select:
    ld hl, wMapGroup
    ld [hl], b
    inc hl
    ld [hl], c
    ; fallthrough

Room_Load:
    allow 2
    call Room_Map
    call Room_ChooseLook
    call Room_Map
    call Layouts_Choose
    call Room_ReadRecord
    load_hl wRow + RECORD_ATTRIBUTES
    ld de, wRoomAttributes
    ld bc, wRoomFirstArt - wRoomAttributes
    ld a, [wRow + RECORD_ATTRIBUTES_BANK]
    call Memory_FarCopy

    ld hl, wBlocks
    ld bc, 256 + ACTORS_SIZE
    ASSERT BLOCK_NOWHERE == 0 && wActors == wBlocks + 256
    xor a
    call Memory_Fill
    load_hl wRoomBlocks + 1
    ld de, wBlocks
.row
    ld bc, ROOM_COLUMNS
    ld a, [wRoomBlocks]
    call Memory_FarCopy
    ld a, e
    add SPOT_ROW - ROOM_COLUMNS
    ld e, a
    cp ROOM_SPOTS
    jr nz, .row
    ret

; in: b, c = a map
; out: wRow = its record
; clobbers: a, de, hl
Room_ReadRecord:
    push bc
    ld a, b
    load_entry Maps_Groups - 2
    push hl
    ld a, c
    dec a
    ld e, MAP_RECORD_SIZE
    call Math_Multiply
    pop de
    add hl, de
    ld de, wRow
    ld bc, MAP_RECORD_SIZE
    call Memory_Copy
    pop bc
    ret

; in: b, c = a map
; out: wRoomFirstArt, wRoomLighting
; clobbers: a, bc, de, hl
Room_ChooseLook:
    call Room_ReadRecord
    ld a, [wRow + RECORD_TILESET]
    cp TILESET_OF_ISLE
    jr nz, .known
    call Ashore_FirstRoom
    call Room_ReadRecord
.known
    ld a, [wRow + RECORD_TILESET]
    ld e, THEMED_BLOCKS
    call Math_Multiply
    ld a, l
    ld [wRoomFirstArt], a
    ld a, [wRow + RECORD_LIGHTING]
    ld [wRoomLighting], a
    ret

; Runs the room's first callback of type b, if it has one.
Room_Callback:
    ld a, LIST_CALLBACKS
    call Rows_Open
.row
    call Rows_Next
    ret c
    ld a, [wRow]
    cp b
    jr nz, .row
    load_hl wRow + 1
    jp Script_RunHere

; in: b, c = a map
; out: hl = its scene variable, or carry if it has none
; clobbers: a
Room_FindScene:
    ld hl, Maps_Scenes
.row
    ld a, [hl]
    add 1
    ret c
    call Places_Matches
    inc hl
    jr z, .found
    inc hl
    inc hl
    jr .row
.found
    ld a, [hli]
    ld h, [hl]
    ld l, a
    ret

; out: b, c = the room's map
; clobbers: hl
Room_Map:
    ld hl, wMapGroup
    ld b, [hl]
    inc hl
    ld c, [hl]
    ret

; out: a = the room's scene, which is 0 if it has no variable
; clobbers: bc, hl
Room_Scene:
    call Room_Map
    call Room_FindScene
    ld a, 0
    ret c
    ld a, [hl]
    ret
