; The three saved voyages, and the logbook of those that have ended.

DEF SLOT_ROW EQU 4
DEF SLOT_ROWS EQU 3
DEF SUMMARY_COLUMN EQU 2
DEF QUESTION_ROW EQU 11
DEF ENTRIES_PER_PAGE EQU 6
DEF LOGBOOK_ROW EQU 3

SECTION "Voyages state", WRAM0
wSlotStatuses: ds VOYAGE_SLOTS
wLogbookPage: db

SECTION "Voyages", ROMX

Voyages::
    call Page_LoadFramed
    print_text .text
    FOR SLOT, VOYAGE_SLOTS
        ld a, SLOT
        ld [wSlot], a
        ld hl, wPage + (SLOT_ROW + SLOT * SLOT_ROWS) * SCREEN_COLUMNS + SUMMARY_COLUMN
        call .describe
        ld [wSlotStatuses + SLOT], a
    ENDR
    ld b, MODE_VOYAGES
    call Page_Enter
    ldpair bc, SLOT_ROW, VOYAGE_SLOTS + 1
    ld d, SLOT_ROWS
    call Menu_ChooseAfresh

    push af
    call Video_Leave
    pop af
    jr c, .back
    cp VOYAGE_SLOTS
    jp z, Logbook
    ld [wSlot], a
    ld hl, wSlotStatuses
    rst Lookup
    cp STATUS_UNDER_WAY
    jp z, Voyages_Offer
    farjump SeedEntry
.back
    farjump Title

; in: hl = the slot's place on the page
; out: a = its status
.describe
    push hl
    farcall Saves_Load
    pop hl
    ld a, [wStatus]
    push af
    cp STATUS_UNDER_WAY
    jr nz, .empty
    ld de, wSummary
    call Voyages_PrintSummary
    pop af
    ret
.empty
    ld de, .new
    ld a, [wPairState]
    cp PAIR_LOST
    jr nz, .print
    ld de, .lost
.print
    call Text_String
    pop af
    ret

.new
    db "New voyage", 0
.lost
    db "Damaged, lost", 0
.text
    centred 1, "Voyages"
    centred 2, "≈≈≈≈≈≈≈≈≈≈≈≈≈≈"
    at SUMMARY_COLUMN, SLOT_ROW + VOYAGE_SLOTS * SLOT_ROWS, "Logbook"
    centred 16, "Ⓐ Choose  Ⓑ Back"
    end_text

; Continues the voyage in wSlot, or replaces it if the player is sure.
Voyages_Offer:
    farcall Saves_Load
    call Page_DrawFrame
    call .summary
    print_text .offer
    ld a, [wPairState]
    cp PAIR_HALF
    ld de, .damage
    call z, Text_Print
    ld b, MODE_VOYAGES
    call Page_Enter
    call .ask
    jr c, .back
    and a
    jr z, .continue

    call Page_DrawFrame
    call .summary
    print_text .warning
    call .ask
    jr c, .back
    and a
    jr z, .back
    call Video_Leave
    farjump SeedEntry

.back
    call Video_Leave
    jp Voyages

.continue
    play Sound_Bell
    call Video_Leave
    ld a, [wPairState]
    cp PAIR_HALF
    jr nz, .sail
    farcall Saves_Save
.sail
    farjump Sea_Continue

.ask
    ldpair bc, QUESTION_ROW + 2, 2
    ld d, 2
    jp Menu_ChooseAfresh

.summary
    ld de, wSummary
    ld hl, wPage + 2 * SCREEN_COLUMNS + SUMMARY_COLUMN
    jp Voyages_PrintSummary

.offer
    at 2, QUESTION_ROW + 2, "Continue"
    at 2, QUESTION_ROW + 4, "Start anew"
    end_text
.damage
    lines 2, 6, "One copy of this", "save is damaged.", "The other will", "serve, but it may", "be a port older."
    end_text
