; The tavern: clues, rumours, rum, recruits, and scraps of treasure maps.

DEF RUMOUR_PRICE EQU 5
DEF RUM_PRICE EQU 15
DEF RUM_CELLS EQU 60
DEF RECRUIT_PRICE EQU 6
DEF RECRUITS_PER_LOT EQU 5
EXPORT DEF SCRAP_PRICE EQU 50
EXPORT DEF SCRAPS_PER_MAP EQU 3
DEF CLUE_PRICE EQU 30
DEF CLUE_PRICE_PER_RING EQU 20
EXPORT DEF RUMOUR_SUBJECTS EQU 5
EXPORT DEF TEMPLATES_PER_SUBJECT EQU 8

Tavern:
    call Video_Leave
    ld hl, TavernPicture
    ld a, BANK(TavernPicture)
    call Page_LoadPictured
    call Page_LightLamps
    allow 2
    ld de, .text
    call Port_Draw
    ld b, MODE_PORT
    call Page_Enter
    ld hl, .shop
    jp Shop

.shop
    dw .text
    db 6
    dw .cluePrice, .clue
    dw .rumourPrice, Tavern_Guardian
    dw .rumourPrice, Tavern_Rumour
    dw .rumPrice, .rum
    dw .recruitPrice, .recruit
    dw .scrapPrice, Tavern_Scrap
.text
    lines 2, MENU_ROW, "Ask of an isle", "Its guardian", "Hear a rumour", "Rum for all", "Recruit hands", "Treasure scrap"
    end_text

.cluePrice
    ld de, 0
    call Quest_FirstUnseen
    ld e, a
    ret z
    call Places_ShipCell
    call Places_Ring
    ld e, CLUE_PRICE_PER_RING
    call Math_Multiply
    ld de, CLUE_PRICE
    add hl, de
    ld d, h
    ld e, l
    ret
.clue
    call .cluePrice
    ld b, d
    ld c, e
    ld e, CLUE_WEDGE | SOURCE_PORT
    jp Tavern_SellClue

.rumourPrice
    ld de, RUMOUR_PRICE
    ret

.rumPrice
    ld de, 0
    ld a, [wMorale]
    cp RUM_CELLS
    ret z
    ld e, RUM_PRICE
    ret
.rum
    ld a, RUM_CELLS
    ld [wMorale], a
    ld hl, .cheers
    jp Port_SetRemark
.cheers
    remark "They reload fast!"

.recruitPrice
    call Stores_FullCrew
    ld hl, wShipCrew
    sub [hl]
    ld b, RECRUITS_PER_LOT
    ld e, RECRUIT_PRICE
    jp Shop_Lot
.recruit
    ld a, [wLotSize]
    ld hl, wShipCrew
    add [hl]
    ld [hl], a
    ld e, a
    ld d, 0
    call Text_SetNumber
    ld hl, .muster
    jp Port_SetRemark
.muster
    remark "Your crew is <#>."

.scrapPrice ; One map at a time.
    ld de, 0
    ld a, [wTreasureCell]
    and a
    ret nz
    ld e, SCRAP_PRICE
    ret

; Looks for a cell of the kind d near this port, in a busy spell.
; out: b, c = the cell, z if there is none
Tavern_Scout:
    roll wTavernStream, SALT_TAVERN
    ld e, a
    call Places_ShipCell
    farcall World_Scout
    inc b
    dec b
    ret

; in: e = a shape and source
Tavern_TellClue:
    ld bc, 0
    ; fallthrough

; The same for a price, which is given back if there is nothing new to tell.
; in: bc = the price
Tavern_SellClue:
    call Frame_BeginBusy
    allow 2
    push bc
    call Places_ShipCell
    farcall Clues_Give
    pop bc
    ld a, [wClueIsle]
    and a
    jr z, .known
    ld a, e
    load_entry .texts - 2
    ld d, h
    ld e, l
    allow 1
    call Port_Draw
    ld a, [wClueIsle]
    ld hl, wPage + MENU_ROW * SCREEN_COLUMNS + 1
    call Quest_PrintName
    ld de, .lies
    call Text_String
    print_text .charted
    call Mailbox_Checkpoint
    jp Port_Tell.drawn
.known
    ld d, b
    ld e, c
    call Purse_Gain
    ld de, .nothing
    jp Port_Tell
.texts
    dw .wedge, .ring, .sea
