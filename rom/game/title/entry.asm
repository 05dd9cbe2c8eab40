; The page on which a seed is typed or rolled.

DEF ENTRY_ROW EQU 6 ; of the upper arrow. The digits, the lower arrow and the icons follow.
DEF ENTRY_COLUMN EQU 2
DEF ENTRY_SPACING EQU 2
DEF ENTRY_ICON_COLUMN EQU 6
DEF ENTRY_DIGITS EQU 2 * SEED_SIZE

RSRESET
DEF BORDER_TOP RB
DEF BORDER_BOTTOM RB
DEF BORDER_LEFT RB
DEF BORDER_RIGHT RB
DEF BORDER_CORNER RB

SECTION "Seed entry state", WRAM0
wEntryCursor: db

SECTION "Seed entry", ROMX

SeedEntry::
    call Text_LoadPage
    call Entry_DrawPage
    ld de, .text
    call Text_Print
    call Seed_Roll
    xor a
    ld [wEntryCursor], a
    ld hl, Palettes_Parchment
    ldpair bc, MODE_SEED, 0
    call Video_Enter

.frame
    call Entry_Draw
    call Frame_Wait
    call Entropy_Stir
    call Entry_Edit
    ldh a, [hPressed]
    and PAD_A | PAD_START | PAD_B
    jr z, .frame

    and PAD_B
    jr nz, .back
    play Sound_Bell
    call Video_Leave
    farjump Sea_NewVoyage
.back
    call Video_Leave
    farjump Title

.text
    centred 2, "Name your ocean"
    centred 3, "<~><~><~><~><~><~><~><~><~><~><~><~><~><~><~>"
    centred 13, "SELECT New seed"
    centred 15, "<A> Sail    <B> Back"
    dw 0

Entry_DrawPage:
    ld hl, vMap
    ldpair de, TILE_PAGE_BORDER + BORDER_CORNER, TILE_PAGE_BORDER + BORDER_TOP
    call .edge
    REPT SCREEN_ROWS - 2
        call Entry_BlankRow
    ENDR
    ASSERT BORDER_BOTTOM == BORDER_TOP + 1
    inc e
.edge
    ld a, d
    ld [hli], a
    ld a, e
    ld bc, SCREEN_COLUMNS - 2
    call Memory_Fill
    ld a, d
    jr Entry_BlankRow.end

; in: hl = a row
; out: hl = the next
; clobbers: a, bc
Entry_BlankRow:
    ld a, TILE_PAGE_BORDER + BORDER_LEFT
    ld [hli], a
    ld a, TEXT | ' '
    ld bc, SCREEN_COLUMNS - 2
    call Memory_Fill
    ld a, TILE_PAGE_BORDER + BORDER_RIGHT
.end
    ld bc, MAP_WIDTH - SCREEN_COLUMNS + 1
    jp Memory_Fill

Entry_Draw:
    ld hl, wTextRows
    REPT TEXT_ROWS
        call Entry_BlankRow
    ENDR
    ld a, [wEntryCursor]
    ASSERT ENTRY_SPACING == 2
    add a
    ld hl, wTextRows + ENTRY_COLUMN
    rst Lookup
    ld [hl], TILE_PAGE_UP
    ld bc, 2 * MAP_WIDTH
    add hl, bc
    ld [hl], TILE_PAGE_DOWN
    ld hl, wTextRows + MAP_WIDTH + ENTRY_COLUMN
    ld b, ENTRY_SPACING
    call Seed_PrintDigits
    ld hl, wTextRows + 3 * MAP_WIDTH + ENTRY_ICON_COLUMN
    ld c, ENTRY_SPACING
    call Seed_PrintIcons
    ASSERT TEXT_ROWS <= UPLOADS_PER_FRAME
    FOR ROW, TEXT_ROWS
        ld hl, wTextRows + ROW * MAP_WIDTH
        ld de, vMap + (ENTRY_ROW + ROW + ROW / 3) * MAP_WIDTH
        call Uploads_AddRow
    ENDR
    ret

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
