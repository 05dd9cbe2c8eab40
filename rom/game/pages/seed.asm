; The page on which a seed is typed or rolled.

DEF ENTRY_ROW EQU 6 ; of the upper arrow. The digits, the lower arrow and the icons follow.
DEF ENTRY_COLUMN EQU 2
DEF ENTRY_SPACING EQU 2
DEF ENTRY_ICON_COLUMN EQU 6
DEF ENTRY_DIGITS EQU 2 * SEED_SIZE

SECTION "Seed entry state", WRAM0
wEntryCursor: db

SECTION "Seed entry", ROMX

; Starts a voyage in wSlot, or goes back to the list of voyages.
SeedEntry::
    call Page_LoadFramed
    print_text .text
    call Seed_Roll
    xor a
    ld [wEntryCursor], a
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
    centred 2, "Name your ocean"
    centred 3, "≈≈≈≈≈≈≈≈≈≈≈≈≈≈≈"
    centred 13, "SELECT New seed"
    centred 15, "Ⓐ Sail   Ⓑ Back"
    end_text

Entry_Draw:
    print_text .noArrows
    ld a, [wEntryCursor]
    ASSERT ENTRY_SPACING == 2
    add a
    ld hl, wPage + ENTRY_ROW * SCREEN_COLUMNS + ENTRY_COLUMN
    rst Lookup
    ld [hl], TILE_PAGE_UP
    ld bc, 2 * SCREEN_COLUMNS
    add hl, bc
    ld [hl], TILE_PAGE_DOWN
    ld de, wSeed
    ld hl, wPage + (ENTRY_ROW + 1) * SCREEN_COLUMNS + ENTRY_COLUMN
    ld b, ENTRY_SPACING
    call Seed_PrintDigits
    ld hl, wPage + (ENTRY_ROW + 3) * SCREEN_COLUMNS + ENTRY_ICON_COLUMN
    ld c, ENTRY_SPACING
    call Seed_PrintIcons
    ld a, ENTRY_ROW
    ld [wPageNextRow], a
    ret

.noArrows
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
    and ENTRY_DIGITS - 1
    ld [wEntryCursor], a
    ld d, a
    inc b
    dec b
    jr nz, .tick ; A thumb that rolls onto a diagonal must not change a digit.

    ld hl, wSeedOrigin
    ld [hl], b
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
.tick
    ld hl, Sound_Tick
    jp Sound_Play

.swap
    swap [hl]
    ret
