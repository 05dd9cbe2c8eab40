; The end of a fight. A ship that is taken whole is worth twice one that is sunk.

DEF SINKING_THINKS EQU 14
DEF MERCHANT_STRIKING_TATTERS EQU 8
DEF LOOT_PER_RING EQU 30
DEF LOOT_CHANCE EQU 31
DEF PLUNDERED_CARGO EQU 6
ASSERT 3 * ((RING_COUNT + 1) * LOOT_PER_RING + LOOT_CHANCE) < 1000

; The ship in hand has been hit.
Prizes_Judge:
    ldh a, [hShipHull]
    and a
    jr z, .sunk
    ldh a, [hShipKind]
    cp SHIP_MONSTER
    ret z
    ld b, a
    ldh a, [hShipCrew]
    and a
    jr z, .taken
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
    ldh a, [hShipKind]
    cp SHIP_MERCHANT
    call z, Prizes_TakeCargo
    ldpair bc, 2, EVENT_SHIP_TAKEN
    ld hl, .struck
    jr .pay

.sunk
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
