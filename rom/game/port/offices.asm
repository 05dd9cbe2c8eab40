; What only one kind of port offers, and who is welcome there.

EXPORT DEF ORDER_SIZE EQU 5
DEF ORDER_REPUTATION EQU 8
DEF PARDON_PRICE EQU 150
DEF MARQUE_PRICE EQU 60
DEF MARQUE_PIRATES EQU 8
DEF FENCE_DELAY EQU 30
DEF PILOT_PRICE EQU 30
DEF PILOT_LEAGUES EQU 120
DEF PILOT_CHARTS EQU 5
DEF LIBRARY_PRICE EQU 25
DEF OFFICE_NAME_LENGTH EQU 12

; The routine, the picture, and the item of the port's menu.
MACRO port_kind
    dw \1
    db BANK(\2)
    dw \2
    strings OFFICE_NAME_LENGTH, \3
ENDM
RSRESET
DEF PORT_OFFICE RW
DEF PORT_PICTURE RB 3
DEF PORT_OFFICE_NAME RB OFFICE_NAME_LENGTH + 1
DEF PORT_KIND_SIZE RB 0

Offices_Kinds:
    port_kind Offices_Guild, HarbourPicture, "Guildhall"
    port_kind Offices_Governor, FortPicture, "Governor"
    port_kind Offices_Fence, HavenPicture, "The fence"
    port_kind Offices_Pilot, VillagePicture, "Pilot's hut"
    port_kind Offices_Library, MissionPicture, "Library"

; in: a = a field of this port's kind
; out: hl = its address, a = its first byte
; clobbers: de
Offices_Field:
    push af
    ld a, [wPortKind]
    ld e, PORT_KIND_SIZE
    call Math_Multiply
    ld de, Offices_Kinds
    add hl, de
    pop af
    rst Lookup
    ret

; A fort is shut to an outlaw, and a haven to an honest captain. Their shipyards and offices are open to all.
; out: z if this one is shut
; clobbers: a, b
Offices_IsShut:
    call Reputation_Standing
    ld b, a
    ld a, [wPortKind]
    cp PORT_FORT
    jr z, .fort
    cp PORT_HAVEN
    ret nz
    ld a, b
    cp STANDING_HONEST
    ret
.fort
    ld a, b
    cp STANDING_OUTLAW
    ret

Offices_Enter:
    call Frame_BeginBusy
    ld a, PORT_OFFICE
    call Offices_Field
    inc hl
    ld h, [hl]
    ld l, a
    jp hl

; Puts an offer, at the end of a busy spell.
; in: de = its text, hl = its price, bc = the number in the text
; out: carry unless it is taken and paid for
Offices_Ask:
    push hl
    ld h, b
    ld l, c
    store_hl wTextNumber
    allow 2
    call Port_Draw
    print_text .answers
    call Frame_EndBusy
    ldpair bc, REMARK_ROW - 1, 2
    ld d, 1
    call Menu_ChooseAfresh
    pop de
    ret c
    rra
    ret c
    jp Port_Charge
.answers
    lines 2, REMARK_ROW - 1, "Agreed", "Not today"
    end_text

; As Offices_Ask, for the price \2.
MACRO offer
    ld bc, \2
    ld de, \1
    ld hl, \2
    call Offices_Ask
    ret c
ENDM

; A town's guild wants one lot of a good, and pays with half as much again as it is worth, a good name and a clue.
Offices_Guild:
    call Reputation_Standing
    cp STANDING_OUTLAW
    ld de, .shunned
    jp z, Port_Tell
    call Places_ShipCell
    call Journal_HasVisited
    ld de, .served
    jp z, Port_Tell
    ld a, SALT_ORDER
    call World_Hash
    ld e, GOOD_COUNT - 1
    call Math_Multiply
    ld a, h
    ld [wOffer], a
    load_entry .goods
    store_hl wTextWord
    ld a, [wOffer]
    ld hl, Market_Prices.worths
    rst Lookup
    ld e, ORDER_SIZE * 3
    call Math_Multiply
    srl h
    rr l
    store_hl wOffer + 2
    ld de, .order
    call Offices_AskToSell
    ret c
    ld a, [wOffer]
    ld hl, wCargo
    rst Lookup
    sub ORDER_SIZE
    jr c, .short
    ld [hl], a
    call Offices_PayOnce
    ld a, ORDER_REPUTATION
    call Reputation_Change
    ld e, CLUE_SEA | SOURCE_PORT
    jp Tavern_TellClue
.short
    ld hl, .notEnough
    jp Port_Refuse
.goods
    dw .rum, .silk, .spice
.rum
    db "rum", 0
.silk
    db "silk", 0
.spice
    db "spice", 0
.order
    ASSERT ORDER_SIZE == 5
    lines 1, MENU_ROW, "We want five of", "<BEARING.>. We pay", "¤<#>, and tell you", "what our masters", "have seen."
    end_text
.notEnough
    remark "You have not five."
