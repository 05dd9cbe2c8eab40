; The market.
;
; A good's price is its worth times a level, in 128ths. The level comes from the cell's hash, drifts with the calendar,
; and moves a step for each unit traded. Buying costs an eighth more than selling fetches, at the level above, so no
; round of trades in one market makes money.

DEF LEAST_LEVEL EQU 72
DEF LEVEL_SPREAD EQU 96
DEF DRIFT_SPREAD EQU 16
DEF MOST_DELTA EQU 40
; A point of reputation comes with each so many units sold, except in a haven.
DEF SALES_PER_POINT EQU 4
DEF CHEAP_LEVEL EQU 108
DEF DEAR_LEVEL EQU 148
ASSERT LEAST_LEVEL > MOST_DELTA && LEAST_LEVEL + LEVEL_SPREAD + DRIFT_SPREAD + MOST_DELTA < 255

DEF GOODS_ROW EQU MENU_ROW + 1
DEF BUY_COLUMN EQU 11
DEF SELL_COLUMN EQU 15
DEF CARGO_COLUMN EQU 18

; out: a = the day
; clobbers: hl
Market_Day:
    load_hl wCellsSailed
    ASSERT CELLS_PER_DAY == 16
    REPT 4
        add hl, hl
    ENDR
    ld a, h
    ret

; Brings a market to the head of wMarkets. Its prices have recovered a step for each day since the last visit.
; in: b, c = its cell
Market_Open:
    ld hl, wMarkets
    store_hl wMarket
    ld hl, wMarkets
    ldpair de, MARKET_COUNT, MARKET_SIZE
    call Places_Find
    jr z, .known
    ld hl, wMarkets + (MARKET_COUNT - 1) * MARKET_SIZE + MARKET_DELTAS
    xor a
    REPT GOOD_COUNT
        ld [hli], a
    ENDR
    ld hl, wMarkets + (MARKET_COUNT - 1) * MARKET_SIZE
.known
    ld a, l
    sub LOW(wMarkets)
    ld d, a
    inc hl
    inc hl
    REPT MARKET_SIZE - MARKET_DAY
        ld a, [hli]
        push af
    ENDR
    ld a, d
    ld hl, wMarkets
    call Places_Remember
    ld hl, wMarkets + MARKET_SIZE - 1
    REPT MARKET_SIZE - MARKET_DAY
        pop af
        ld [hld], a
    ENDR

    call Market_Day
    ld hl, wMarkets + MARKET_DAY
    ld b, a
    sub [hl]
    ld [hl], b
    ld b, a
    REPT GOOD_COUNT - 1
        call .recover
    ENDR
.recover
    inc hl
    ld a, [hl]
    bit 7, a
    jr nz, .rise
    sub b
    jr nc, .recovered
    jr .level
.rise
    add b
    jr nc, .recovered
.level
    xor a
.recovered
    ld [hl], a
    ret

; The prices that a port's market would have paid when the captain last called.
; in: b, c = the port
; out: wRecalledPrices, or e = 0 if it is not remembered
Market_Recall::
    ld hl, wMarkets
    ldpair de, MARKET_COUNT, MARKET_SIZE
    call Places_Find
    ld e, 0
    ret nz
    store_hl wMarket
    FOR GOOD, GOOD_COUNT
        call Market_Prices
        ld a, c
        ld [wRecalledPrices + GOOD], a
        inc e
    ENDR
    ret

; in: e = a good
; out: a = its level in wMarket
; clobbers: bc, d
Market_Level:
    load_hl wMarket
    ld b, [hl]
    inc hl
    ld c, [hl]
    ld a, SALT_PRICES
    add e
    call World_Hash
    ld b, a
    ASSERT LEVEL_SPREAD == 96
    and 127
    ld c, a
    srl a
    average c
    add LEAST_LEVEL
    ld c, a

    load_hl wMarket
    ld a, MARKET_DAY
    rst Lookup
    swap b
    add b
    and 2 * DRIFT_SPREAD - 1
    cp DRIFT_SPREAD
    jr c, .drifted
    xor 2 * DRIFT_SPREAD - 1
