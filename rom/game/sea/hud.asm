; The bar under the sea. Beside the wind vane, the top row has the gauges, and the bottom row gold and position,
; a prompt, or a message.

DEF HUD_TEXT_COLUMN EQU 2
DEF HUD_HULL_COLUMN EQU 5
DEF HULL_PLANKS EQU 5
DEF HUD_SHOT_COLUMN EQU 12
DEF RELOAD_PLANKS EQU 2
DEF HUD_FRAGMENT_COLUMN EQU 16
DEF MESSAGE_FRAMES EQU 120
DEF PROMPT_LENGTH EQU 6
DEF HUD_TEXT_AT EQU MAP_WIDTH + HUD_TEXT_COLUMN
ASSERT HUD_TEXT_COLUMN + MESSAGE_LENGTH == SCREEN_COLUMNS

; The bits of wHudStale: each is one upload.
DEF HUD_GAUGES EQU 1 << 0
DEF HUD_TEXT EQU 1 << 1
DEF HUD_VANE_TOP EQU 1 << 2
DEF HUD_VANE_BOTTOM EQU 1 << 3
DEF HUD_VANE EQU HUD_VANE_TOP | HUD_VANE_BOTTOM

; In a busy spell.
Hud_Load:
    load_tiles HudTiles, vHighTiles
    ld a, $FF ; white on black
    ldh [hLoadMask], a
    load_tiles FontTiles, vFont
    xor a
    ldh [hLoadMask], a
    ld hl, vWindowMap
    ld bc, HUD_ROWS * MAP_WIDTH
    ld a, PALETTE_HUD
    call Video_FillAttributes

    ld hl, wHudRows
    ld bc, HUD_ROWS * MAP_WIDTH
    ld a, TEXT | ' '
    call Memory_Fill
    print_text Hud_Icons
    xor a
    ld [wMessageWait], a
    ld [wPrompt], a
    ld [wIsMerchantNear], a
    ld [wPendingDamage], a
    call Hud_DrawGauges
    call Hud_Refresh
    ld a, HUD_VANE
    ; fallthrough

; in: a = bits of wHudStale
; clobbers: a, hl
Hud_MarkStale:
    ld hl, wHudStale
    or [hl]
    ld [hl], a
    ret

Hud_Icons:
    dw wHudRows
    db TILE_HUD_VANE, TILE_HUD_VANE + 1, 0
    dw wHudRows + MAP_WIDTH
    db TILE_HUD_VANE + 2, TILE_HUD_VANE + 3, 0
    dw wHudRows + HUD_HULL_COLUMN
    db TILE_HUD_HULL, 0
    dw wHudRows + HUD_FRAGMENT_COLUMN
    db TILE_HUD_FRAGMENT, TILE_HUD_DIGIT, TILE_HUD_DIGIT + 10, TILE_HUD_DIGIT + ISLE_COUNT, 0
    end_text

; Once a frame.
Hud_Update:
    ld a, [wSeaTicks]
    and 7
    call z, Hud_DrawGauges
    ld hl, wMessageWait
    ld a, [hl]
    and a
    jr z, .prompt
    dec [hl]
    ret nz
    jr Hud_Refresh
.prompt
    ld a, [wPrompt]
    ld hl, wHudPrompt
    cp [hl]
    ret z
    jr Hud_Refresh

; Has the bottom row drawn afresh in the next frame.
; clobbers: a
Hud_Outdate:
    ld a, $FF
    ld [wHudPrompt], a
    ret

; Sends as much as VBlank has room for.
Hud_Upload:
    ldh a, [hUploadCount]
    cp UPLOADS_PER_FRAME
    ret nc
    ld hl, wHudStale
    ld a, [hl]
    and a
    ret z
    ld b, a
    dec a
    and b
    ld [hl], a
    xor b ; the lowest bit
    ld d, a
    and HUD_TEXT | HUD_VANE_BOTTOM
    ld bc, 0
    jr z, .half
    ld c, UPLOAD_BYTES
.half
    ld a, d
    and HUD_VANE
    jr nz, .vane
    ld hl, vWindowMap
    add hl, bc
    push hl
    ld hl, wHudRows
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

; Shows a message for two seconds.
; in: hl = the message
; clobbers: a, bc, de, hl
Hud_Say:
    ld a, MESSAGE_FRAMES
    ld [wMessageWait], a
    ; fallthrough

Hud_Print:
    ld d, h
    ld e, l
    ld hl, wHudRows + HUD_TEXT_AT
    push hl
    ld a, TEXT | ' '
    REPT MESSAGE_LENGTH
        ld [hli], a
    ENDR
    pop hl
    call Text_String
    ld a, HUD_TEXT
    jp Hud_MarkStale

; Draws the bottom row afresh, unless it shows a message.
Hud_Refresh:
    ld a, [wMessageWait]
    and a
    ret nz
    ld a, [wGuardian]
    and a
    jr z, .purse
    ld a, [wPrompt]
    ld [wHudPrompt], a
    jp Guardian_DrawBar
.purse
    load_hl wGold
    store_hl wTextNumber
    ld hl, .gold
    call Hud_Print
    ld a, [wPrompt]
    ld [wHudPrompt], a
    and a
    jr nz, .prompt
    call Places_ShipCell
    ld hl, wHudRows + MAP_WIDTH + SCREEN_COLUMNS - 1
    ASSERT 1 + NUMBER_LENGTH + POSITION_LENGTH < MESSAGE_LENGTH
    jp Text_Position

.prompt
    ld e, PROMPT_LENGTH + 1
    call Math_Multiply
    ld de, .prompts - (PROMPT_LENGTH + 1)
    add hl, de
    ld d, h
    ld e, l
    ld hl, wHudRows + MAP_WIDTH + SCREEN_COLUMNS - PROMPT_LENGTH
    jp Text_String

.gold
    db TILE_HUD_GOLD, "<###>", 0
.prompts
    strings PROMPT_LENGTH, "🅐 Dock", "🅐 Hail", "🅐 Land", "🅐 Look"

Hud_DrawGauges:
    ld hl, wHudRows + HUD_TEXT_COLUMN
    ld a, [wSailingWind]
    cp WIND_CALM
    jr nz, .gusts
    ld a, -1
.gusts
    inc a
    ldpair bc, WIND_STRENGTHS, 1
    ld d, TILE_HUD_GUST
    call Hud_Gauge

    ; Half a plank for each tenth of the hull, or part of one.
    call Stores_FullHull
    inc a
    ld e, 256 / 10 + 1
    call Math_Multiply
    ld c, h
    ld hl, wHudRows + HUD_HULL_COLUMN + 1
    ld a, [wShipHull]
    ld b, -1
    add c
    dec a
.tenth
    inc b
    sub c
    jr nc, .tenth
    ld a, b
    ldpair bc, HULL_PLANKS, 2
    ld d, TILE_HUD_PLANK
    call Hud_Gauge

    ld hl, wHudRows + HUD_SHOT_COLUMN
    ld a, [wChosenShot]
    add TILE_HUD_SHOT
    ld [hli], a
    ld a, [wShipReload]
    add 31
    swap a
    rra
    and 7
    negate
    add 2 * RELOAD_PLANKS
    bit 7, a
    jr z, .loaded
    xor a
.loaded
    ld b, RELOAD_PLANKS
    call Hud_Gauge

    ld a, [wFragments]
    add TILE_HUD_DIGIT
    ld [wHudRows + HUD_FRAGMENT_COLUMN + 1], a
    ld a, HUD_GAUGES
    jp Hud_MarkStale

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
