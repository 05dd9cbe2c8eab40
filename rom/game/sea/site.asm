; What the ship's own cell has to offer or to threaten: a pier, a treasure, a maelstrom.

DEF DOCK_REACH EQU 24
DEF MAELSTROM_REACH EQU 60
DEF MAELSTROM_EYE EQU 14
DEF MAELSTROM_DAMAGE EQU 3
DEF TREASURE_PER_RING EQU 150
DEF TREASURE_RINGS EQU 2 ; The least treasure is worth this many.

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
    ld a, [wSiteKind]
    cp CELL_PORT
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

; Adds the pull of a maelstrom, or of a storm on a ship with slack sails, to the captain's move.
; in and out: b, c = pixels across and down
Perils_Drift:
    ld a, [wSeaTicks]
    rra
    ret c
    ld a, [wSiteKind]
    cp CELL_MAELSTROM
    jr z, .maelstrom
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
    ld [wPrompt], a
    ret

.choose
    ld a, [wSiteKind]
    cp CELL_PORT
    jr nz, .atSea
    call Site_Bearing
    ld a, d
    cp DOCK_REACH
    ld a, PROMPT_DOCK
    ret c
.atSea
    ld a, [wIsMerchantNear]
    and a
    ld a, PROMPT_HAIL
    ret nz
    call Places_ShipCell
    ld hl, wTreasureCell
    call Places_Matches
    ld a, PROMPT_DIG
    ret z
    ld a, PROMPT_NONE
    ret

; Does what the prompt offers, if A has been pressed. It may leave the sea, and then does not return.
Site_Act:
    ldh a, [hPressed]
    and PAD_A
    ret z
    ld a, [wPrompt]
    and a
    ret z
    cp PROMPT_DIG
    jr z, .dig

    pop hl
    push af
    play Sound_Bell
    call Video_Leave
    pop af
    cp PROMPT_HAIL
    jr z, .hail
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

.dig
    call Places_ShipCell
    call Places_Ring
    add TREASURE_RINGS
    ld e, TREASURE_PER_RING
    call Math_Multiply
    ld d, h
    ld e, l
    call Purse_Gain
    xor a
    ld [wTreasureCell], a
    announce EVENT_TREASURE
    play Sound_Coin
    ld hl, .treasure
    jp Hud_Say

.treasure
    message "A chest! +<#> gold"
    ASSERT (TREASURE_RINGS + RING_COUNT - 1) * TREASURE_PER_RING < 1000