.drifted
    add c
    ld c, a
    ld a, e
    add MARKET_DELTAS - MARKET_DAY
    rst Lookup
    add c
    ret

; in: e = a good
; out: b = its price to buy, c = to sell, d = its level
; clobbers: a, hl
Market_Prices:
    call Market_Level
    push af
    push de
    ld b, a
    ld a, e
    ld hl, .worths
    rst Lookup
    add a
    ld e, a
    ld a, b
    call Math_Multiply
    ld c, h
    add hl, de
    ld a, h
    REPT 3
        srl a
    ENDR
    add h
    inc a
    ld b, a
    pop de
    pop af
    ld d, a
    ret

.worths
    db 12, 44, 26, 76

Market:
    call Market_Draw
    ldpair bc, GOODS_ROW, GOOD_COUNT
    ld d, 1
    call Menu_Ask
    cp PAD_B
    ret z
    push af
    ld a, [wMenuCursor]
    ld e, a
    call Market_Prices
    pop af
    cp PAD_LEFT
    push af
    call z, Market_Sell
    pop af
    call nz, Market_Buy
    call Frame_Wait ; The trade and the page are too much for one frame.
    jr Market

; in: b = the price
Market_Buy:
    call Stores_Room
    ld hl, .full
    jp z, Port_Refuse
    ld d, 0
    ld e, b
    call Port_Charge
    ret c
    ldpair bc, 1, EVENT_BUY
    jr Market_Move

.full
    remark "The hold is full."

; in: c = the price
Market_Sell:
    ld a, e
    ld hl, wCargo
    rst Lookup
    and a
    ld hl, .none
    jp z, Port_Refuse
    ld d, 0
    ld e, c
    call Purse_Weigh
    ld hl, .rich
    jp c, Port_Refuse
    call Purse_Gain
    ld a, [wPortKind]
    cp PORT_HAVEN
    jr z, .sold
    ld hl, wSales
    inc [hl]
    ld a, [hl]
    and SALES_PER_POINT - 1
    ld a, 1
    call z, Reputation_Change
.sold
    ldpair bc, -1, EVENT_SELL
    jr Market_Move

.none
    remark "You have none."
.rich
    remark "The purse is full."

; in: b = 1 to load a unit of the chosen good or -1 to unload it, c = the event
Market_Move:
    ld a, [wMenuCursor]
    ld e, a
    ld hl, wCargo
    rst Lookup
    add b
    ld [hl], a
    ld a, e
    ld hl, wMarkets + MARKET_DELTAS
    rst Lookup
    add b
    ld d, a
    add MOST_DELTA
    cp 2 * MOST_DELTA + 1
    jr nc, .moved
    ld [hl], d
.moved
    ld a, e
    call Mailbox_Post
    jp Port_Settle

Market_Draw:
    ld de, .text
    call Port_Draw
    FOR GOOD, GOOD_COUNT
        ld e, GOOD
        call Market_Prices
        ld hl, wPage + (GOODS_ROW + GOOD) * SCREEN_COLUMNS + CARGO_COLUMN
        ld a, [wCargo + GOOD]
        call .row
    ENDR
    ret

.row
    push de
    push bc
    push hl
    call Text_Byte
    pop hl
    ld a, SELL_COLUMN - CARGO_COLUMN
    call Math_AddSigned
    push hl
    ld a, c
    call Text_Byte
    pop hl
    ld a, BUY_COLUMN - SELL_COLUMN
    call Math_AddSigned
    pop af
    push hl
    call Text_Byte
    pop hl
    ld a, -3
    call Math_AddSigned
    pop af
    cp CHEAP_LEVEL
    jr c, .cheap
    cp DEAR_LEVEL
    ret c
    ld [hl], TILE_PAGE_UP
    ret
.cheap
    ld [hl], TILE_PAGE_DOWN
    ret

.text
    at 7, MENU_ROW, "Buy▶ ◀Sell ▤"
    lines 2, GOODS_ROW, "Rum", "Silk", "Spice", "Cannon"
    at 2, REMARK_ROW - 1, "▼ cheap  ▲ dear"
    end_text
