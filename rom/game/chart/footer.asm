; The four rows under the chart, one of which is written in each frame: the isle that is sought, its clues in turn, what
; is under the cursor, and that port's prices or the buttons.

DEF FOOTER_CLUE_TURNS EQU 30
DEF POINT_LETTERS EQU 3

Footer_Draw:
    ld hl, wFooterTicks
    inc [hl]
    ld a, [hl]
    and CHART_FOOTER_ROWS - 1
    ; Each has a row of the page, so that it lasts until it has been sent.
    push af
    ld e, 2 * SCREEN_COLUMNS
    call Math_Multiply
    ld de, wPage
    add hl, de
    push hl
    ld a, TEXT | ' '
    REPT SCREEN_COLUMNS
        ld [hli], a
    ENDR
    ld a, [wFooterTicks]
    and CHART_FOOTER_ROWS - 1
    load_entry .rows
    pop de
    push de
    call .write
    pop bc
    pop af
    ld e, MAP_WIDTH
    call Math_Multiply
    ld de, vWindowMap
    add hl, de
    ld d, h
    ld e, l
    ld h, b
    ld l, c
    jp Uploads_AddRow
.write
    push hl
    ld h, d
    ld l, e
    ret
; Each gets hl = its row.
.rows
    dw Footer_Isle, Footer_Clue, Footer_Place, Footer_Prices

Footer_Isle:
    ld a, '☠'
    ld [hli], a
    ld a, [wSoughtIsle]
    and a
    jr z, .allSeen
    push hl
    call Quest_PrintName
    pop hl
    ld a, SCREEN_COLUMNS - 1 - STRLEN("SEL:next")
    rst Lookup
    ld de, .next
    jp Text_String
.allSeen
    push hl
    call Quest_NextLanding
    pop hl
    jp Quest_PrintName
.next
    db "SEL:next", 0

; After the last clue comes the news of Crake.
Footer_Clue:
    ld a, [wSoughtIsle]
    and a
    jp z, Footer_Crake
    push hl
    call Clues_Count
    ld b, a
    ld a, [wReportedGoal]
    and a
    jr z, .turn
    inc b
.turn
    ld hl, wFooterWait
    inc [hl]
    ld a, [hld]
    sub FOOTER_CLUE_TURNS
    jr c, .choose
    ld [wFooterWait], a
    inc [hl]
.choose
    ld a, [hl]
    cp b
    jr c, .chosen
    xor a
    ld [hl], a
.chosen
    ld c, a
    cp e
    pop hl
    jr c, .clue
    ld a, b
    cp e
    jp nz, Footer_Crake
    ld de, .none
    jp Text_String
.clue
    push hl
    ld a, [wSoughtIsle]
    call Clues_Of
    ld a, c
    ASSERT CLUE_SIZE == 4
    add a
    add a
    rst Lookup
    ld d, h
    ld e, l
    farcall Clues_SetText
    ld a, e
    push af
    ld a, [wTextNumber]
    and COMPASS_POINTS - 1
    ASSERT POINT_LETTERS + 1 == 4
    add a
    add a
    ld hl, .points
    rst Lookup
    store_hl wTextWord
    pop af
    load_entry .texts - 2
    ld d, h
    ld e, l
    pop hl
    jp Text_String
.texts
    dw .wedge, .ring, .sea
.wedge
    db "<BEARING.> of <FULL NAME.>", 0
.ring
    db "<#> off <FULL NAME.>", 0
.sea
    db "In the <FULL NAME.>", 0
.none
    db "No clue yet", 0
.points
    strings POINT_LETTERS, "N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"

Footer_Crake:
    ld a, [wReportedGoal]
    and a
    ret z
    push hl
    call Quest_Name
    ld a, [wReportedLeagues]
    ld e, a
    ld d, 0
    call Text_SetNumber
    pop hl
    ld de, .text
    jp Text_String
.text
    db "Crake▶<FULL NAME.> <#>", 0
    ASSERT STRLEN("Crake▶ <#>") + LANDING_NAME_LENGTH <= SCREEN_COLUMNS

; The name comes last, since the longest leave no room for the farthest positions.
Footer_Place:
    push hl
    ld a, SCREEN_COLUMNS - 1
    rst Lookup
    call Chart_Cursor
    call Text_Position
    call Chart_Cursor
    call .name
    ld de, wTextName
    pop hl
    call Text_String
    ld [hl], TEXT | ' '
    ret

; out: wTextName
.name
    call Quest_LandingAt
    dec a
    cp ISLE_COUNT
    jr nc, .lead
    inc a
    ld d, a
    call Quest_IsSeen
    ld a, d
    jp nz, Quest_Name
.lead
    call Landmarks_FindLead
    jr nz, .pointed
    call Landmarks_KindAt
    jr .landmark
.pointed
    ld hl, wPointedCell
    call Places_Matches
    ld hl, .blank
    jr nz, .copy
    ld a, [wPointedKind]
    ld hl, .uncharted
    cp NOT_CHARTED
    jr z, .copy
    cp CELL_PORT
    jr z, .port
    ld a, [wPointedLandmark]
    and a
    jr nz, .landmark
    call Seas_At
    jp Seas_Name
.landmark
    call Landmarks_Entry
.copy
    ld de, wTextName
    jp Text_Append
.port
    farcall Names_Harbour
    ret
.uncharted
    db "Uncharted"
.blank
    db 0

Footer_Prices:
    ; Until a waypoint has been set, this row takes turns with what to do.
    ld a, [wWaypoint]
    ld b, a
    ld a, [wHints]
    and 1 << MARKER_HINT
    or b
    jr nz, .prices
    ld a, [wFooterTicks]
    add a
    ld de, .lesson
    jp nc, Text_String
.prices
    push hl
    call Chart_Cursor
    ld hl, wPointedCell
    call Places_Matches
    jr nz, .buttons
    ld a, [wPointedKind]
    cp CELL_PORT
    jr nz, .buttons
    farcall Market_Recall
    ld a, e
    and a
    jr z, .buttons
    pop hl
    ld de, .goods
    FOR GOOD, GOOD_COUNT
        ld a, [wRecalledPrices + GOOD]
        ld [wTextNumber], a
        xor a
        ld [wTextNumber + 1], a
        call Text_String
    ENDR
    ret
.buttons
    pop hl
    ld a, [wIsChartWide]
    and a
    ld de, .wide
    jp nz, Text_String
    ld de, .close
    jp Text_String
.goods
    db "Ru<#> ", 0, "Si<#> ", 0, "Sp<#> ", 0, "Ca<#>", 0
.lesson
    db "Ⓐ on the dark shade", 0
.wide
    db "ⒶMark ⒷBack ST:zoom", 0
.close
    db "ⒶMark ⒷBack ST:log", 0
