; The ship's log: the state of the voyage, and the way to suspend it.

DEF LOG_MENU_ROW EQU 13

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
    ld de, wSeed
    ld hl, wPage + 1 * SCREEN_COLUMNS + 1
    ld b, 1
    call Seed_PrintDigits
    ld de, wClockHours
    ld hl, wPage + 1 * SCREEN_COLUMNS + 18
    call Clock_Print
    load_hl wGold
    ld d, h
    ld e, l
    ld hl, wPage + 3 * SCREEN_COLUMNS + 10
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
    log_byte wSinkings, 16, 3
    FOR GOOD, GOOD_COUNT
        log_byte wCargo + GOOD, 8 + GOOD % 2 * 10, 7 + GOOD / 2
    ENDR
    ld hl, wPage + 9 * SCREEN_COLUMNS + 19 - STANDING_LENGTH
    call Reputation_Print
    ld hl, wTreasureCell
    ld de, wPage + 10 * SCREEN_COLUMNS + 18
    call .place
    ld hl, wTreasureCell
    ld a, [hli]
    and a
    call nz, .landmark
    ld hl, wBountyCell
    ld de, wPage + 12 * SCREEN_COLUMNS + 18
    call .place
    call .earned

    ld a, [wLanding]
    and a
    ld de, .atSea
    jr z, .menu
    ld de, .ashore
.menu
    ldpair bc, LOG_MENU_ROW, 4
    push bc
    call Text_Print
    call .music
    xor a
    ld [wMenuCursor], a
    ld b, MODE_LOG
    call Page_Enter
.choose
    pop bc
    push bc
    ld d, 1
    call Menu_Choose
    pop bc
    jr c, .leave
    inc a
    cp c
    dec a
    jr c, .chosen
    push bc
    call Music_Toggle
    ldh a, [hIsMusicOff]
    ld [wIsMusicOff], a
    call .music
    jr .choose
.chosen
    and a
.leave
    push af
    call Video_Leave
    pop af
    jr c, .resume
    and a
    jr z, .resume
    dec a
    jr nz, .embark
    farcall Saves_Suspend
    farjump Title
.embark
    ld a, [wLanding]
    and a
    jr z, .relics
    farjump Ashore_Embark
.relics
    farjump Relics_Show
.resume
    ld a, [wLanding]
    and a
    jr z, .sail
    farjump Ashore_Resume
.sail
    farjump Sea_Resume

.music
    ldh a, [hIsMusicOff]
    and a
    ld de, .musicOn
    jp z, Text_Print
    ld de, .musicOff
    jp Text_Print

.earned
    ld a, [wBountyCell]
    and a
    ret nz
    load_hl wBountyReward
    or h
    ret z
    store_hl wTextNumber
    ld de, .claim
    jp Text_Print
.claim
    at 9, 12, "claim ¤<#>"
    end_text
.landmark
    ld b, a
    ld c, [hl]
    call Quest_NameLandmark
    ld de, .dig
    jp Text_Print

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
    at 1, 2, "≈≈≈≈≈≈≈≈≈≈≈≈≈≈≈≈≈≈"
    lines 1, 3, "Gold         ☠  /3", "Hull          /", "Sails         /", "Crew          /"
    lines 1, 7, "Rum      Silk", "Spice    Cannon"
    at 1, 9, "Name"
    at 1, 10, "Treasure         -"
    at 1, 12, "Bounty           -"
    end_text
.dig
    at 2, 11, "at a <FULL NAME.>"
    end_text
.musicOn
    at 2, LOG_MENU_ROW + 3, "Music is on "
    end_text
.musicOff
    at 2, LOG_MENU_ROW + 3, "Music is off"
    end_text
.atSea
    lines 2, LOG_MENU_ROW, "Sail on", "Save and quit", "Relics"
    end_text
.ashore
    lines 2, LOG_MENU_ROW, "Go on", "Save and quit", "Back to the ship"
    end_text
