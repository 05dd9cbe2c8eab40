; The tavern: rumours, rum, recruits, and fragments of treasure maps.

DEF RUMOUR_PRICE EQU 5
DEF RUM_PRICE EQU 15
DEF RUM_CELLS EQU 60
DEF RECRUIT_PRICE EQU 6
DEF RECRUITS_PER_LOT EQU 5
EXPORT DEF SCRAP_PRICE EQU 50
EXPORT DEF SCRAPS_PER_MAP EQU 3
DEF BEARING_LENGTH EQU STRLEN("<BEARING.>")
DEF TEMPLATES_PER_SUBJECT EQU 8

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
    db 4
    dw .rumourPrice, Tavern_Rumour
    dw .rumPrice, .rum
    dw .recruitPrice, .recruit
    dw .scrapPrice, Tavern_Scrap
.text
    lines 2, MENU_ROW, "Hear a rumour", "Rum for all", "Recruit hands", "Map fragment"
    end_text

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

; Sets the text's bearing and number to those of the cell b, c from here.
; clobbers: a, de, hl
Tavern_Aim:
    push bc
    ld d, b
    ld e, c
    call Places_ShipCell
    call Math_Bearing
    ld e, BEARING_LENGTH + 1
    call Math_Multiply
    ld de, .bearings
    add hl, de
    store_hl wTextWord
    call Math_Distance
    ld e, a
    ld d, 0
    pop bc
    jp Text_SetNumber

.bearings
    strings BEARING_LENGTH, "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"

; Shows the text at de, at the end of a busy spell, until a button is pressed.
Tavern_Tell:
    allow 2
    call Port_Draw
    print_text .more
    call Frame_EndBusy
    jp Page_AwaitButton

.more
    at 18, REMARK_ROW, "Ⓐ"
    end_text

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
    call Tavern_Aim
    ld de, .map
    jr Tavern_Tell
.soldOut
    ld de, SCRAP_PRICE
    call Purse_Gain
    ld de, .noFit
    jr Tavern_Tell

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
    cp RUMOUR_ISLE
    jr nz, .subject
    call Tavern_ChooseIsle
    ld a, RUMOUR_ISLE
    jr c, .tell
    xor a

.subject ; Where there is none of one, the next is tried.
    push af
    ld hl, .kinds
    rst Lookup
    ld d, a
    call Tavern_Scout
    pop de
    ld a, d
    jr nz, .tell
    inc a
    cp RUMOUR_ISLE
    jr nz, .subject
    call Tavern_ChooseIsle ; There is always an isle to tell of, if only again.
    ld a, RUMOUR_ISLE

.tell
    push af
    ld hl, wDoodles
    ld a, (DOODLE_COUNT - 1) * DOODLE_SIZE
    ld e, DOODLE_SIZE
    call Places_Remember
    pop af
    ld [hl], a
    push af
    call Names_Port
    call Tavern_Aim
    pop af
    push af
    announce EVENT_RUMOUR

    roll wTavernStream, SALT_TAVERN
    and TEMPLATES_PER_SUBJECT - 1
    ld b, a
    pop af
    ASSERT TEMPLATES_PER_SUBJECT == 8
    add a
    add a
    add a
    add b
    ld b, a
    inc b
    ld hl, Rumours
.template
    ld a, [hli]
    ld e, a
    ld a, [hli]
    ld d, a
    dec b
    jr z, .found
    ld h, d
    ld l, e
    jr .template
.found
    ld d, h
    ld e, l
    jp Tavern_Tell

.kinds
    db CELL_LAIR, CELL_MAELSTROM, CELL_PORT, CELL_REEF

; A port knows of the isles of its own ring and those within.
; out: b, c = the innermost that is neither charted nor doodled, with carry; or else the last
Tavern_ChooseIsle:
    call Places_ShipCell
    call Places_Ring
    cp ISLE_COUNT / ISLES_PER_RING - 1
    jr c, .count
    ld a, ISLE_COUNT / ISLES_PER_RING - 1
.count
    inc a
    ld e, ISLES_PER_RING
    call Math_Multiply
    ld a, l
    ld hl, wPlots + PLOT_SIZE
.isle
    push af
    ld b, [hl]
    inc hl
    ld c, [hl]
    inc hl
    inc hl
    push hl
    call Fog_Test
    jr nz, .known
    call Places_FindDoodle
    jr z, .known
    pop hl
    pop af
    scf
    ret
.known
    pop hl
    pop af
    dec a
    jr nz, .isle
    and a
    ret
