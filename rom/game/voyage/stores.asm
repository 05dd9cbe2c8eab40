; The purse and the hold, and what the class of ship, its upgrades and its relics are worth. No number here passes its limit.

EXPORT DEF START_GOLD EQU 200
DEF START_CREW EQU 15
EXPORT DEF MOST_TATTERS EQU 12
EXPORT DEF MOST_CREW EQU 50
EXPORT DEF MOST_HULL EQU 110
EXPORT DEF MOST_CARGO EQU 80
EXPORT DEF FALSE_BOTTOM EQU 15

SECTION "Stores", ROM0

; in: de = a price
; out: carry if the purse has less, and then nothing is paid
; clobbers: a, hl
Purse_Pay::
    load_hl wGold
    ld a, l
    sub e
    ld l, a
    ld a, h
    sbc d
    ret c
    ld h, a
    store_hl wGold
    ret

; in: de = gold
; out: carry if not all of it fits, hl = what the purse would then hold
; clobbers: a
Purse_Weigh::
    load_hl wGold
    add hl, de
    jr c, .full
    ld a, LOW(GOLD_LIMIT)
    sub l
    ld a, HIGH(GOLD_LIMIT)
    sbc h
    ret nc
.full
    ld hl, GOLD_LIMIT
    ret

; in: de = gold, which also becomes the number for text
; clobbers: a, hl
Purse_Gain::
    call Purse_Weigh
    store_hl wGold
    jp Text_SetNumber

; Each of these gives a, and clobbers nothing else.

; \1 = the routine, \2 = the upgrade. The values at each level follow it, for each class of ship.
MACRO by_upgrade
\1::
    push hl
    ld a, [wShipClass]
    add a
    add a
    ld hl, wUpgrades + \2
    add [hl]
    ld hl, .values
    rst Lookup
    pop hl
    ret
.values
ENDM

    by_upgrade Stores_FullHull, UPGRADE_HULL
    db 40, 60, 80, 100
    db 30, 50, 70, 90
    db 50, 70, 90, MOST_HULL

    by_upgrade Stores_BareHold, UPGRADE_HULL
    db 20, 30, 40, 50
    db 15, 25, 35, 45
    db 35, 45, 55, MOST_CARGO - FALSE_BOTTOM

    by_upgrade Stores_Rig, UPGRADE_SAILS
    db 26, 28, 30, 32
    db 29, 30, 31, 32
    db 25, 27, 29, 31

    by_upgrade Stores_FullCrew, UPGRADE_CREW
    db 20, 30, 40, MOST_CREW
    db 20, 30, 40, MOST_CREW
    db 25, 35, 45, MOST_CREW

    ; The frames from one point of a turn to the next.
    by_upgrade Stores_TurnFrames, UPGRADE_SAILS
    db 5, 5, 5, 5
    db 3, 3, 3, 3
    db 6, 6, 6, 6

Stores_HoldSize::
    has_relic DEEP_HOLD
    jr z, Stores_BareHold
    call Stores_BareHold
    add FALSE_BOTTOM
    ret

; in: b = planks
; clobbers: a, c
Stores_MendHull::
    call Stores_FullHull
    ld c, a
    ld a, [wShipHull]
    call Math_AddWithin
    ld [wShipHull], a
    ret

; in: a = a relic, or 0 for a free berth
; out: z if a berth has it, and then hl = that berth; no carry
Stores_FindRelic::
    ld hl, wBerths
    REPT RELIC_BERTHS
        cp [hl]
        ret z
        inc hl
    ENDR
    or 1
    ret

; out: a = how much is in the hold
; clobbers: hl
Stores_CargoTotal::
    ld hl, wCargo
    ld a, [hli]
    REPT GOOD_COUNT - 1
        add [hl]
        inc hl
    ENDR
    ret

; out: a = the room left in the hold, z if there is none
; clobbers: hl
Stores_Room::
    call Stores_CargoTotal
    ld l, a
    call Stores_HoldSize
    sub l
    ret nc
    xor a ; The false bottom has been given up.
    ret

; in: e = an upgrade that is not at its best
; clobbers: a, bc, hl
Stores_Upgrade::
    ld a, e
    announce EVENT_UPGRADE
    call Stores_FullHull
    ld b, a
    ld a, e
    ld hl, wUpgrades
    rst Lookup
    inc [hl]
    call Stores_FullHull ; The new planks are sound.
    sub b
    ld hl, wShipHull
    add [hl]
    ld [hl], a
    ; fallthrough

; Gives the ship the sails and the guns that have been paid for, and the rules of its relics.
; clobbers: a, bc, hl
Stores_Refit::
    call Stores_Rig
    ld [wShipRig], a
    ld a, [wUpgrades + UPGRADE_CANNONS]
    ld [wShipGuns], a
    ld hl, wRelics
    ld bc, RELIC_COUNT / 8
    xor a
    call Memory_Fill
    ld hl, wBerths
    REPT RELIC_BERTHS - 1
        call .berth
    ENDR
.berth
    ld a, [hli]
    dec a
    cp RELIC_COUNT
    ret nc
    push hl
    ld b, a
    call Flags_Mask
    ld c, a
    ld a, b
    REPT 3
        srl a
    ENDR
    ld hl, wRelics
    rst Lookup
    or c
    ld [hl], a
    pop hl
    ret
