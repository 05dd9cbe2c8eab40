; Moves the water, by replacing its tiles two at a time with whatever room VBlank has left.

DEF WATER_PAIRS EQU SEA_TILES_ANIMATED / 2
DEF WATER_UPLOADS EQU 2
ASSERT SEA_TILES_ANIMATED % 2 == 0 && SEA_TILES_PHASES == 4

Water_Animate:
    REPT WATER_UPLOADS - 1
        call .pair
    ENDR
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
    ld a, [wWaterPhase]
    and SEA_TILES_PHASES - 1
    ld e, WATER_PAIRS
    call Math_Multiply
    ld a, [wWaterPair]
    push af
    add l
    ld e, UPLOAD_BYTES
    call Math_Multiply
    ld bc, SeaPhases
    add hl, bc
    pop af
    push hl
    call Math_Multiply
    ld de, vLowTiles
    add hl, de
    ld d, h
    ld e, l
    pop hl
    ldpair bc, BANK(SeaPhases), UPLOAD_ACROSS
    jp Uploads_Add