.warning
    lines 2, 7, "This voyage and", "its chart will be", "lost for good."
    at 2, QUESTION_ROW + 2, "Keep it"
    at 2, QUESTION_ROW + 4, "Replace it"
    end_text

DEF SUMMARY_WIDTH EQU 17

; Two rows: the seed and the time, then the gold, the fragments and the sinkings.
; in: de = a summary, hl = its place on the page
Voyages_PrintSummary:
    push hl
    ld b, 1
    call Seed_PrintDigits
    pop hl
    push hl
    push de
    ld a, SUMMARY_WIDTH - 1
    rst Lookup
    call Clock_Print
    pop de
    pop hl
    ld a, SCREEN_COLUMNS
    rst Lookup
    push hl
    ld hl, wGold - wClockHours
    add hl, de
    ld a, [hli]
    ld e, a
    ld a, [hli]
    ld d, a
    inc hl
    ld a, [hli]
    ld b, a
    ld a, [hli]
    ld c, a
    ld a, [hl]
    pop hl

    push af
    push bc
    push hl
    call Text_SetNumber
    ld de, .gold
    call Text_String
    pop hl
    pop bc
    ld a, SUMMARY_WIDTH - 1
    rst Lookup
    inc c
.skull
    dec c
    jr z, .fragments
    ld a, '☠'
    ld [hld], a
    jr .skull
.fragments
    dec hl
    pop af
    and a
    ld de, .won
    jr nz, .outcome
    ld a, b
    ld [wTextNumber], a
    xor a
    ld [wTextNumber + 1], a
    ld de, .pieces
.outcome
    dec hl
    dec hl
    jp Text_String

.won
    db "WON", 0
.pieces
    db "<#>/9", 0
.gold
    db "¤<###>", 0

Logbook::
    call Page_LoadFramed
    farcall Saves_LoadLogbook
    xor a
    ld [wLogbookPage], a
    call Logbook_Draw
    ld b, MODE_LOGBOOK
    call Page_Enter
.frame
    call Page_Wait
    ldh a, [hPressed]
    and PAD_A | PAD_B | PAD_START
    jr nz, .leave
    ldh a, [hPressed]
    and PAD_LEFT | PAD_RIGHT
    jr z, .frame

    call Joypad_Direction
    ld a, b
    ld e, ENTRIES_PER_PAGE
    call Math_Multiply
    ld a, [wLogbookPage]
    add l
    ld hl, wLogbook
    cp [hl]
    jr nc, .frame
    ld [wLogbookPage], a
    play Sound_Paper
    call Frame_BeginBusy
    call Logbook_Draw
    call Frame_EndBusy
    jr .frame
.leave
    call Video_Leave
    jp Voyages

; In a busy spell. wLogbookPage is the page's first entry.
Logbook_Draw:
    allow 2
    call Page_DrawFrame
    print_text .text
    ld a, [wLogbook]
    and a
    ld de, .empty
    jp z, Text_Print
    cp ENTRIES_PER_PAGE + 1
    ld de, .turn
    call nc, Text_Print

    ld hl, wPage + LOGBOOK_ROW * SCREEN_COLUMNS + SUMMARY_COLUMN - 1
    ld a, [wLogbookPage]
    ld c, a
    ld b, ENTRIES_PER_PAGE
.entry
    push bc
    push hl
    push hl
    ld a, c
    ld e, SUMMARY_SIZE
    call Math_Multiply
    ld de, wLogbook + 1
    add hl, de
    ld d, h
    ld e, l
    pop hl
    call Voyages_PrintSummary
    pop hl
    ld a, 2 * SCREEN_COLUMNS
    rst Lookup
    pop bc
    inc c
    ld a, [wLogbook]
    cp c
    ret z
    dec b
    jr nz, .entry
    ret

.text
    centred 1, "≈≈ Logbook ≈≈"
    at 12, 16, "Ⓑ Back"
    end_text
.empty
    centred 7, "No voyage has"
    centred 8, "ended yet."
    end_text
.turn
    at 2, 16, "◀▶ Turn"
    end_text