.lies
    db " lies", 0
.wedge
    lines 1, MENU_ROW + 1, "<COMPASS POINT.>", "of here."
    end_text
.ring
    lines 1, MENU_ROW + 1, "<#> leagues from", "here."
    end_text
.sea
    lines 1, MENU_ROW + 1, "in the", "<FULL NAME.>."
    end_text
.charted
    at 1, MENU_ROW + 4, "It's on the chart."
    end_text
.nothing
    lines 1, MENU_ROW, "You have heard all", "that this port", "knows of the Nine.", "Keep your gold."
    end_text

; Tells of the guardian that the marker points to, unless it is beaten, or else of the sought isle's.
Tavern_Guardian:
    call Frame_BeginBusy
    call Quest_MarkedLanding
    jr z, .sought
    ld e, a
    add FLAG_DUELS_WON
    ld l, a
    ld h, 0
    call Flags_Test
    ld a, e
    jr z, .tell
.sought
    ld a, [wSoughtIsle]
    and a
    jr nz, .tell
    call Quest_MarkedLanding
.tell
    ASSERT GUARDIAN_CRAKE == LANDING_HOME
    count_down
    ld hl, Rumours_Guardians
    call Rumours_Find
    allow 1
    jp Flow_Tell

Tavern_Scrap:
    ld hl, wMapScraps
    ld a, [hl]
    cp SCRAPS_PER_MAP - 1
    jr z, .whole
    inc [hl]
    ld e, [hl]
    ld d, 0
    call Text_SetNumber
    ld hl, .partial
    jp Port_SetRemark

.whole
    call Frame_BeginBusy
    ld d, CELL_ISLET
    call Tavern_Scout
    jr z, .soldOut
    ld hl, wMapScraps
    xor a
    ld [hli], a
    ASSERT wTreasureCell == wMapScraps + 1
    ld [hl], b
    inc hl
    ld [hl], c
    call Quest_BeginHunt
    call Places_Aim
    ld de, .map
    jp Port_Tell
.soldOut
    ld de, SCRAP_PRICE
    call Purse_Gain
    ld de, .noFit
    jp Port_Tell

.partial
    remark "You have <#> of 3."
.map
    lines 1, MENU_ROW, "The three fit! An", "X marks an islet", "<#> leagues to the", "<BEARING.>. Dig by", "the <FULL NAME.>."
    end_text
.noFit
    lines 1, MENU_ROW, "This one does not", "fit yours. Keep", "your gold."
    end_text

Tavern_Rumour:
    call Frame_BeginBusy
    roll wTavernStream, SALT_TAVERN
    ld e, RUMOUR_SUBJECTS
    call Math_Multiply
    ld a, h
    ld e, RUMOUR_SUBJECTS
.subject ; Where there is none of one, the next is tried.
    ld d, a
    push de
    ld hl, .kinds
    rst Lookup
    ld d, a
    call Tavern_Scout
    pop de
    jr nz, .tell
    ld a, d
    inc a
    cp RUMOUR_SUBJECTS
    jr c, .another
    xor a
.another
    dec e
    jr nz, .subject
    ld de, RUMOUR_PRICE
    call Purse_Gain
    ld de, .quiet
    jp Port_Tell
.quiet
    lines 1, MENU_ROW, "You know these", "waters better than", "we do. Keep your", "gold."
    end_text

.tell
    push de
    ld a, d
    ld hl, .subjects
    rst Lookup
    push af
    ld hl, wDoodles
    ld a, (DOODLE_COUNT - 1) * DOODLE_SIZE
    ld e, DOODLE_SIZE
    call Places_Remember
    pop af
    ld [hl], a
    push af
    call Names_Port
    call Places_Aim
    pop af
    announce EVENT_RUMOUR

    roll wTavernStream, SALT_TAVERN
    ld c, a
    and TEMPLATES_PER_SUBJECT - 1
    ld b, a
    pop af
    ASSERT TEMPLATES_PER_SUBJECT == 8
    add a
    add a
    add a
    add b
    call Rumours_Choose
    allow 2
    jp Flow_Tell
.kinds
    db CELL_LAIR, CELL_MAELSTROM, CELL_PORT, CELL_REEF, SCOUT_LANDMARK
.subjects
    db RUMOUR_LAIR, RUMOUR_MAELSTROM, RUMOUR_PORT, RUMOUR_REEF, RUMOUR_LANDMARK
