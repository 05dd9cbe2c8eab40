; The bar under the sea: hull, gold, wind, fragments and position.

DEF HULL_PLANKS EQU 5 ; of two points each
DEF HUD_GOLD_END EQU 5
DEF HUD_VANE_COLUMN EQU 8
DEF HUD_GUST_COLUMN EQU 10
DEF HUD_FRAGMENT_COLUMN EQU 16
DEF HUD_UPLOADS EQU HUD_ROWS + 2 ; and the vane's two halves

; The LCD must be off.
Hud_Load:
    load_tiles HudTiles, vHighTiles
    ; The font goes in white on black, and a row lower, to clear the sea.
    ld a, BANK(FontTiles)
    ld hl, FontTiles
    ld de, vFont + 2
    ld bc, FONT_TILES * TILE_SIZE - 2
    call Memory_FarCopy
    ld hl, vFont
    xor a
    ld [hli], a
    ld [hld], a
.invert
    ld a, [hl]
    cpl
    ld [hli], a
    ld a, h
    cp HIGH(vLowTiles)
    jr nz, .invert
    ld hl, vWindowMap
    ld bc, HUD_ROWS * MAP_WIDTH
    ld a, PALETTE_HUD
    call Video_FillAttributes
    ASSERT HUD_UPLOADS <= UPLOADS_PER_FRAME
    ; fallthrough

; Sends as much of a changed HUD as VBlank has room for.
Hud_Upload:
    ldh a, [hUploadCount]
    cp UPLOADS_PER_FRAME
    ret nc
    ld hl, wHudUploadsLeft
    ld a, [hl]
    and a
    ret z
    dec [hl]
    ld a, [hl]
    and 1
    swap a
    add a
    ld c, a ; which half, in bytes
    ld b, 0
    bit 1, [hl]
    jr nz, .vane
    ld hl, vWindowMap
    add hl, bc
    push hl
    ld hl, wTextRows
    jr .queue
.vane
    ld hl, vHighTiles + (TILE_HUD_VANE - 128) * TILE_SIZE
    add hl, bc
    push hl
    ld a, [wWind]
    ld e, 4 * TILE_SIZE
    call Math_Multiply
    ld de, VaneTiles
    add hl, de
.queue
    add hl, bc
    pop de
    ldpair bc, BANK(VaneTiles), UPLOAD_ACROSS
    call Uploads_Add
    jr Hud_Upload

; Call it whenever something that the HUD shows has changed.
Hud_Compose:
    ld a, HUD_UPLOADS
    ld [wHudUploadsLeft], a
    call Text_ClearRows
    ld de, .icons
    call Text_Print

    ld hl, wTextRows + 1
    ld a, [wHull]
    ldpair bc, HULL_PLANKS, 2
    ld d, TILE_HUD_PLANK
    call Hud_Gauge
    ld hl, wTextRows + HUD_GUST_COLUMN
    ld a, [wWindStrength]
    inc a
    ldpair bc, WIND_STRENGTHS, 1
    ld d, TILE_HUD_GUST
    call Hud_Gauge

    ld a, [wFragments]
    add TEXT | '0'
    ld [wTextRows + HUD_FRAGMENT_COLUMN + 1], a
    load_hl wGold
    ld d, h
    ld e, l
    ld hl, wTextRows + MAP_WIDTH + HUD_GOLD_END
    call Text_Number
    ld a, [wShipCellX]
    ld b, a
    ld a, [wShipCellY]
    ld c, a
    ld hl, wTextRows + MAP_WIDTH + SCREEN_COLUMNS - 1
    ASSERT HUD_VANE_COLUMN + 2 + POSITION_LENGTH <= SCREEN_COLUMNS
    jp Text_Position

.icons
    dw wTextRows
    db TILE_HUD_HULL, 0
    dw wTextRows + MAP_WIDTH
    db TILE_HUD_GOLD, 0
    dw wTextRows + HUD_VANE_COLUMN
    db TILE_HUD_VANE, TILE_HUD_VANE + 1, 0
    dw wTextRows + MAP_WIDTH + HUD_VANE_COLUMN
    db TILE_HUD_VANE + 2, TILE_HUD_VANE + 3, 0
    dw wTextRows + HUD_FRAGMENT_COLUMN
    db TILE_HUD_FRAGMENT, " /9", 0
    dw 0

; in: hl = the first place, a = the value, b = places, c = the value that fills one, d = the empty tile
Hud_Gauge:
    ld e, a
    cp c
    jr c, .tile
    ld e, c
.tile
    sub e
    push af
    ld a, d
    add e
    ld [hli], a
    pop af
    dec b
    jr nz, Hud_Gauge
    ret
