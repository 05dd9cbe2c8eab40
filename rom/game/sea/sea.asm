; At sea.

; A checkpoint is due this often, and is made in the first frame that has time for it. No rule depends on when.
DEF CHECKPOINT_FRAMES EQU 40
DEF CHECKPOINT_LAST_LINE EQU 101
DEF LISTS_LAST_LINE EQU 86
; Coming into a cell takes too long for one frame of a fight, so it has this many more. No chore is done until the last.
DEF ENTRY_FRAMES EQU 6
DEF FOUNDERING_FRAMES EQU 100
DEF JOLT_FRAMES EQU 10

INCLUDE "sea/memory.asm"
INCLUDE "sea/palettes.asm"

SECTION "Sea", ROMX

; Each way in is taken in a busy spell.

; Starts a voyage on wSeed in wSlot, at the home port's pier.
Sea_NewVoyage::
    ld a, [wSeedOrigin]
    ASSERT CLASS_SHIFT == 4
    swap a
    and 3
    call Sea_FitOut
    ldh a, [hIsMusicOff]
    ld [wIsMusicOff], a
    ld a, [wSeedOrigin]
    and WITH_NAVIGATOR
    ld [wIsNavigator], a
    farcall Saves_Start
    ld a, [wSeedOrigin]
    ld c, EVENT_VOYAGE_START
    jr Sea_Begin

; The same for the attract mode.
Sea_Demonstrate::
    ld a, CLASS_BRIG
    call Sea_FitOut
    jr Sea_Begin

; in: a = the class of ship
Sea_FitOut:
    push af
    ld hl, wSeed + SEED_SIZE
    ld bc, wVoyageEnd - wSeed - SEED_SIZE
    xor a
    call Memory_Fill
    pop af
    ld [wShipClass], a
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
    call Stores_Refit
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
    call Journal_NoteChange
    call Mailbox_Checkpoint
    pop bc
    pop af
    call Mailbox_Post
    farcall World_Create
    farcall Journal_Begin
    ; The logbook has been in the cache's place, and is no part of this voyage.
    ld hl, wLogbook
    ld bc, LOGBOOK_SIZE
    xor a
    call Memory_Fill
    ld a, [wLanding]
    and a
    jr z, Sea_Start
    farjump Ashore_Continue

; Puts to sea somewhere new.
Sea_Start::
    call Hazards_Clear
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
    load_tiles EffectSprites, vObjectTiles + SHIP_SPRITES * TILE_SIZE
    call Cache_Await
    call Scroll_DrawAll
    call Wake_Clear
    call Hud_Load
    call Artwork_Forget
    call Sea_Survey
    call Waters_Load
    call Sprites_Start
    call Artwork_SendAll
    allow 2
    call Flotsam_Clear
    call Ambience_Start
    call Guide_Aim
    farcall Sea_MixColors
    ld hl, wColors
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
    jr nz, .afloat
    call Relics_Revive
    jr z, Sea_Founder
.afloat
    ld hl, wJoltFrames
    ld a, [hl]
    and a
    jr z, .sail
    dec [hl]
    call Ambience_Jolt
    jr .frame
.sail
    ldh a, [hPressed]
    and PAD_START
    jr nz, .chart
    call Site_Act

    call Wind_Blow
    call Waters_Blow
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

; Marks a great blow: the screen flashes, and all stands still and shakes for a moment.
Sea_Jolt:
    ld a, JOLT_FRAMES
    ld [wJoltFrames], a
    ldh [hRumbleFrames], a
    jp Fade_Flash

Sea_EndFrame:
    ld hl, wSeaTicks
    inc [hl]
    ld a, [wGuardian]
    and a
    push af
    call z, Wake_Draw
    pop af
    push af
    call z, Storm_DrawRain
    pop af
    call nz, Guardian_Draw
    call Lookout_DrawSigns
    call Hud_Upload
    call Artwork_Send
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
    add CHECKPOINT_LAST_LINE - LISTS_LAST_LINE
    cp SCREEN_HEIGHT - LISTS_LAST_LINE
    jr nc, Sea_Checkpoint
    ld a, CHECKPOINT_FRAMES
    ld [wCheckpointWait], a
    jp Mailbox_Checkpoint.withoutLists

