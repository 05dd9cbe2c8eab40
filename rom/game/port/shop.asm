; A menu of things that have a price.
;
; A shop is its text, the number of its wares, and for each a routine that gives its price in de, or 0 if there is no
; call for it, and one that delivers it. Both get the ware's number in a.

DEF PRICE_COLUMN EQU 18

; in: hl = the shop
Shop:
    store_hl wShop
.page
    load_hl wShop
    ld a, [hli]
    ld e, a
    ld d, [hl]
    call Port_Draw
    call .count
.price
    push af
    dec a
    call Shop_PrintPrice
    pop af
    dec a
    jr nz, .price

    call .count
    ld c, a
    ld b, MENU_ROW
    ld d, 1
    call Menu_Choose
    ret c
    call Shop_Price
    ld hl, .needless
    jr z, .refuse
    call Port_Charge
    jr c, .next
    ld a, [wMenuCursor]
    ld c, 2
    call Shop_Call
    call Port_Settle
.next
    call Frame_Wait ; The purchase and the page are too much for one frame.
    jr .page
.refuse
    call Port_Refuse
    jr .page

.count
    load_hl wShop
    ld a, 2
    rst Lookup
    ret

.needless
    remark "No need, captain."

; in: a = a ware
Shop_PrintPrice:
    push af
    ld e, SCREEN_COLUMNS
    call Math_Multiply
    ld de, wPage + MENU_ROW * SCREEN_COLUMNS + PRICE_COLUMN
    add hl, de
    ld [hl], TEXT | '-'
    pop af
    push hl
    call Shop_Price
    pop hl
    ret z
    jp Text_Number

; in: a = a ware
; out: de = its price, z if that is 0
Shop_Price:
    ld c, 0
    call Shop_Call
    ld a, d
    or e
    ret

; in: a = a ware, c = the offset of one of its routines
Shop_Call:
    ld b, a
    load_hl wShop
    ld a, b
    add a
    add a
    add c
    add 3
    rst Lookup
    inc hl
    ld h, [hl]
    ld l, a
    ld a, b
    jp hl

; For wares that are sold in lots.
; in: a = how many are wanted, b = the most in a lot, e = the price of one
; out: de = the lot's price, wLotSize = its size, which is less if the purse cannot pay for more
Shop_Lot:
    cp b
    jr nc, .price
    ld b, a
.price
    ld a, b
    call Math_Multiply
    ld a, b
    cp 2
    jr c, .done
    ld a, [wGold]
    sub l
    ld a, [wGold + 1]
    sbc h
    jr nc, .done
    dec b
    jr .price
.done
    ld d, h
    ld e, l
    ld a, b
    ld [wLotSize], a
    ret
