; In port, and alongside a merchant.

DEF TITLE_ROW EQU PICTURE_ROWS + 1
DEF MENU_ROW EQU 10
DEF REMARK_ROW EQU 16
DEF STATUS_ROW EQU 17
EXPORT DEF FLOW_LENGTH EQU 84

; A line of comment on what has just happened.
MACRO remark
    at 1, REMARK_ROW, \1
    end_text
ENDM

SECTION "Port state", WRAM0
wRemark: dw ; shown until the next button
wOffer: ds 4 ; the cell and the reward of the bounty on the board
wShop: dw
wFlow: ds FLOW_LENGTH + 1
wPortKind: db
wMarket: dw ; the entry of wMarkets whose prices are wanted
wRecalledPrices:: ds GOOD_COUNT
wLotSize: db ; of the lot priced last
wPlaceName: ds NAME_LENGTH + 1

SECTION "Port", ROMX

; in: wLastPort and wLastPortFacing, which are this port's
Port::
    music PORT
    call Places_Moor
    xor a
    announce EVENT_DOCK
    call Places_ShipCell
    call Market_Open
    call Places_ShipCell
    call Names_Port
    ld hl, wTextName
    call Port_SetName
    call Places_ShipCell
    call Places_PortKind
    ld [wPortKind], a
    call Port_Eavesdrop
    call Port_HearNews
    call Shipyard_Patch
    call Bounty_Collect
    call Port_SetRemark
    call Port_Save
    allow 1
    xor a
    ld [wMenuCursor], a
.enter
    ld a, PORT_PICTURE
    call Offices_Field
    inc hl
    ld e, [hl]
    inc hl
    ld h, [hl]
    ld l, e
    call Page_LoadPictured
    call .draw
    ld b, MODE_PORT
    call Page_Enter

.menu
    ldpair bc, MENU_ROW, (.placesEnd - .places) / 2 + 1
    ld d, 1
    call Menu_Choose
    jr c, .toGangway
    cp (.placesEnd - .places) / 2
    jr z, .depart
    cp (.openToAll - .places) / 2
    jr nc, .open
    ld c, a
    call Offices_IsShut
    ld a, c
    jr z, .shut
.open
    push af
    load_entry .places
    xor a
    ld [wMenuCursor], a
    call Port_Jump
    pop af
    ld [wMenuCursor], a
    cp (.tavern - .places) / 2
    jr nz, .redraw
    call Video_Leave
    jr .enter
.redraw
    ld [wMenuCursor], a
    call .draw
    jr .menu
.shut
    ld hl, .unwelcome
    call Port_Refuse
    ld a, [wMenuCursor]
    jr .redraw
.toGangway ; B goes to "Set sail", so that backing out of a shop never leaves the port by mistake.
    ld a, (.placesEnd - .places) / 2
    jr .redraw

.depart
    play Sound_Bell
    call Video_Leave
    xor a
    announce EVENT_DEPART
    call Port_Save
    farjump Sea_Resume

.draw
    ld de, .items
    call Port_Draw
    ld a, PORT_OFFICE_NAME
    call Offices_Field
    ld d, h
    ld e, l
    ld hl, wPage + (MENU_ROW + 4) * SCREEN_COLUMNS + 2
    call Text_String
    call Reputation_Standing
    cp STANDING_UNKNOWN
    ret z
    ld hl, wPage + (TITLE_ROW + 1) * SCREEN_COLUMNS - STANDING_LENGTH
    jp Reputation_Print

.places
    dw Market
.tavern
    dw Tavern, Bounty
.openToAll
    dw Shipyard, Offices_Enter
.placesEnd
.items
    lines 2, MENU_ROW, "Market", "Tavern", "Bounty board", "Shipyard"
    at 2, MENU_ROW + 5, "Set sail"
    end_text
.unwelcome
    remark "Not for your kind."

; The parrot repeats a clue on leaving, if there has been none for a while.
Port_Eavesdrop:
    has_relic PARROT
    ret z
    ld a, [wClueWait]
    cp BOTTLE_LEAGUES / 2
    ret nc
    ld a, CLUE_SEA | SOURCE_PARROT
    ld [wPendingClue], a
    ret

