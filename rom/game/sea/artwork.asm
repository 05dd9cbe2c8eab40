; Pictures that take turns in VRAM. One that is asked for is sent ahead of the moving water, with what room VBlank has.

DEF SHIP_SHEET_TILES EQU 20
DEF SIGN_TILES EQU 4
DEF FLOTSAM_TILES EQU 2
; A guardian's pictures lie over those of the merchant, the great ship and the monster.
DEF TILE_GUARDIAN EQU TILE_MERCHANT
DEF GUARDIAN_TILES EQU GUARDIANS_SPRITES / (ISLE_COUNT + 1)
ASSERT TILE_GALLEON == TILE_MERCHANT + SHIP_SHEET_TILES && TILE_MONSTER == TILE_GALLEON + SHIP_SHEET_TILES
ASSERT TILE_GUARDIAN + GUARDIAN_TILES == TILE_FOUNDERING

; By slot: its tiles, and their place in VRAM.
Artwork_Slots:
MACRO artwork_slot
    db (\1) / 2
    dw \2 + (\3) * TILE_SIZE
ENDM
    artwork_slot 4, vObjectTiles, TILE_SHIP
    artwork_slot LANDMARK_TILES, vLowTiles, TILE_SHRINE
    artwork_slot SHIP_SHEET_TILES, vObjectTiles, TILE_MERCHANT
    artwork_slot SHIP_SHEET_TILES, vObjectTiles, TILE_GALLEON
    artwork_slot TILE_FOUNDERING - TILE_MONSTER, vObjectTiles, TILE_MONSTER
    artwork_slot GUARDIAN_TILES, vObjectTiles, TILE_GUARDIAN
    artwork_slot SIGN_TILES, vObjectTiles, TILE_SIGN
    artwork_slot FLOTSAM_TILES, vObjectTiles, TILE_FLOTSAM
    ASSERT @ - Artwork_Slots == 3 * ARTWORK_COUNT

; In a busy spell.
Artwork_Forget:
    ld hl, wArtworks
    ld bc, ARTWORK_COUNT * ARTWORK_SIZE
    xor a
    jp Memory_Fill

; Sends all that has been asked for, in a busy spell.
Artwork_SendAll:
    allow (4 + LANDMARK_TILES + SIGN_TILES + GUARDIAN_TILES) / 2 / UPLOADS_PER_FRAME + 2
.frame
    call Artwork_Send.more
    call Frame_Wait
    ld a, [wIsArtworkDue]
    and a
    jr nz, .frame
    ret

; in: a = a slot
; out: hl = its entry of Artwork_Slots, a = its pairs of tiles
Artwork_Slot:
    ld l, a
    add a
    add l
    ld hl, Artwork_Slots
    rst Lookup
    ret

; Nothing is sent if the slot has the picture already.
; in: hl = a picture, b = its bank, c = the slot
; clobbers: a, b, de, hl
Artwork_Request:
    ld d, h
    ld e, l
    ld a, c
    ASSERT ARTWORK_SIZE == 4
    add a
    add a
    ld hl, wArtworks + ARTWORK_BANK
    rst Lookup
    xor b
    ld [hl], b
    inc hl
    ld b, a
    ld a, [hl]
    xor e
    or b
    ld b, a
    ld [hl], e
    inc hl
    ld a, [hl]
    xor d
    ld [hl], d
    or b
    ret z
    dec hl
    dec hl
    dec hl
    push hl
    ld a, c
    call Artwork_Slot
    pop hl
    ld [hl], a
    ld [wIsArtworkDue], a
    ret

; Once a frame. A crowded fight has time for only one pair.
Artwork_Send:
    call Fleet_IsCrowded
    jr nc, .one
.more
    call .one
    jr c, .more
    ret

; out: carry if it has sent one
.one
    ld a, [wIsArtworkDue]
    and a
    ret z
    ldh a, [hUploadCount]
    cp UPLOADS_PER_FRAME
    ret nc
    ld hl, wArtworks
    ld c, 0
.slot
    ld a, [hl]
    and a
    jr nz, .send
    ld a, ARTWORK_SIZE
    rst Lookup
    inc c
    ld a, c
    sub ARTWORK_COUNT
    jr nz, .slot
    ld [wIsArtworkDue], a
    ret
.send
    dec a
    ld [hli], a
    ld b, [hl]
    inc hl
    ASSERT UPLOAD_BYTES == 32
    rrca
    rrca
    rrca
    ld e, a
    and $1F
    ld d, a
    xor e
    ld e, a
    ld a, [hli]
    ld h, [hl]
    ld l, a
    add hl, de
    push hl
    ld a, c
    call Artwork_Slot
    inc hl
    ld a, [hli]
    ld h, [hl]
    ld l, a
    add hl, de
    ld d, h
    ld e, l
    pop hl
    ld c, UPLOAD_ACROSS
    call Uploads_Add
    scf
    ret

; in: a = a kind of ship that is about
; clobbers: a, bc, de, hl
Artwork_ShowShip:
    ld b, a
    ld a, [wGuardian]
    and a
    ret nz
    ld a, b
    add a
    add a
    ld hl, .byKind
    rst Lookup
    and a
    ret z
    ld c, a
    inc hl
    ld a, [hli]
    ld b, a
    ld a, [hli]
    ld h, [hl]
    ld l, a
    xor a
    ld [wArtworks + ARTWORK_GUARDIAN * ARTWORK_SIZE + ARTWORK_PAIRS], a
    ld [wArtworks + ARTWORK_GUARDIAN * ARTWORK_SIZE + ARTWORK_BANK], a
    jp Artwork_Request
.byKind
; The slot, the sheet and the first tile.
MACRO ship_artwork
    db ARTWORK_\1, BANK(\2)
    dw \2 + (\3) * TILE_SIZE
ENDM
    ds 2 * 4, 0
    ship_artwork MERCHANT, ShipSprites, TILE_MERCHANT
    ds 2 * 4, 0
    ship_artwork MONSTER, ShipSprites, TILE_MONSTER
    ship_artwork GREAT_SHIP, ShipSprites, TILE_GALLEON
    ship_artwork GREAT_SHIP, NavySprites, 0
    ship_artwork GREAT_SHIP, CaptainSprites, TILE_BRIG_FULL
    ship_artwork GREAT_SHIP, CaptainSprites, TILE_SLOOP_FULL
    ship_artwork GREAT_SHIP, CaptainSprites, TILE_INDIAMAN_FULL
    ASSERT @ - .byKind == 4 * SHIP_KINDS

; in: a = a guardian, from 0
; clobbers: a, bc, de, hl
Artwork_ShowGuardian:
    ld e, GUARDIAN_TILES
    call Math_Multiply
    REPT 4
        add hl, hl
    ENDR
    ld de, GuardianSprites
    add hl, de
    xor a
    FOR SLOT, ARTWORK_MERCHANT, ARTWORK_GUARDIAN
        ld [wArtworks + SLOT * ARTWORK_SIZE + ARTWORK_PAIRS], a
        ld [wArtworks + SLOT * ARTWORK_SIZE + ARTWORK_BANK], a
    ENDR
    ldpair bc, BANK(GuardianSprites), ARTWORK_GUARDIAN
    jp Artwork_Request
