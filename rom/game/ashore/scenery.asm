; The blocks of a room on screen. The rules only change wBlocks, and the picture follows within a few frames.

DEF BLOCKS_PER_FRAME EQU 20
DEF NO_ART EQU $FF
ASSERT ASHORE_TILES / TILES_PER_BLOCK <= NO_ART
DEF ART_SIZE EQU TILES_PER_BLOCK * TILE_SIZE

; Draws some of the blocks that are not as they are shown.
Scenery_Mend:
    ldpair bc, BLOCKS_PER_FRAME, 0
.spot
    call Scenery_ArtAt
    ld h, HIGH(wShownArt)
    ld l, c
    cp [hl]
    jr z, .next
    ld e, a
    call Scenery_FindSlot
    ret c
    ld [hl], e
    call Scenery_DrawBlock
    dec b
    ret z
.next
    inc c
    ld a, c
    and SPOT_ROW - 1
    cp ROOM_COLUMNS
    jr nz, .spot
    ld a, c
    add SPOT_ROW - ROOM_COLUMNS
    ld c, a
    sub ROOM_SPOTS
    jr nz, .spot
    ld [wIsRoomStale], a
    ret

; A wall shows its face where it ends to the south, and water its bank where it ends to the north.
; in: c = a spot
; out: a = its art
; clobbers: de, hl
Scenery_ArtAt:
    ld h, HIGH(wBlocks)
    ld l, c
    ld e, [hl]
    ld d, 0
    ld a, e
    cp BLOCK_WALL
    jr z, .wall
    cp BLOCK_WATER
    jr nz, .art
    ld a, c
    sub SPOT_ROW
    ld l, a
    ld a, [hl]
    cp BLOCK_SANDBAR_FLOODED
    jr z, .art
    cp BLOCK_RAFT_SUNK
    jr z, .art
    cp BLOCK_BOAT
    jr z, .art
    jr .edge
.wall
    ld a, c
    add SPOT_ROW
    ld l, a
    ld a, [hl]
    cp BLOCK_DOORWAY
    jr z, .art
.edge
    ASSERT BLOCK_NOWHERE == 0
    and a
    jr z, .art
    cp e
    jr z, .art
    inc d
.art
    ld a, e
    add a
    ld hl, Blocks + 1
    rst Lookup
    add d
    cp THEMED_BLOCKS
    ret nc
    ld hl, wRoomFirstArt
    add [hl]
    ret

; A mirrored room shows each thing that points sideways as its twin.
; in and out: e = some art
; clobbers: a
Scenery_MirrorArt:
    ld a, [wIsMirrored]
    and a
    ret z
    ASSERT TILE_LEDGE_RIGHT == TILE_LEDGE_LEFT + TILES_PER_BLOCK
    ld a, e
    cp TILE_LEDGE_LEFT / TILES_PER_BLOCK
    jr z, .right
    cp TILE_LEDGE_RIGHT / TILES_PER_BLOCK
    jr z, .left
    ASSERT TILE_STREAM_RIGHT == TILE_STREAM_LEFT + TILES_PER_BLOCK
    cp TILE_STREAM_LEFT / TILES_PER_BLOCK
    jr z, .right
    cp TILE_STREAM_RIGHT / TILES_PER_BLOCK
    ret nz
.left
    dec e
    ret
.right
    inc e
    ret

; A room's art is loaded as it is needed.
; in: e = some art
; out: d = its first tile, or carry if it will be there only in the next frame
; clobbers: a
Scenery_FindSlot:
    push hl
    ld hl, wArtCount
    ld a, [hli]
    ld d, a
    inc d
.slot
    dec d
    jr z, .load
    ld a, [hli]
    cp e
    jr nz, .slot
    ld a, [wArtCount]
    sub d
    add a
    add a
    ld d, a
    pop hl
    ret

.load
    ld a, [wArtCount]
    cp ART_SLOTS
    jr z, .full
    ld [hl], e
    ld hl, wArtCount
    inc [hl]
    push de
    ld e, ART_SIZE
    call Math_Multiply
    ld bc, vLowTiles
    add hl, bc
    pop de
    push hl
    call Scenery_MirrorArt
    ld a, ART_SIZE
    call Math_Multiply
    ld bc, AshoreTiles
    add hl, bc
    pop de
    REPT ART_SIZE / UPLOAD_BYTES
        ldpair bc, BANK(AshoreTiles), UPLOAD_ACROSS
        call Uploads_Add
        ld bc, UPLOAD_BYTES
        add hl, bc
        ld a, e
        add c
        ld e, a
    ENDR
    scf
.full
    pop hl
    ret

; in: c = the spot, d = its first tile, e = its art
; clobbers: a, de, hl
Scenery_DrawBlock:
    push bc
    push de
    ld a, [wIsMirrored]
    and a
    ld a, c
    jr z, .column
    cpl
    add ROOM_COLUMNS
.column
    and SPOT_ROW - 1
    add a
    ld d, a
    ld a, c
    swap a
    and $0F
    add a
    ld e, a
    call Video_Locate
    pop bc
    push bc
    ld c, b
    inc c
    ld d, c
    inc d
    ld e, d
    inc e
    call .write
    pop de
    ldh a, [hIsColor]
    and a
    jr z, .done
    ldh [rVBK], a ; Only a VBlank with the frame ready would change it.
    push hl
    ld d, 0
    ld hl, Scenery_Palettes
    REPT TILES_PER_BLOCK
        add hl, de
    ENDR
    ld a, [hl]
    pop hl
    ld b, a
    ld c, a
    ld d, a
    ld e, a
    call .write
    xor a
    ldh [rVBK], a
.done
    pop bc
    ret

.write
    claim_vram
    ld [hl], b
    inc l
    ld [hl], c
    ASSERT MAP_WIDTH == 1 << 5
    set 5, l
    ld [hl], e
    dec l
    ld [hl], d
    res 5, l
    reti

Scenery_Palettes:
    ashore_tiles_traits
