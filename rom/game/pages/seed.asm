; The page on which a seed is typed or rolled.

DEF ENTRY_ROW EQU 3 ; of the upper arrow. The digits, the lower arrow and the icons follow.
DEF ENTRY_COLUMN EQU 2
DEF ENTRY_SPACING EQU 2
DEF ENTRY_ICON_COLUMN EQU 6
DEF ENTRY_DIGITS EQU 2 * SEED_SIZE
; The cursor comes to these after the last digit. Each has a row under it that explains it.
DEF CLASS_ROW EQU 8
DEF NAVIGATOR_ROW EQU 11
DEF ENTRY_STOPS EQU ENTRY_DIGITS + 2

SECTION "Seed entry state", WRAM0
wEntryCursor: db

SECTION "Seed entry", ROMX

; Starts a voyage in wSlot, or goes back to the list of voyages.
SeedEntry::
    call Page_LoadFramed
    print_text .text
    xor a
    ld [wEntryCursor], a
    ld [wSeedOrigin], a
    call Seed_Roll
    call Entry_Draw
    ld b, MODE_SEED
    call Page_Enter

.frame
    call Entry_Draw
    call Page_Wait
    call Entropy_Stir
    call Entry_Edit
    ldh a, [hPressed]
    and PAD_A | PAD_START | PAD_B
    jr z, .frame

    and PAD_B
    jr nz, .back
    play Sound_Bell
    call Video_Leave
    farjump Prologue
.back
    call Video_Leave
    farjump Voyages

.text
    centred 1, "Name your ocean"
    centred 2, "≈≈≈≈≈≈≈≈≈≈≈≈≈≈≈"
    at 1, 14, "◀▶ Move  ▲▼ Change"
    centred 15, "SELECT New seed"
    centred 16, "Ⓐ Sail   Ⓑ Back"
    end_text

Entry_Draw:
    print_text .noArrows
    ld a, [wSeedOrigin]
    and WITH_NAVIGATOR
    ld de, .navigator
    call nz, Text_Print
    ld a, [wSeedOrigin]
    ASSERT CLASS_SHIFT == 4
    swap a
    and 3
    load_entry .classes
    ld d, h
    ld e, l
    call Text_Print
    ld a, [wEntryCursor]
    cp ENTRY_DIGITS
    jr c, .digit
    ld de, .onClass
    jr z, .point
    ld de, .onNavigator
.point
    call Text_Print
    jr .seed
.digit
    ASSERT ENTRY_SPACING == 2
    add a
    ld hl, wPage + ENTRY_ROW * SCREEN_COLUMNS + ENTRY_COLUMN
    rst Lookup
    ld [hl], TILE_PAGE_UP
    ld bc, 2 * SCREEN_COLUMNS
    add hl, bc
    ld [hl], TILE_PAGE_DOWN
.seed
    ld de, wSeed
    ld hl, wPage + (ENTRY_ROW + 1) * SCREEN_COLUMNS + ENTRY_COLUMN
    ld b, ENTRY_SPACING
    call Seed_PrintDigits
    ld hl, wPage + (ENTRY_ROW + 3) * SCREEN_COLUMNS + ENTRY_ICON_COLUMN
    ld c, ENTRY_SPACING
    call Seed_PrintIcons
    ; Only the rows that change go to the screen.
    ld hl, wPageNextRow
    ld a, [hl]
    sub ENTRY_ROW
    cp NAVIGATOR_ROW + 2 - ENTRY_ROW
    ret c
    ld [hl], ENTRY_ROW
    ret
.navigator
    at 14, NAVIGATOR_ROW, "yes"
    at 2, NAVIGATOR_ROW + 1, " marks each isle"
    end_text
.classes
    dw .brig, .sloop, .indiaman
.brig
    lines 2, CLASS_ROW, " Ship: Brig     ", " good all round "
    end_text
.sloop
    lines 2, CLASS_ROW, " Ship: Sloop    ", " quick but frail"
    end_text
.indiaman
    lines 2, CLASS_ROW, " Ship: Indiaman ", " stout but slow "
    end_text
.onClass
    at 2, CLASS_ROW, "▶"
    at 17, CLASS_ROW, "▲"
    end_text
.onNavigator
    at 2, NAVIGATOR_ROW, "▶"
    at 17, NAVIGATOR_ROW, "▲"
    end_text

.noArrows
    at 2, NAVIGATOR_ROW, " Navigator: no  "
    at 2, NAVIGATOR_ROW + 1, " find the isles "
    at ENTRY_COLUMN, ENTRY_ROW, "               "
    at ENTRY_COLUMN, ENTRY_ROW + 2, "               "
    end_text

Entry_Edit:
    ldh a, [hPressed]
    and PAD_SELECT
    jr z, .pad
    call Seed_Roll
    ld hl, Sound_Dice
    jp Sound_Play

.pad
    ldh a, [hRepeated]
    and PAD_LEFT | PAD_RIGHT | PAD_UP | PAD_DOWN
    ret z
    call Joypad_Direction
    ld a, [wEntryCursor]
    add b
    cp ENTRY_STOPS
    jr c, .move
    add a
    sbc a
    and ENTRY_STOPS - 1
.move
    ld [wEntryCursor], a
    ld d, a
    inc b
    dec b
    jr nz, .tick ; A thumb that rolls onto a diagonal must not change a digit.

    ld hl, wSeedOrigin
    cp ENTRY_DIGITS
    jr z, .class
    jr nc, .navigator
    ASSERT SEED_ROLLED == 1 << 7
    res 7, [hl]
    srl a
    ld hl, wSeed
    rst Lookup
    bit 0, d
    call z, .swap
    ld a, [hl]
    sub c
    xor [hl]
    and $0F
    xor [hl]
    ld [hl], a
    bit 0, d
    call z, .swap
    jr .tick
.class
    ld a, [hl]
    swap a
    and 3
    ld b, a
    sub c
    cp CLASS_COUNT
    jr c, .chosen
    add a
    sbc a
    and CLASS_COUNT - 1
.chosen
    xor b
    swap a
    xor [hl]
    ld [hl], a
    jr .tick
.navigator
    ld a, [hl]
    xor WITH_NAVIGATOR
    ld [hl], a
.tick
    ld hl, Sound_Tick
    jp Sound_Play

.swap
    swap [hl]
    ret
