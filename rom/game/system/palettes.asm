; Palettes, and fades to and from white. Each level of a fade moves every shade one step lighter.

DEF FADE_WHITE EQU 4
DEF FRAMES_PER_FADE_LEVEL EQU 2

SECTION "Palette state", WRAM0
wColors: ds PALETTE_SET_SIZE
wFadedColors: ds PALETTE_SET_SIZE
wFadeLevel: db
wFadeTarget: db
wFadeWait: db
wIsFadeStale: db

SECTION "Palettes", ROM0

; The LCD must be off.
; clobbers: a, bc, de, hl
Fade_Start::
    ld a, FADE_WHITE
    ld [wFadeTarget], a
    call Fade_SetLevel
    jr Fade_Apply

; in: hl = the palette set
; clobbers: a, bc, de, hl
Fade_SetColors::
    ldh a, [hIsColor]
    and a
    ret z
    ld de, wColors
    ld bc, PALETTE_SET_SIZE
    call Memory_Copy
    ; fallthrough

; The same, once wColors has been written.
Fade_Recolor::
    ld a, [wFadeLevel]
    ld c, a
    jp Fade_Mix

; Starts a fade from white, which goes on while the game runs.
; clobbers: a
Fade_In::
    xor a
    ld [wFadeTarget], a
    ret

; Lightning.
; clobbers: a, bc, de, hl
Fade_Flash::
    ld a, FADE_WHITE - 2
    jp Fade_SetLevel

; Returns when the screen is white.
; clobbers: a, bc, de, hl
Fade_Out::
    ld a, FADE_WHITE
    ld [wFadeTarget], a
    ld a, 1 ; The first step answers the button.
    ld [wFadeWait], a
.step
    call Frame_Wait
    ld a, [wFadeLevel]
    cp FADE_WHITE
    jr nz, .step
    ret

; Called by VBlank.
; clobbers: a, bc, hl
Fade_Apply::
    ld hl, wIsFadeStale
    ld a, [hl]
    and a
    ret z
    ld [hl], 0
    ld a, [wFadeLevel]
    add a
    ld hl, .shades
    rst Lookup
    ldh [rBGP], a
    inc hl
    ld a, [hl]
    ldh [rOBP0], a
    ldh a, [hIsColor]
    and a
    ret z
    ld hl, wFadedColors
    ldpair bc, BACKGROUND_PALETTES, rBCPS
    call .send
    ldpair bc, OBJECT_PALETTES, rOCPS
.send
    ld a, PALETTE_AUTO_INCREMENT
    ldh [c], a
    inc c
.palette
    REPT PALETTE_SIZE
        ld a, [hli]
        ldh [c], a
    ENDR
    dec b
    jr nz, .palette
    ret

; BGP and OBP0 at each level. Objects are white, light and black.
.shades
    db %11_10_01_00, %11_01_00_00
    db %10_01_00_00, %10_00_00_00
    db %01_00_00_00, %01_00_00_00
    db 0, 0
    db 0, 0

; clobbers: a, bc, de, hl
Fade_Step::
    ld hl, wFadeLevel
    ld a, [hli]
    cp [hl]
    ret z
    ld b, a
    sbc a
    or 1
    ld c, a ; 1 to come in, -1 to go out
    inc hl
    ASSERT wFadeWait == wFadeLevel + 2
    dec [hl]
    ret nz
    ld a, b
    sub c
    ; fallthrough

; in: a = level
Fade_SetLevel:
    ld [wFadeLevel], a
    ld c, a
    ld a, FRAMES_PER_FADE_LEVEL
    ld [wFadeWait], a
    ; fallthrough

; in: c = level
Fade_Mix:
    ld a, 1
    ld [wIsFadeStale], a
    ldh a, [hIsColor]
    and a
    ret z
    ld de, wFadedColors
    ld b, 0
.color
    ld hl, .white
    ld a, b
    and 3
    cp c
    jr c, .copy
    ld a, b
    sub c
    add a
    ld hl, wColors
    rst Lookup
.copy
    REPT 2
        ld a, [hli]
        ld [de], a
        inc de
    ENDR
    inc b
    ld a, b
    cp PALETTE_SET_SIZE / 2
    jr nz, .color
    ret

.white
    dw $7FFF

; Ink on parchment, for pages and the chart. The next three palettes are a picture's sky and sea, and a tavern.
DEF PALETTE_LAMPLIGHT EQU 3
Palettes_Parchment::
    palette $F8F0D0, $E0C898, $A88850, $382010
    palette $F8F0D0, $98D0D8, $C05838, $382010
    palette $F8F0D0, $98D0D8, $3878B0, $382010
    REPT BACKGROUND_PALETTES - PALETTE_LAMPLIGHT
        palette $F8F0C0, $E8A850, $984828, $301810
    ENDR
    REPT OBJECT_PALETTES
        palette $000000, $F8F8F8, $D83020, $281008
    ENDR
