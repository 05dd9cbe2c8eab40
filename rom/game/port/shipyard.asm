; The shipyard: repairs, and the four upgrades.

DEF PLANK_PRICE EQU 2
DEF PLANKS_PER_LOT EQU 10
DEF CANVAS_PRICE EQU 3
DEF FIRST_UPGRADE_WARE EQU 2
DEF LEVEL_COLUMN EQU 11

Shipyard:
    ld hl, .shop
    jp Shop

.shop
    dw .text
    db FIRST_UPGRADE_WARE + UPGRADE_COUNT
    dw .repairPrice, .repair
    dw .mendingPrice, .mend
    REPT UPGRADE_COUNT
        dw .upgradePrice, .upgrade
    ENDR
.text
    lines 2, MENU_ROW, "Repair hull", "Mend sails", "Hull", "Sails", "Cannons", "Berths"
    end_text

.repairPrice
    call Stores_FullHull
    ld hl, wShipHull
    sub [hl]
    ld b, PLANKS_PER_LOT
    ld e, PLANK_PRICE
    jp Shop_Lot
.repair
    ld a, [wLotSize]
    ld hl, wShipHull
    add [hl]
    ld [hl], a
    ret

.mendingPrice
    ld a, [wShipTatters]
    ld b, MOST_TATTERS
    ld e, CANVAS_PRICE
    jp Shop_Lot
.mend
    ld hl, wLotSize
    ld a, [wShipTatters]
    sub [hl]
    ld [wShipTatters], a
    ret

; It also draws the level that the ship has, as stars.
.upgradePrice
    push af
    ld e, SCREEN_COLUMNS
    call Math_Multiply
    ld de, wPage + MENU_ROW * SCREEN_COLUMNS + LEVEL_COLUMN
    add hl, de
    ld d, h
    ld e, l
    pop af
    ld hl, wUpgrades - FIRST_UPGRADE_WARE
    rst Lookup
    ld b, a
    ld c, a
    inc b
    ld a, TEXT | '*'
.star
    dec b
    jr z, .price
    ld [de], a
    inc de
    jr .star
.price
    ld a, c
    add a
    ld hl, .upgradePrices
    rst Lookup
    ld e, a
    inc hl
    ld d, [hl]
    ret

.upgrade
    sub FIRST_UPGRADE_WARE
    ld e, a
    call Stores_Upgrade
    ld a, e
    load_entry .boasts
    jp Port_SetRemark

.upgradePrices
    dw 250, 1000, 1600, 0
    ASSERT @ - .upgradePrices == 2 * (BEST_UPGRADE + 1)

.boasts
    dw .hull, .sails, .cannons, .berths
.hull
    remark "Stouter, roomier!"
.sails
    remark "She'll fly now!"
.cannons
    remark "A heavier volley!"
.berths
    remark "Room for ten more!"

; A captain who cannot pay for repairs is not sent out to drown: the hull is made good to half.
; in and out: hl = the remark to greet the captain with
Shipyard_Patch:
    ld a, [wGold + 1]
    and a
    ret nz
    ld a, [wGold]
    cp PLANK_PRICE * PLANKS_PER_LOT
    ret nc
    call Stores_FullHull
    srl a
    ld b, a
    ld a, [wShipHull]
    cp b
    ret nc
    ld a, b
    ld [wShipHull], a
    ld hl, .charity
    ret

.charity
    remark "Patched, for pity."
