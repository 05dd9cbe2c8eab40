; The ship's log: the state of the voyage, and the way to suspend it.

DEF LOG_MENU_ROW EQU 15

SECTION "Log", ROMX

; Prints the byte at \1 to end at column \2 and row \3.
MACRO log_byte
    ld a, [\1]
    print_byte \2, \3
ENDM

ShipsLog::
    call Page_LoadFramed
    allow 2
    print_text .text
    ld de, wClockHours
    ld hl, wPage + 1 * SCREEN_COLUMNS + 18
    call Clock_Print
    load_hl wGold
    ld d, h
    ld e, l
    ld hl, wPage + 3 * SCREEN_COLUMNS + 18
    call Text_Number

    log_byte wShipHull, 14, 4
    call Stores_FullHull
    print_byte 18, 4
    ld a, [wShipTatters]
    negate
    add MOST_TATTERS
    print_byte 14, 5
    ld a, MOST_TATTERS
    print_byte 18, 5
    log_byte wShipCrew, 14, 6
    call Stores_FullCrew
    print_byte 18, 6
    log_byte wSinkings, 14, 7
    FOR GOOD, GOOD_COUNT
        log_byte wCargo + GOOD, 8 + GOOD % 2 * 10, 9 + GOOD / 2
    ENDR
    ld hl, wTreasureCell
    ld de, wPage + 12 * SCREEN_COLUMNS + 18
    call .place
    ld hl, wBountyCell
    ld de, wPage + 13 * SCREEN_COLUMNS + 18
    call .place

    ld b, MODE_LOG
    call Page_Enter
    ldpair bc, LOG_MENU_ROW, 2
    ld d, 1
    call Menu_ChooseAfresh
    push af
    call Video_Leave
    pop af
    jr c, .resume
    and a
    jr z, .resume
    farcall Saves_Suspend
    farjump Title
.resume
    farjump Sea_Resume

.place
    ld a, [hli]
    and a
    ret z
    ld b, a
    ld c, [hl]
    ld h, d
    ld l, e
    jp Text_Position

.text
    at 1, 1, "Log"
    at 1, 2, "≈≈≈≈≈≈≈≈≈≈≈≈≈≈≈≈≈≈"
    lines 1, 3, "Gold", "Hull          /", "Sails         /", "Crew          /", "Sinkings      /  3"
    lines 1, 9, "Rum      Silk", "Spice    Cannon"
    lines 1, 12, "Treasure         -", "Bounty           -"
    lines 2, LOG_MENU_ROW, "Sail on", "Save and quit"
    end_text
