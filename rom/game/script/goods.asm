; The commands of items and money. There is one account, the purse.

DEF GOLD_PER_UNIT EQU 10
DEF ITEM_NAME_LENGTH EQU 9

; in: a = an item
; out: hl = how many of it there are, or carry if it is not counted
Goods_Find:
    ld hl, wMapScraps
    cp ITEM_SCRAP
    ret z
    dec a
    cp GOOD_COUNT
    ccf
    ret c
    ld hl, wCargo
    rst Lookup
    and a
    ret

; Gives wFindQuantity of wFindItem. V = whether they fit, and the first two buffers have their number and their name.
Goods_GiveFind:
    ld a, [wFindItem]
    ld c, 1
    call Goods_WriteName
    ld a, [wFindQuantity]
    ld e, a
    ld d, 0
    ld a, [wFindItem]
    cp ITEM_GOLD
    jr nz, .counted
    ld a, GOLD_PER_UNIT
    call Math_Multiply
    ld d, h
    ld e, l
    ; fallthrough

; The same for de gold.
.gold
    push de
    ld c, 0
    call Script_WriteNumber
    pop de
    call Purse_Gain
    jr .given

.counted
    push de
    ld c, 0
    call Script_WriteNumber
    pop de
    call Stores_Room
    ld b, a
    ld a, [wFindItem]
    cp ITEM_SCRAP
    jr nz, .room
    ld a, [wMapScraps] ; The last of a map can only be had in a tavern.
    negate
    add SCRAPS_PER_MAP - 1
    ld b, a
.room
    ld a, b
    cp e
    jp c, Script_SetIfNoCarry
    ld a, [wFindItem]
    call Goods_Find
    jp c, Script_SetIfNoCarry
    ld a, [hl]
    add e
    ld [hl], a
.given
    call Script_NoteChange
    jp Script_setval

; in: a = an item, c = a buffer
Goods_WriteName:
    cp ITEM_COUNT
    ret nc
    ld e, ITEM_NAME_LENGTH + 1
    call Math_Multiply
    ld de, .names
    add hl, de
    ld d, h
    ld e, l
    jp Script_WriteString

.names
    strings ITEM_NAME_LENGTH, "", "rum", "silk", "spice", "cannon", "map scrap", "gold"
    ASSERT @ - .names == ITEM_COUNT * (ITEM_NAME_LENGTH + 1)

Script_giveitem:
    call Script_verbosegiveitem.read
    jp Goods_GiveFind

Script_verbosegiveitem:
    call .read
    ld a, STD_GIFT
    jp Script_callstd
.read
    ld [wFindItem], a
    ld a, [hl]
    ld [wFindQuantity], a
    ret

Script_takeitem:
    ld e, [hl]
    call Goods_Find
    jp c, Script_SetIfNoCarry
    ld a, [hl]
    sub e
    jp c, Script_SetIfNoCarry
    ld [hl], a
    jp Goods_GiveFind.given

Script_checkitem:
    call Goods_Find
    jp c, Script_SetIfNoCarry
    ld a, [hl]
    and a
    jp Script_SetIfNonzero

; in: hl = a sum of three bytes
; out: de = the sum, or as much as a word holds
Goods_ReadMoney:
    ld a, [hli]
    ld d, [hl]
    inc hl
    ld e, [hl]
    and a
    ret z
    ld de, $FFFF
    ret

Script_givemoney:
    call Goods_ReadMoney
    call Purse_Gain
    jp Script_NoteChange

Script_takemoney:
    call Goods_ReadMoney
    call Purse_Pay
    jp nc, Script_NoteChange
    ld hl, 0
    store_hl wGold
    jp Script_NoteChange

Script_checkmoney:
    call Goods_ReadMoney
    load_hl wGold
    ld a, h
    cp d
    jr nz, .compared
    ld a, l
    cp e
.compared
    ld a, HAS_JUST
    jp z, Script_setval
    sbc a
    and HAS_LESS
    jp Script_setval
