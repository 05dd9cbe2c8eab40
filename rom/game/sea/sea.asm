; Sailing.

DEF START_HULL EQU 10
DEF START_GOLD EQU 100

INCLUDE "sea/memory.asm"

SECTION "Sea", ROMX

; Starts a voyage on wSeed, at the home port's pier. The LCD must be off.
Sea_NewVoyage::
    ld hl, wVoyage
    ld bc, wVoyageEnd - wVoyage
    xor a
    call Memory_Fill
    ld a, START_HULL
    ld [wHull], a
    ld hl, START_GOLD
    store_hl wGold
    call Fog_Clear
    farcall World_Create
    call Wind_Start
    call Ship_Launch
    call Cache_Forget
    call Wake_Clear
    ; fallthrough

; Goes back on deck. The LCD must be off.
Sea_Resume::
    load_tiles SeaTiles, vLowTiles
    load_tiles ShipSprites, vObjectTiles
    call Sea_EnterCell
.generate
    call Cache_FillOne
    jr nz, .generate
    call Scroll_DrawAll
    call Hud_Load
    ld a, BANK(@)
    ld de, Cache_Worker
    call Worker_Start
    ld hl, Sea_Palettes
    ldpair bc, MODE_SEA, HUD_ROWS
    call Video_Enter

.frame
    call Ship_Draw
    call Wake_Draw
    call Hud_Upload
    call Water_Animate
    call Frame_Wait
    ldh a, [hPressed]
    and PAD_START | PAD_SELECT
    jr nz, .chart

    call Wind_Blow
    call Ship_Sail
    call Cache_Follow
    call nz, Sea_EnterCell
    call Cache_Await
    call Scroll_Follow
    call Wake_Spread
    jr .frame

.chart
    play Sound_Paper
    call Video_Leave
    farjump Chart

Sea_EnterCell:
    call Cache_Centre
    ld a, [wShipCellX]
    ld b, a
    ld a, [wShipCellY]
    ld c, a
    call Fog_RevealAround
    jp Hud_Compose

Sea_Palettes::
    palette $F0F8F8, $60C8D8, $2878C0, $102858 ; water
    palette $F8E8B0, $60C8D8, $B88850, $503018 ; shore
    palette $F8E8B0, $88D048, $309838, $104020 ; jungle
    palette $F8E8B0, $C0A060, $489038, $203818 ; peak
    palette $F8E8B0, $D8B078, $C84028, $402018 ; town
    palette $F8E8B0, $C0B098, $807068, $281828 ; stone
    REPT BACKGROUND_PALETTES - PALETTE_HUD
        palette $F8F0D0, $F0B838, $906840, $201810
    ENDR
    palette $000000, $F8F8F0, $C88840, $281008 ; the ship

INCLUDE "sea/cache.asm"
INCLUDE "sea/scroll.asm"
INCLUDE "sea/water.asm"
INCLUDE "sea/wind.asm"
INCLUDE "sea/ship.asm"
INCLUDE "sea/wake.asm"
INCLUDE "sea/hud.asm"
