; At sea.

; A checkpoint is due this often, and is made in the first frame that has time for it. No rule depends on when.
DEF CHECKPOINT_FRAMES EQU 40
DEF CHECKPOINT_LAST_LINE EQU 96
DEF FOUNDERING_FRAMES EQU 100

INCLUDE "sea/memory.asm"

SECTION "Sea", ROMX

; Each of the four ways in is taken in a busy spell.

; Starts a voyage on wSeed in wSlot, at the home port's pier.
Sea_NewVoyage::
    ld hl, wSeed + SEED_SIZE
    ld bc, wVoyageEnd - wSeed - SEED_SIZE
    xor a
    call Memory_Fill
    ld hl, START_GOLD
    store_hl wGold
    ld a, SHIP_CAPTAIN
    ld [wShipKind], a
    ld a, START_CREW
    ld [wShipCrew], a
    call Stores_FullHull
    ld [wShipHull], a
    call Stores_Refit
    ld hl, wLastPort
    ld a, HOME_X
    ld [hli], a
    ld a, HOME_Y
    ld [hli], a
    ld [hl], FACING_SOUTH
    call Places_Moor
    call Wind_Start
    farcall Saves_Start
    ld a, [wSeedOrigin]
    ld c, EVENT_VOYAGE_START
    jr Sea_Begin

; Takes up wVoyage, as it was loaded from wSlot.
Sea_Continue::
    xor a
    ld c, EVENT_VOYAGE_CONTINUE
    ; fallthrough

Sea_Begin:
    ld hl, wSlot
    or [hl]
    push af
    push bc
    call Mailbox_Checkpoint
    pop bc
    pop af
    call Mailbox_Post
    farcall World_Create
    ld a, [wLanding]
    and a
    jr z, Sea_Start
    farjump Ashore_Continue

; Puts to sea somewhere new.
Sea_Start::
    call Cache_Forget
    ; fallthrough

; Goes back on deck.
Sea_Resume::
    call Cache_Centre
    call Cache_Lean
    ld a, BANK(@)
    ld de, Cache_Worker
    call Worker_Start
    load_tiles SeaTiles, vLowTiles
    load_tiles ShipSprites, vObjectTiles
    call Cache_Await
    call Sea_Survey
    call Scroll_DrawAll
    call Wake_Clear
    call Hud_Load
    call Storm_Palettes
    ldpair bc, MODE_SEA, HUD_ROWS
    call Video_Enter
    ld a, 1
    ld [wIsUnderWay], a
    call Sea_Checkpoint

.frame
    call Sea_EndFrame
    ld a, [wShipHull]
    and a
    jr z, Sea_Founder
    ldh a, [hPressed]
    and PAD_START
    jr nz, .chart
    call Site_Act

    call Wind_Blow
    call Captain_Sail
    call Cache_Follow
    push af
    call nz, Cache_Centre
    call Cache_Lean
    call Cache_Await
    call Scroll_Follow
    call Fleet_Sail
    pop af
    call nz, Sea_EnterCell
    call Duels_Watch
    call Site_Prompt
    call Wake_Spread
    call Sea_CheckpointIfDue
    jr .frame

.chart
    play Sound_Paper
    call Video_Leave
    farjump Chart

Sea_Founder:
    play Sound_Thunder
    say .lost
    ld a, MOOD_SINKING
    ld [wShipMood], a
    xor a
    ld [wShipFlash], a
    ld [wShipShotLife], a
    ld b, FOUNDERING_FRAMES
.frame
    push bc
    ld hl, wShipKind
    call Ship_Load
    call Sprites_DrawCaptain
    call Sea_EndFrame
    pop bc
    dec b
    jr nz, .frame
    xor a
    ld [wShipMood], a
    call Video_Leave
    farjump Wreck

.lost
    message "She's going down!"

Sea_EndFrame:
    ld hl, wSeaTicks
    inc [hl]
    call Wake_Draw
    call Storm_DrawRain
    call Hud_Upload
    call Water_Animate
    call Frame_Wait
    jp Hud_Update

Sea_CheckpointIfDue:
    ld a, [wCheckpointWait]
    count_down
    ld [wCheckpointWait], a
    ret nz
    ldh a, [rLY]
    sub CHECKPOINT_LAST_LINE
    cp SCREEN_HEIGHT - CHECKPOINT_LAST_LINE
    ret c
    ; fallthrough

Sea_Checkpoint:
    ld a, CHECKPOINT_FRAMES
    ld [wCheckpointWait], a
    jp Mailbox_Checkpoint

Sea_EnterCell:
    ld hl, wCellsSailed
    call Math_Increment
    ld a, [wMorale]
    count_down
    ld [wMorale], a
    call Sea_Survey
    call Hud_Outdate
    jp Encounters_Roll

Sea_Survey:
    call Site_Survey
    call Duels_Survey
    call Places_ShipCell
    jp Fog_RevealAround

; Ships' palettes go by their kind.
MACRO ship_palettes
    palette $000000, $F8F8F0, $C88840, $281008
    palette $000000, $F8F0C8, $E0B048, $305820
    palette $000000, $F8F8F8, $D04838, $100810
    palette $000000, $F0F8E0, $A060C8, $201038
ENDM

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
    ship_palettes

Sea_StormPalettes:
    palette $C8D0D8, $487888, $284060, $101828
    palette $A8A088, $487888, $706048, $282018
    palette $A8A088, $588048, $285838, $102018
    palette $A8A088, $787050, $305830, $182018
    palette $A8A088, $887858, $803828, $281810
    palette $A8A088, $787868, $505050, $181820
    REPT BACKGROUND_PALETTES - PALETTE_HUD
        palette $F8F0D0, $F0B838, $906840, $201810
    ENDR
    ship_palettes

INCLUDE "sea/sprites.asm"
INCLUDE "sea/cache.asm"
INCLUDE "sea/scroll.asm"
INCLUDE "sea/water.asm"
INCLUDE "sea/wake.asm"
INCLUDE "sea/wind.asm"
INCLUDE "sea/hud.asm"
INCLUDE "sea/storm.asm"
INCLUDE "sea/site.asm"
INCLUDE "sea/sails.asm"
INCLUDE "sea/guns.asm"
INCLUDE "sea/captain.asm"
INCLUDE "sea/fleet.asm"
INCLUDE "sea/tactics.asm"
INCLUDE "sea/prizes.asm"
INCLUDE "sea/encounters.asm"
INCLUDE "sea/duels.asm"
