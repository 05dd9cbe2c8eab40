; The end of a fight. A ship that is taken whole is worth twice one that is sunk.

DEF SINKING_THINKS EQU 14
DEF MERCHANT_STRIKING_TATTERS EQU 8
DEF LOOT_PER_RING EQU 30
DEF LOOT_CHANCE EQU 31
DEF PLUNDERED_CARGO EQU 3
EXPORT DEF BLACK_FLAG_HULL EQU 8
EXPORT DEF GRAPNEL_PLANKS EQU 5
DEF GRAPNEL_HANDS EQU 3
; What it costs in reputation to open fire on a peaceful ship, and to beat a merchant or the navy.
DEF FIRST_SHOT_DISGRACE EQU 8
DEF PLUNDER_DISGRACE EQU 6
ASSERT 4 * ((RING_COUNT + 1) * LOOT_PER_RING + LOOT_CHANCE) < 1000

; The ship in hand has been hit.
Prizes_Judge:
    ldh a, [hShipMood]
    ASSERT MOOD_CALM == 0
    and a
    call z, Prizes_BreakPeace
    ldh a, [hShipHull]
    and a
    jr z, .sunk
    ldh a, [hShipKind]
    cp SHIP_MONSTER
    ret z
    ld b, a
    ldh a, [hIsGuardian]
    and a
    ret nz
    ldh a, [hShipCrew]
    and a
    jr z, .taken
    has_relic BLACK_FLAG
    jr z, .defiant
    ldh a, [hShipHull]
    cp BLACK_FLAG_HULL + 1
    jr c, .taken
.defiant
    ld a, b
    cp SHIP_MERCHANT
    ret nz
    ldh a, [hShipTatters]
    cp MERCHANT_STRIKING_TATTERS
    jr nc, .taken
    ld a, MOOD_FLEEING
    ldh [hShipMood], a
    ret

.taken
    ld a, MOOD_STRUCK
    ldh [hShipMood], a
    ld a, CLUE_WEDGE | SOURCE_PRIZE ; from her log
    ld [wPendingClue], a
    ldh a, [hShipKind]
    cp SHIP_MERCHANT
    call z, Prizes_TakeCargo
    has_relic GRAPNEL
    call nz, Prizes_Strip
    ldpair bc, 2, EVENT_SHIP_TAKEN
    ld hl, .struck
    jr .pay

.sunk
    call Sea_Jolt
    ld a, MOOD_SINKING
    ldh [hShipMood], a
    ld a, SINKING_THINKS
    ldh [hShipMoodWait], a
    ldpair bc, 1, EVENT_SHIP_SUNK
    ld hl, .down
    ldh a, [hShipKind]
    cp SHIP_MONSTER
    jr nz, .pay
    ld b, 3
    ld hl, .slain

; in: b = the share, c = the event, hl = the message
.pay
    push hl
    call Prizes_Weigh
    push bc
    ldh a, [hShipKind]
    call Mailbox_Post
    ldh a, [hShipGuns]
    inc a
    ld e, LOOT_PER_RING
    call Math_Multiply
    ld e, l
    roll wFightStream, SALT_FIGHT
    and LOOT_CHANCE
    add e
    ld e, a
    pop af
    call Math_Multiply
    ld d, h
    ld e, l
    call Purse_Gain
    ld hl, wShipsBeaten
    ld a, [hl]
    cp 255
    adc 0
    ld [hl], a
    play Sound_Coin
    call Duels_Strike
    pop hl
    ret c
    ld a, [wIsDuelling]
    and a
    jp nz, Hud_Say
    ldh a, [hShipKind]
    cp SHIP_WANTED
    jp nz, Hud_Say
    xor a
    ld [wBountyCell], a
    ld hl, .bounty
    jp Hud_Say

.down
    message "Sunk! +<#> gold"
.slain
    message "Slain! +<#> gold"
.struck
    message "A prize! +<#> gold"
.bounty
    message "Claim it in port!"

; A merchant flees. Any other ship turns on the captain, and so do those with it.
Prizes_BreakPeace:
    ldh a, [hShipKind]
    cp SHIP_PIRATE
    ld a, -FIRST_SHOT_DISGRACE
    call nz, Reputation_Change
    ldh a, [hShipKind]
    cp SHIP_MERCHANT
    ret z
    ld a, MOOD_HOSTILE
    ldh [hShipMood], a
    ldh a, [hShipKind]
    ld b, a
    FOR PLACE_NUMBER, FLEET_SIZE
        ld hl, wFleet + PLACE_NUMBER * SHIP_SIZE
        call .rouse
    ENDR
    ret
.rouse
    ld a, [hl]
    cp b
    ret nz
    ld a, SHIP_AT_MOOD
    rst Lookup
    and a
    ret nz
    ld [hl], MOOD_HOSTILE
    ret

Prizes_Strip:
    ld b, GRAPNEL_PLANKS
    call Stores_MendHull
    call Stores_FullCrew
    ld c, a
    ld b, GRAPNEL_HANDS
    ld a, [wShipCrew]
    call Math_AddWithin
    ld [wShipCrew], a
    ret

; What the world thinks of it: a disgrace, or work for a letter of marque.
; in and out: b = the share
; clobbers: a, hl
Prizes_Weigh:
    ldh a, [hShipKind]
    cp SHIP_PIRATE
    jr z, .pirate
    cp SHIP_NAVY
    jr z, .disgrace
    cp SHIP_MERCHANT
    ret nz
.disgrace
    push bc
    ld a, -PLUNDER_DISGRACE
    call Reputation_Change
    pop bc
    ret
.pirate
    ld hl, wMarque
    ld a, [hl]
    and a
    ret z
    dec [hl]
    sla b
    ret

Prizes_TakeCargo:
    call Stores_Room
    cp PLUNDERED_CARGO
    jr c, .load
    ld a, PLUNDERED_CARGO
.load
    ld b, a
    roll wFightStream, SALT_FIGHT
    and GOOD_COUNT - 1
    ld hl, wCargo
    rst Lookup
    add b
    ld [hl], a
    ret
