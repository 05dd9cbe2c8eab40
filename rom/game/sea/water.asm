; Moves the water, by replacing its tiles two at a time with whatever room VBlank has left.

DEF WATER_PAIRS EQU SEA_TILES_ANIMATED / 2
ASSERT SEA_TILES_ANIMATED % 2 == 0 && SEA_TILES_PHASES == 4

Water_Animate:
    call Fleet_IsCrowded
    call c, .pair
.pair
    ldh a, [hUploadCount]
    cp UPLOADS_PER_FRAME
    ret nc
    ld hl, wWaterPair
    inc [hl]
    ld a, [hl]
    sub WATER_PAIRS
    jr c, .queue
    ld [hli], a
    inc [hl]
.queue
    ld a, [wWaterPair]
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
    ld a, [wWaterPhase]
    and SEA_TILES_PHASES - 1
    load_entry .phases
    pop bc
    add hl, bc
    ldpair bc, BANK(SeaPhases), UPLOAD_ACROSS
    jp Uploads_Add

.phases
    FOR PHASE_NUMBER, SEA_TILES_PHASES
        dw SeaPhases + PHASE_NUMBER * SEA_TILES_ANIMATED * TILE_SIZE
    ENDR