.served
    lines 1, MENU_ROW, "Our order is", "filled. Try the", "next town's guild."
    end_text
.shunned
    lines 1, MENU_ROW, "We know whose", "ships you sank.", "They were ours."
    end_text

; in: de = an offer to pay the gold at wOffer + 2
; out: carry unless it is taken
Offices_AskToSell:
    load_hl wOffer + 2
    ld b, h
    ld c, l
    ld hl, 0
    jp Offices_Ask

; Pays the gold at wOffer + 2, which this port will not do again.
Offices_PayOnce:
    load_hl wOffer + 2
    ld d, h
    ld e, l
    call Purse_Gain
    call Places_ShipCell
    call Journal_NoteVisit
    ld hl, Sound_Coin
    jp Sound_Play

; A fort's governor sells pardons, and gives honest captains letters of marque.
Offices_Governor:
    ld a, [wReputation]
    add a
    jr c, .pardon
    call Reputation_Standing
    cp STANDING_HONEST
    ld de, .stranger
    jp nz, Port_Tell
    offer .marque, MARQUE_PRICE
    ld a, MARQUE_PIRATES
    ld [wMarque], a
    ld hl, .sealed
    jp Offices_Settle
.pardon
    offer .forgiveness, PARDON_PRICE
    ld a, [wReputation]
    negate
    call Reputation_Change
    ld hl, .pardoned
    jp Offices_Settle
.stranger
    lines 1, MENU_ROW, "He does not know", "you. Trade, or", "bring in a bounty,", "and he may."
    end_text
.marque
    ASSERT MARQUE_PIRATES == 8
    lines 1, MENU_ROW, "A letter of marque", "for ¤<#>: the next", "8 pirates you beat", "pay double."
    end_text
.forgiveness
    lines 1, MENU_ROW, "For ¤<#> he will", "find that it was", "some other ship."
    end_text
.sealed
    remark "Signed and sealed."
.pardoned
    remark "You never did it."

; in: hl = a remark
Offices_Settle:
    call Port_SetRemark
    jp Port_Settle

; A haven's fence buys an outlaw's whole hold, once, for half as much again as it is worth. He also hinders Crake.
Offices_Fence:
    call Reputation_Standing
    cp STANDING_OUTLAW
    ld de, .stranger
    jp nz, Port_Tell
    call Places_ShipCell
    call Journal_HasVisited
    ld de, .glutted
    jp z, Port_Tell
    ld bc, 0
    FOR GOOD, GOOD_COUNT
        ld a, [Market_Prices.worths + GOOD]
        ld e, a
        ld a, [wCargo + GOOD]
        call Math_Multiply
        add hl, bc
        ld b, h
        ld c, l
    ENDR
    ld a, b
    or c
    ld de, .empty
    jp z, Port_Tell
    srl b
    rr c
    add hl, bc
    store_hl wOffer + 2
    ld de, .bid
    call Offices_AskToSell
    ret c
    ld hl, wCargo
    ld bc, GOOD_COUNT
    xor a
    call Memory_Fill
    call Offices_PayOnce
    ld e, FENCE_DELAY
    farcall Crake_Delay
    ld hl, .sold
    jp Offices_Settle
.stranger
    lines 1, MENU_ROW, "Who are you, then?", "Take a merchant or", "two, and we'll", "talk."
    end_text
.glutted
    lines 1, MENU_ROW, "My cellar's full", "of your last lot.", "Try another haven."
    end_text
.empty
    lines 1, MENU_ROW, "Bring me a hold of", "other men's goods."
    end_text
.bid
    lines 1, MENU_ROW, "¤<###> for your", "cargo, and I'll", "sell Crake some", "bad biscuit."
    end_text
.sold
    remark "Crake is delayed."

; A village's pilot knows the waters.
Offices_Pilot:
    ld a, [wPilotLeagues]
    cp PILOT_LEAGUES
    ld hl, .aboard
    jp z, Port_Refuse
    offer .terms, PILOT_PRICE
    ld a, PILOT_LEAGUES
    ld [wPilotLeagues], a
    call Frame_BeginBusy
    call Places_ShipCell
    ld e, PILOT_CHARTS
    call Quest_ChartAround
    call Frame_EndBusy
    ld hl, .hired
    jp Offices_Settle
.terms
    ASSERT PILOT_LEAGUES == 120
    lines 1, MENU_ROW, "For ¤<#> I'll ink", "these waters, and", "keep you off ice,", "weed and worse for", "120 leagues."
    end_text
.hired
    remark "She comes aboard."
.aboard
    remark "She is aboard."

; A mission's library has the distances that old pilots logged.
Offices_Library:
    offer .terms, LIBRARY_PRICE
    ld e, CLUE_RING | SOURCE_PORT
    ld bc, LIBRARY_PRICE
    jp Tavern_SellClue
.terms
    lines 1, MENU_ROW, "Old logs give the", "leagues to each of", "the Nine. ¤<#> for", "the roof, and you", "may read one."
    end_text
