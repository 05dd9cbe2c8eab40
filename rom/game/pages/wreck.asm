; A sinking. It costs the cargo and half the gold, and the third ends the voyage.

EXPORT DEF LAST_SINKING EQU 3

SECTION "Wreck", ROMX

Wreck::
    ld hl, WreckPicture
    ld a, BANK(WreckPicture)
    call Page_LoadPictured
    ld hl, wSinkings
    inc [hl]
    ld a, [hl]
    announce EVENT_SINKING
    ld a, [wSinkings]
    cp LAST_SINKING
    jr nc, .end

    ld hl, wCargo
    ld bc, GOOD_COUNT
    xor a
    ld [wShipTatters], a
    ld [wMorale], a
    call Memory_Fill
    ld hl, wGold + 1
    srl [hl]
    dec hl
    rr [hl]
    call Stores_FullHull
    ld [wShipHull], a
    ld hl, wShipCrew
    ld a, [hl]
    cp START_CREW
    jr nc, .manned
    ld [hl], START_CREW
.manned
    call Places_Moor
    farcall Saves_Save
    call Mailbox_Checkpoint

    print_text .rescue
    ld de, .twoLeft
    ld a, [wSinkings]
    cp LAST_SINKING - 1
    jr c, .tell
    ld de, .oneLeft
.tell
    call .show
    farjump Sea_Start

.end
    ld a, [wSlot]
    announce EVENT_VOYAGE_END
    farcall Saves_End
    ld de, .lastWords
    call .show
    farjump Logbook

.show
    call Text_Print
    ld b, MODE_WRECK
    jp Page_Present

.rescue
    lines 1, 8, "The sea takes your", "cargo and half", "your gold. A boat", "brings you back to", "your last port."
    at 18, 17, "Ⓐ"
    end_text
.twoLeft
    lines 1, 14, "Your luck may hold", "once more."
    end_text
.oneLeft
    lines 1, 14, "The next sinking", "will be your last."
    end_text
.lastWords
    lines 1, 9, "No boat comes this", "time. Your voyage", "ends here, and the", "logbook keeps its", "tale."
    at 18, 17, "Ⓐ"
    end_text
