; What a room is made of. Here a block is one cell, 16 pixels on a side.

; Each tileset has its own art for the first blocks of the sheet.
RSRESET
DEF TILESET_SHORE RB
DEF TILESET_CAVE RB
DEF TILESET_RUIN RB
DEF TILESET_GULL RB
DEF TILESET_BELL RB
DEF TILESET_QUARRY RB
DEF TILESET_THIEF RB
DEF TILESET_SLIP RB
DEF TILESET_EBB RB
DEF TILESET_CINDER RB
DEF TILESET_BEACON RB
DEF TILESET_GHOST RB
; For a room that all isles share: the tileset and the lighting of the landing's first room.
DEF TILESET_OF_ISLE EQU $FF
DEF TILES_PER_BLOCK EQU 4
DEF THEMED_BLOCKS EQU (TILE_CAVE_FLOOR - TILE_FLOOR) / TILES_PER_BLOCK

DEF TRAIT_SOLID EQU 1 << 0
DEF TRAIT_TALL EQU 1 << 1 ; Sentries cannot see past it.
DEF TRAIT_DOOR EQU 1 << 2 ; A warp on it fires.
DEF TRAIT_FIRM EQU 1 << 3 ; Boulders and sentries may go on it.
DEF TRAIT_SWAPS EQU 1 << 4 ; A lever trades it for its twin, whose number differs in the lowest bit.
DEF TRAIT_WALL EQU TRAIT_SOLID | TRAIT_TALL

; \1 = its name, which is also that of its art, \2 = its letter in a room's grid, \3 = its traits.
MACRO block
    EXPORT DEF BLOCK_\1 RB
    SETCHARMAP blocks
    CHARMAP \2, BLOCK_\1
    SETCHARMAP main
    db \3, TILE_\1 / TILES_PER_BLOCK
ENDM

NEWCHARMAP blocks
SETCHARMAP main

Blocks:
    RSRESET
    block NOWHERE, " ", TRAIT_WALL
    block FLOOR, ".", TRAIT_FIRM
    block ROUGH, ",", TRAIT_FIRM
    block WALL, "#", TRAIT_WALL
    block WATER, "~", TRAIT_SOLID
    block TRUNK, "T", TRAIT_WALL
    block DOORWAY, "D", TRAIT_DOOR
    block THRESHOLD, "U", TRAIT_DOOR

    block LEVER, "/", TRAIT_WALL | TRAIT_SWAPS
    block LEVER_THROWN, "7", TRAIT_WALL | TRAIT_SWAPS
    block SANDBAR, "%", TRAIT_SWAPS
    block SANDBAR_FLOODED, "&", TRAIT_SOLID | TRAIT_SWAPS
    block RAFT, "r", TRAIT_SWAPS
    block RAFT_SUNK, "q", TRAIT_SOLID | TRAIT_SWAPS
    block POSTS, "P", TRAIT_SOLID | TRAIT_SWAPS
    block POSTS_LOWERED, "p", TRAIT_SWAPS
    block BRAZIER, "f", TRAIT_WALL
    block BRAZIER_LIT, "F", TRAIT_WALL
    ASSERT BLOCK_LEVER % 2 == 0

    ; Each four are in the order of the directions.
    block LEDGE_DOWN, "v", TRAIT_SOLID
    block LEDGE_UP, "^", TRAIT_SOLID
    block LEDGE_LEFT, "<", TRAIT_SOLID
    block LEDGE_RIGHT, ">", TRAIT_SOLID
    block STREAM_DOWN, "S", 0
    block STREAM_UP, "N", 0
    block STREAM_LEFT, "W", 0
    block STREAM_RIGHT, "E", 0

    block SLICK, "*", 0
    block CRACKED, ":", 0
    block PIT, "O", 0
    block PIT_FILLED, "0", TRAIT_FIRM
    block PLATE, "_", TRAIT_FIRM
    block SNARE, "!", TRAIT_FIRM
    block SPIKES, "M", TRAIT_SOLID
    block GATE, "G", TRAIT_WALL
    block GATE_OPEN, "g", TRAIT_DOOR
    block STAIRS_DOWN, "d", TRAIT_DOOR
    block STAIRS_UP, "u", TRAIT_DOOR
    block BOAT, "X", TRAIT_DOOR
    block PLANKS, "=", TRAIT_FIRM
    block BONES, "k", TRAIT_FIRM
    block MOUND, "m", TRAIT_SOLID
    block CRAG, "o", TRAIT_WALL
    block BARREL, "b", TRAIT_WALL
    block TABLET, "i", TRAIT_WALL
    block BELL, "B", TRAIT_WALL
    block HOARD, "$", TRAIT_SOLID
    block ALTAR, "A", TRAIT_SOLID

    ; The landmarks of treasure maps.
    block SKULL, "1", TRAIT_WALL
    block ANCHOR, "2", TRAIT_WALL
    block IDOL, "3", TRAIT_WALL
    block CAIRN, "4", TRAIT_WALL

; in: c = a spot
; out: a = the traits of its block, hl = the block
Blocks_TraitsAt:
    ld h, HIGH(wBlocks)
    ld l, c
    ld a, [hl]
    push hl
    add a
    ld hl, Blocks
    rst Lookup
    pop hl
    ret

; The frame in which the rules change blocks has no time to draw them too.
DEF JUST_CHANGED EQU 2

; in: c = a spot, a = the block to put there
; clobbers: a, hl
Blocks_Change:
    ld h, HIGH(wBlocks)
    ld l, c
    ld [hl], a
    ld a, JUST_CHANGED
    ld [wIsRoomStale], a
    ret

; in: c = a spot, a = a direction
; out: c = the next spot that way
; clobbers: a
Blocks_Advance:
    push hl
    ld hl, .steps
    rst Lookup
    pop hl
    add c
    ld c, a
    ret

.steps
    ASSERT DOWN == 0 && UP == 1 && LEFT == 2 && RIGHT == 3
    db SPOT_ROW, -SPOT_ROW, -1, 1
