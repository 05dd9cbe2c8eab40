; The purse and the hold, and what the upgrades are worth. No number here passes its limit.

EXPORT DEF START_GOLD EQU 200
DEF START_CREW EQU 15
EXPORT DEF MOST_TATTERS EQU 12
EXPORT DEF MOST_CREW EQU 50
EXPORT DEF MOST_HULL EQU 100
EXPORT DEF MOST_CARGO EQU 50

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
; \1 = the routine, \2 = the upgrade, then the value at each level.
MACRO by_upgrade
\1::
    push hl
    ld a, [wUpgrades + \2]
    ld hl, .values
    rst Lookup
    pop hl
    ret
.values
    db \3, \4, \5, \6
ENDM

    by_upgrade Stores_FullHull, UPGRADE_HULL, 40, 60, 80, MOST_HULL
    by_upgrade Stores_HoldSize, UPGRADE_HULL, 20, 30, 40, MOST_CARGO
    by_upgrade Stores_Rig, UPGRADE_SAILS, 26, 28, 30, 32
    by_upgrade Stores_FullCrew, UPGRADE_CREW, 20, 30, 40, MOST_CREW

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
    ret

; Gives the ship the sails and the guns that have been paid for.
; clobbers: a
Stores_Refit::
    call Stores_Rig
    ld [wShipRig], a
    ld a, [wUpgrades + UPGRADE_CANNONS]
    ld [wShipGuns], a
    ret