; out: hl = a remark to greet the captain with
Port_HearNews:
    farcall Crake_Report
    ld a, e
    and a
    ld hl, .welcome
    ret z
    push de
    call Quest_Name
    pop af
    and a
    ld hl, .sails
    ret z
    ld hl, .robs
    ret
.welcome
    remark "Voyage saved."
.sails
    dw wPage + REMARK_ROW * SCREEN_COLUMNS
    db "Crake for <FULL NAME.>", 0
    end_text
.robs
    dw wPage + REMARK_ROW * SCREEN_COLUMNS
    db "Crake has <FULL NAME.>", 0
    end_text
    ASSERT STRLEN("Crake has ") + LANDING_NAME_LENGTH <= SCREEN_COLUMNS

Merchant::
    ld a, PORT_TOWN
    ld [wPortKind], a
    farcall Crake_Report
    ld hl, wMerchantCell
    ld b, [hl]
    inc hl
    ld c, [hl]
    call Market_Open
    ld hl, .name
    call Port_SetName
    ld hl, HailPicture
    ld a, BANK(HailPicture)
    call Page_LoadPictured
    xor a
    ld [wMenuCursor], a
    allow 1
    call Market_Draw
    ld b, MODE_MERCHANT
    call Page_Enter
    call Market
    call Video_Leave
    farjump Sea_Resume

.name
    db "A merchant", 0

Port_Jump:
    jp hl

Port_Save:
    farcall Saves_Save
    jp Mailbox_Checkpoint

; in: hl = the name at the top of each page
Port_SetName:
    ld de, wPlaceName
    ld bc, NAME_LENGTH + 1
    jp Memory_Copy

; Starts a page afresh, with the name, the remark, the purse, the hull and the hold.
; in: de = its own text
Port_Draw:
    call Page_ClearBelowPicture
    call Text_Print
    ld de, wPlaceName
    ld hl, wPage + TITLE_ROW * SCREEN_COLUMNS + 1
    call Text_String
    ld hl, wRemark + 1
    ld d, [hl]
    ld [hl], 0
    dec hl
    ld e, [hl]
    inc d
    dec d
    call nz, Text_Print

    load_hl wGold
    store_hl wTextNumber
    print_text .status
    ld a, [wShipHull]
    print_byte 11, STATUS_ROW
    ld [hl], '⛵'
    call Stores_HoldSize
    print_byte 18, STATUS_ROW
    call Stores_CargoTotal
    print_byte 15, STATUS_ROW
    ld [hl], '▤'
    ret

.status
    at 1, STATUS_ROW, "¤<###>"
    at 16, STATUS_ROW, "/"
    end_text

; Shows the text at de, at the end of a busy spell, until a button is pressed.
Port_Tell:
    allow 2
    call Port_Draw
.drawn
    print_text .more
    call Frame_EndBusy
    jp Page_AwaitButton
.more
    at 18, REMARK_ROW, "Ⓐ"
    end_text

; in: hl = a remark, for the next Port_Draw
Port_SetRemark:
    store_hl wRemark
    ret

; in: hl = the reason
Port_Refuse:
    call Port_SetRemark
    ld hl, Sound_Refusal
    jp Sound_Play

; in: de = a price
; out: carry if it cannot be paid, and then the player is told
Port_Charge:
    call Purse_Pay
    ret nc
    ld hl, .poor
    call Port_Refuse
    scf
    ret

.poor
    remark "Not enough gold."

; Ends a transaction.
Port_Settle:
    play Sound_Coin
    jp Mailbox_Checkpoint

INCLUDE "port/flow.asm"
INCLUDE "port/names.asm"
INCLUDE "port/market.asm"
INCLUDE "port/shop.asm"
INCLUDE "port/shipyard.asm"
INCLUDE "port/tavern.asm"
INCLUDE "port/offices.asm"
INCLUDE "port/bounty.asm"
INCLUDE "port/rumours.asm"
