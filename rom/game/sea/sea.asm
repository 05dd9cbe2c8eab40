; At sea.

; A checkpoint is due this often, and is made in the first frame that has time for it. No rule depends on when.
DEF CHECKPOINT_FRAMES EQU 40
DEF CHECKPOINT_LAST_LINE EQU 102
DEF FOUNDERING_FRAMES EQU 100

INCLUDE "sea/memory.asm"

SECTION "Sea", ROMX

; Each way in is taken in a busy spell.

; Starts a voyage on wSeed in wSlot, at the home port's pier.
Sea_NewVoyage::
    call Sea_FitOut
    ldh a, [hIsMusicOff]
    ld [wIsMusicOff], a
    farcall Saves_Start
    ld a, [wSeedOrigin]
    ld c, EVENT_VOYAGE_START
    jr Sea_Begin

; The same for the attract mode.
Sea_Demonstrate::
    call Sea_FitOut
    jr Sea_Begin

Sea_FitOut:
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
    jp Wind_Start

; Takes up wVoyage, as it was loaded from wSlot.
Sea_Continue::
    ld a, [wIsMusicOff]
    call Music_Switch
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
    allow 1
    call Flotsam_Clear
    call Ambience_Start
    call Guide_Aim
    call Storm_Palettes
    ldpair bc, MODE_ATTRACT, HUD_ROWS
    ld a, [wIsInAttract]
    xor 1
    push af
    jr z, .enter
    ld b, MODE_SEA
.enter
    call Video_Enter
    pop af
    ld [wIsUnderWay], a
    call Sea_Checkpoint

.frame
    call Sea_EndFrame
    ld a, [wIsInAttract]
    and a
    call nz, .demonstrate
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
    call Sea_EnterCell
    call Duels_Watch
    call Site_Prompt
    call Wake_Spread
    call Flotsam_Drift
    call Chores_Do
    call Ambience_Shake
    call Sea_CheckpointIfDue
    jr .frame

.demonstrate
    farcall Attract_Steer
    ret

.chart
    play Sound_Paper
    call Video_Leave
    farjump Chart

Sea_Founder:
    play Sound_Thunder
    music SILENCE
    jingle LAMENT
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
    call Ambience_DrawGull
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

; Coming into a cell takes too long for one frame of a fight, so it has three.
; in: nz if the ship just has
Sea_EnterCell:
    ld hl, wEntryFrames
    jr nz, .first
    ld a, [hl]
    and a
    ret z
    dec [hl]
    jr nz, Sea_Chart
    call Duels_Survey
    call Hud_Outdate
    jp Encounters_Roll

.first
    ; It may have clipped the last cell's corner for a single frame.
    ld a, [hl]
    ld [hl], 2
    cp 2
    call z, Sea_Chart
    call Sea_NoteCell
    ld hl, wCellsSailed
    call Math_Increment
    ld a, [wMorale]
    count_down
    ld [wMorale], a
    jp Site_Survey

; In a busy spell.
Sea_Survey:
    xor a
    ld [wEntryFrames], a
    call Site_Survey
    call Duels_Survey
    call Sea_NoteCell
    ; fallthrough

Sea_Chart:
    ld a, [wIsInAttract]
    and a
    ret nz
    ld hl, wEnteredCell
    ld b, [hl]
    inc hl
    ld c, [hl]
    jp Fog_RevealAround

Sea_NoteCell:
    call Places_ShipCell
    ld hl, wEnteredCell
    ld [hl], b
    inc hl
    ld [hl], c
    ret

INCLUDE "sea/palettes.asm"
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
INCLUDE "sea/chores.asm"
INCLUDE "sea/ambience.asm"
INCLUDE "sea/guide.asm"
INCLUDE "sea/flotsam.asm"
