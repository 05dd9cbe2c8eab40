; Before a voyage: why, and how.

SECTION "Prologue", ROMX

; Start skips it.
Prologue::
    ld hl, HarbourPicture
    ld a, BANK(HarbourPicture)
    ld de, .tale
    call .show
    jr nz, .sail
    ld hl, HailPicture
    ld a, BANK(HailPicture)
    ld de, .orders
    call .show
.sail
    farjump Sea_NewVoyage

; out: nz if Start has turned the page
.show
    push de
    call Page_LoadPictured
    allow 1
    pop de
    call Text_Print
    ld b, MODE_PROLOGUE
    call Page_Enter
    call Page_AwaitButton
    ldh a, [hPressed]
    push af
    call Video_Leave
    pop af
    and PAD_START
    ret

.tale
    lines 1, 8, "Nine kings hid one", "treasure, and tore", "its chart in nine."
    lines 1, 12, "Each piece lies on", "an uncharted isle.", "You have clues. So", "has Captain Crake."
    at 18, 17, "Ⓐ"
    end_text
.orders
    lines 1, 8, "PAD    Steer", "Ⓑ      Fire, from", "       your side", "Ⓐ      Dock, look", "START  Chart"
    lines 1, 14, "Clues shade your", "chart. Search", "where they cross."
    at 18, 17, "Ⓐ"
    end_text
