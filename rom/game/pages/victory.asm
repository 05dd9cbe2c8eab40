; The end of a voyage that has found the treasure.

SECTION "Victory", ROMX

Victory::
    ld a, 1
    ld [wIsWon], a
    announce EVENT_VICTORY
    call Frame_Wait ; so that a host hears of it while the voyage is still there to read
    ld a, [wSlot]
    announce EVENT_VOYAGE_END
    farcall Saves_End

    music TITLE
    ld de, .tale
    call .begin
    ld b, MODE_VICTORY
    call Page_Present

    ld de, .reckoning
    call .begin
    ld de, wClockHours
    ld hl, wPage + 10 * SCREEN_COLUMNS + 18
    call Clock_Print
    ld de, wSeed
    ld hl, wPage + 11 * SCREEN_COLUMNS + 11
    ld b, 1
    call Seed_PrintDigits
    ld hl, wPage + 12 * SCREEN_COLUMNS + 12
    ld c, 2
    call Seed_PrintIcons
    ld a, [wShipsBeaten]
    print_byte 18, 14
    ld a, [wSinkings]
    print_byte 18, 15
    ld a, [wIsNavigator]
    and a
    ld de, .navigator
    call nz, Text_Print
    ld b, MODE_VICTORY
    call Page_Present
    farjump Logbook

.begin
    push de
    ld hl, TreasurePicture
    ld a, BANK(TreasurePicture)
    call Page_LoadPictured
    call Page_LightLamps
    allow 1
    pop de
    jp Text_Print

.tale
    lines 1, 8, "Nine kings hid it", "under the quay you", "first sailed from."
    lines 1, 12, "Your crew will", "never row again,", "and the taverns", "have a new song."
    at 18, 17, "Ⓐ"
    end_text
.navigator
    at 1, 16, "With a navigator"
    end_text
.reckoning
    centred 8, "≈≈ The End ≈≈"
    lines 1, 10, "Time", "Ocean"
    lines 1, 14, "Ships beaten", "Sinkings"
    at 18, 17, "Ⓐ"
    end_text
