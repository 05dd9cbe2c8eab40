; What the ship's own cell has to offer or to threaten: a pier, a treasure, a landmark, a maelstrom.

DEF DOCK_REACH EQU 24
EXPORT DEF LANDMARK_REACH EQU 38
DEF MAELSTROM_REACH EQU 60
DEF MAELSTROM_EYE EQU 14
DEF MAELSTROM_DAMAGE EQU 3

; The cell must be in the cache.
Site_Survey:
    call Places_ShipCell
    call Cache_FindSlot
    ld a, SLOT_KIND
    rst Lookup
    ld de, wSiteKind
    ld bc, SLOT_SIZE - SLOT_KIND
    call Memory_Copy
    ld hl, .centre
    call Site_HasPier
    jr nz, .place
    ld a, [wSiteFacing]
    add a
    ld hl, World_Berths
    rst Lookup
.place
    ld a, [wCellTileX]
    call .pixels
    ld [wSiteX], a
    ld a, [wCellTileY]
    call .pixels
    ld [wSiteY], a
    ret

.pixels
    add [hl]
    inc hl
    add a
    add a
    add a
    ret

.centre
    db CELL_COLUMNS / 2, CELL_ROWS / 2

; out: z if the ship's cell has one
; clobbers: a
Site_HasPier:
    ld a, [wSiteKind]
    cp CELL_PORT
    ret z
    cp CELL_ISLE
    ret

; out: a = the bearing of the pier or the centre, d = the greater of the distances across and down
; clobbers: bc, e, hl
Site_Bearing:
    ld a, [wShipX]
    ld b, a
    ld a, [wSiteX]
    sub b
    ld d, a
    ld a, [wShipY]
    ld b, a
    ld a, [wSiteY]
    sub b
    ld e, a
    ldpair bc, 0, 0
    jp Fleet_Bearing

; Adds the pull of a maelstrom, a current, or a storm on a ship with slack sails, to the captain's move.
; in and out: b, c = pixels across and down
Perils_Drift:
    ld a, [wSeaTicks]
    rra
    ret c
    ld a, [wSiteKind]
    cp CELL_MAELSTROM
    jr z, .maelstrom
    ld a, [wSeaKind]
    cp SEA_CURRENT
    jp z, Waters_Set
    ld a, [wStormWaves]
    and a
    ret z
    ld hl, hShipTargetX
    ld a, [hli]
    or [hl]
    ret nz
    ld a, [wWind]
    push bc
    jr .push

.maelstrom
    push bc
    call Site_Bearing
    ld e, a
    ld a, d
    cp MAELSTROM_REACH
    jr nc, .done
    ; It draws the air in too, or a ship in the doldrums could never get out.
    ld hl, wBreezeFrames
    ld [hl], MAELSTROM_REACH
    cp MAELSTROM_EYE
    jr nc, .swirl
    ld a, [wSeaTicks]
    and 31
    jr nz, .swirl
    ld a, MAELSTROM_DAMAGE
    ld [wPendingDamage], a
.swirl
    ld a, e
    inc a ; inward and round
.push
    and HEADING_COUNT - 1
    add a
    ld hl, Guns_Steps
    rst Lookup
    pop bc
    add b
    ld b, a
    inc hl
    ld a, [hl]
    add c
    ld c, a
    ret
.done
    pop bc
    ret

; Works out wPrompt.
Site_Prompt:
    call .choose
    ld hl, wPrompt
    cp [hl]
    ret z
    ld [hl], a
    ; A landmark's prompt does not wait for the end of a message.
    sub PROMPT_VISIT
    ret nz
    ld [wMessageWait], a
    jp Hud_Outdate

.choose
    ld a, [wIsFighting]
    and a
    jr nz, .pier
    ld a, [wIsLandmarkFresh]
    and a
    jr z, .pier
    call Site_Bearing
    ld a, d
    cp LANDMARK_REACH
    ld a, PROMPT_VISIT
    ret c
.pier
    call Site_HasPier
    jr nz, .atSea
    call Site_Bearing
    ld a, d
    cp DOCK_REACH
    jr nc, .atSea
    call Site_Landing
    ld a, PROMPT_DOCK
    ret z
    call Duels_Due
    ld a, PROMPT_LAND
    ret z
.atSea
    ld a, [wIsMerchantNear]
    and a
    ld a, PROMPT_HAIL
    ret nz
    call Places_ShipCell
    ld hl, wTreasureCell
    call Places_Matches
    ld a, PROMPT_LAND
    ret z
    ld a, PROMPT_NONE
    ret

; The home port is a landing once the chart is whole.
; out: a = the landing at the pier of the ship's cell, z if it is a port's
; clobbers: bc, hl
Site_Landing:
    ld a, [wSiteKind]
    cp CELL_ISLE
    ld a, [wNearLanding]
    jr z, .found
    ld a, [wFragments]
    cp ISLE_COUNT
    jr nz, .port
    call Places_ShipCell
    ld hl, wPlots
    call Places_Matches
    ld a, LANDING_HOME
    jr z, .found
.port
    xor a
.found
    and a
    ret

; Does what the prompt offers, if A has been pressed. It may leave the sea, and then does not return.
Site_Act:
    ldh a, [hPressed]
    and PAD_A
    ret z
    ld a, [wPrompt]
    and a
    jr z, .nothing

    pop hl
    push af
    play Sound_Bell
    call Video_Leave
    pop af
    cp PROMPT_HAIL
    jr z, .hail
    cp PROMPT_LAND
    jr z, .land
    cp PROMPT_VISIT
    jr z, .visit
    call Places_ShipCell
    ld hl, wLastPort
    ld [hl], b
    inc hl
    ld [hl], c
    ld a, [wSiteFacing]
    ld [wLastPortFacing], a
    farjump Port
.hail
    farjump Merchant
.visit
    farjump Scene_Play
.land
    call Site_Landing
    jr nz, .landing
    ld a, LANDING_ISLET
.landing
    ld [wLanding], a
    farjump Ashore_Land
.nothing
    ld a, [wIsFighting]
    and a
    ret z
    ld a, [wIsLandmarkFresh]
    and a
    ret z
    ld hl, .fighting
    jp Hud_Say
.fighting
    message "Not under fire!"
