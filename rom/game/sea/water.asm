; Moves the water, by replacing its tiles two at a time with whatever room VBlank has left.
;
; The deep water is that of the sea that the ship is in. That sea's patch moves too.

DEF WATER_PAIRS EQU SEA_TILES_ANIMATED / 2
DEF WATER_TILES EQU 4
DEF PATCH_PAIRS EQU 2
ASSERT SEA_TILES_ANIMATED % 2 == 0 && SEA_TILES_PHASES == 4 && WATERS_TILES_PHASES == 4
ASSERT TILE_DEEP == 0 && WATERS_TILES == (SEA_KINDS - 1) * (WATER_TILES + 2 * PATCH_PAIRS)

Water_Animate:
    call Fleet_IsCrowded
    jr c, .twoPairs
    ld a, [wSeaTicks]
    rra
    jr c, .pair
    ret
.twoPairs
    call .pair
.pair
    ldh a, [hUploadCount]
    cp UPLOADS_PER_FRAME
    ret nc
    ld hl, wWaterPair
    inc [hl]
    ld a, [hl]
    sub WATER_PAIRS + PATCH_PAIRS
    jr c, .queue
    ld [hli], a
    inc [hl]
.queue
    ld a, [wSeaKind]
    ld b, a
    ld a, [wWaterPair]
    cp WATER_PAIRS
    jr nc, .patch
    ld c, a
    ld l, a
    ld h, 0
    ASSERT UPLOAD_BYTES == 32
    REPT 5
        add hl, hl
    ENDR
    push hl
    ld de, vLowTiles
    add hl, de
    ld d, h
    ld e, l
    cp WATER_TILES / 2
    jr nc, .common
    ld a, b
    and a
    jr nz, .own
.common
    ld a, [wWaterPhase]
    and SEA_TILES_PHASES - 1
    load_entry .phases
    pop bc
    add hl, bc
    ldpair bc, BANK(SeaPhases), UPLOAD_ACROSS
    jp Uploads_Add
.patch
    inc b
    dec b
    ret z
    sub WATER_PAIRS
    ld e, a
    add WATER_TILES / 2
    swap a
    add a
    ld l, a
    ld h, 0
    push hl
    ld d, b
    call Water_PatchPlace
    ld a, b
.own
    call Water_Artwork
    pop bc
    add hl, bc
    ldpair bc, BANK(WaterPhases), UPLOAD_ACROSS
    jp Uploads_Add
.phases
    FOR PHASE_NUMBER, SEA_TILES_PHASES
        dw SeaPhases + PHASE_NUMBER * SEA_TILES_ANIMATED * TILE_SIZE
    ENDR

; in: a = a kind of sea, not the home waters
; out: hl = its water in this phase, followed by its patch
; clobbers: a, bc
Water_Artwork:
    ASSERT (WATER_TILES + 2 * PATCH_PAIRS) * TILE_SIZE == 128
    dec a
    srl a
    ld b, a
    ld c, 0
    rr c
    ld a, [wWaterPhase]
    and WATERS_TILES_PHASES - 1
    load_entry .phases
    add hl, bc
    ret
.phases
    FOR PHASE_NUMBER, WATERS_TILES_PHASES
        dw WaterPhases + PHASE_NUMBER * WATERS_TILES * TILE_SIZE
    ENDR

; in: d = a kind of sea, e = 0 for the upper tiles of its patch or 1 for the lower
; out: de = their place in VRAM
; clobbers: a, hl
Water_PatchPlace:
    ld a, d
    add a
    add e
    ld hl, Patch_Pairs - 2
    rst Lookup
    ASSERT vLowTiles == vHighTiles + 128 * TILE_SIZE && LOW(vHighTiles) == 0
    xor 128
    swap a
    ld e, a
    and $0F
    add HIGH(vHighTiles)
    ld d, a
    ld a, e
    and $F0
    ld e, a
    ret