Sea_Checkpoint:
    ld a, CHECKPOINT_FRAMES
    ld [wCheckpointWait], a
    jp Mailbox_Checkpoint

; in: nz if the ship has just come into a cell
Sea_EnterCell:
    ld hl, wEntryFrames
    jr nz, .first
    ld a, [hl]
    and a
    ret z
    dec [hl]
    load_entry .steps - 2
    jp hl
; From the last to the first.
.steps
    dw .done, .meet, Lookout_Watch, .look, .reckon, Sea_Chart
    ASSERT @ - .steps == 2 * ENTRY_FRAMES
.first
    ; It may have clipped the last cell's corner for a single frame.
    ld a, [hl]
    ld [hl], ENTRY_FRAMES
    cp ENTRY_FRAMES
    call z, Sea_Chart
    call Sea_NoteCell
    ld hl, wCellsSailed
    call Math_Increment
    ld a, [wMorale]
    count_down
    ld [wMorale], a
    ld hl, wLeagueCounters
    REPT wLeagueCountersEnd - wLeagueCounters
        ld a, [hl]
        count_down
        ld [hli], a
    ENDR
    xor a
    ld [wIsLandmarkFresh], a
    jp Site_Survey
.reckon
    call Duels_Survey
    call Waters_Survey
    jp nz, Waters_Announce
    farcall Crake_Sail
    ret
.look
    call Lookout_ChoosePicture
    jp Lookout_CallLandmark
.meet
    call Guide_Arrive
    call Relics_Mend
    call Hud_Outdate
    jp Encounters_Roll
.done
    ret

; In a busy spell.
Sea_Survey:
    allow 1
    xor a
    ld [wEntryFrames], a
    ld [wSignIsle], a
    ld [wJoltFrames], a
    call Site_Survey
    call Duels_Survey
    call Waters_Survey
    call Lookout_ChoosePicture
    call Lookout_ReadLandmark
    call Lookout_Watch
    FOR PLACE_NUMBER, FLEET_SIZE
        ld a, [wFleet + PLACE_NUMBER * SHIP_SIZE]
        call Artwork_ShowShip
    ENDR
    ld a, [wGuardian]
    and a
    call nz, Guardian_Resume
    call Sea_NoteCell
    ; fallthrough

; In fog the lookout sees only the ship's own cell, and with a spyglass two cells off in any weather.
Sea_Chart:
    ld a, [wIsInAttract]
    and a
    ret nz
    ld hl, wEnteredCell
    ld b, [hl]
    inc hl
    ld c, [hl]
    has_relic SPYGLASS
    ld e, 2
    jp nz, Fog_RevealWithin
    ld a, [wSeaKind]
    cp SEA_FOG
    jp z, Fog_Reveal
    jp Fog_RevealAround

Sea_NoteCell:
    call Places_ShipCell
    ld hl, wEnteredCell
    ld [hl], b
    inc hl
    ld [hl], c
    ret

INCLUDE "sea/artwork.asm"
INCLUDE "sea/sprites.asm"
INCLUDE "sea/cache.asm"
INCLUDE "sea/scroll.asm"
INCLUDE "sea/water.asm"
INCLUDE "sea/wake.asm"
INCLUDE "sea/wind.asm"
INCLUDE "sea/waters.asm"
INCLUDE "sea/lookout.asm"
INCLUDE "sea/hud.asm"
INCLUDE "sea/storm.asm"
INCLUDE "sea/site.asm"
INCLUDE "sea/sails.asm"
INCLUDE "sea/guns.asm"
INCLUDE "sea/captain.asm"
INCLUDE "sea/fleet.asm"
INCLUDE "sea/tactics.asm"
INCLUDE "sea/prizes.asm"
INCLUDE "sea/relics.asm"
INCLUDE "sea/guardians/roster.asm"
INCLUDE "sea/guardians/display.asm"
INCLUDE "sea/guardians/guardian.asm"
INCLUDE "sea/guardians/hazards.asm"
INCLUDE "sea/encounters.asm"
INCLUDE "sea/duels.asm"
INCLUDE "sea/chores.asm"
INCLUDE "sea/ambience.asm"
INCLUDE "sea/guide.asm"
INCLUDE "sea/flotsam.asm"
