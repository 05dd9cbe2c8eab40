; The pages of relics: those that are offered, and those in the ship's four berths.

DEF RELIC_ROWS EQU 4
DEF RELIC_TILES EQU 4
DEF OFFER_ROW EQU 3
DEF BERTH_ROW EQU 2
EXPORT DEF MOST_OFFERED EQU 3
; The seed puts the relics in an order. Each guardian's start this much farther along it, and those that are found come last.
DEF GUARDIAN_STRIDE EQU 2
DEF FIRST_FOUND EQU GUARDIAN_STRIDE * (ISLE_COUNT - 1) + MOST_OFFERED
; So that a finger that was on a button at sea does not choose.
DEF OFFER_PAUSE_FRAMES EQU 40
EXPORT DEF RELIC_ENTRY_SIZE EQU 3 * (RELIC_TEXT_LENGTH + 1)

SECTION "Relic page state", WRAM0
wOfferedRelics:: ds MOST_OFFERED
wOfferedCount:: db
wIsChoosingBerth:: db

SECTION "Relics", ROMX

; Offers three from a guardian's hoard, or one that has been found. In a busy spell, on leaving the sea.
Relics_Offer::
    ; A guardian may have been fought out of sight of its isle, which must not be lost again.
    ld a, [wGuardianHoard]
    dec a
    cp ISLE_COUNT
    jr nc, .open
    inc a
    call Quest_Sight
    ld a, [wGuardianHoard]
    call Quest_Cell
    call Fog_Reveal
.open
    call Relics_Open
    call Relics_Deal
    jingle FRAGMENT
    call Relics_DrawOffer
    ld b, MODE_RELICS
    call Page_Enter
    ld b, OFFER_PAUSE_FRAMES
.pause
    push bc
    call Page_Wait
    pop bc
    dec b
    jr nz, .pause
.choose
    ld a, [wOfferedCount]
    inc a
    ld c, a
    ld b, OFFER_ROW
    ld d, RELIC_ROWS
    call Menu_ChooseAfresh
    jr c, .choose
    ld hl, wOfferedCount
    cp [hl]
    jr z, .leave
    ld hl, wOfferedRelics
    rst Lookup
    push af
    call Relics_ChooseBerth
    pop bc
    jr nc, .take
    call Frame_BeginBusy
    call Relics_DrawOffer
    call Frame_EndBusy
    jr .choose
.take
    ld [hl], b
    ld a, b
    announce EVENT_RELIC
    call Stores_Refit
    play Sound_Bell
.leave
    call Video_Leave
    ld hl, wGuardianHoard
    ld a, [hl]
    ld [hl], 0
    and a
    jr nz, .sail
    ld hl, wRelicsTried
    inc [hl]
.sail
    farjump Sea_Resume

; Shows the ship's own, from the log.
Relics_Show::
    call Relics_Open
    ld de, .title
    call Relics_DrawBerths
    ld b, MODE_LOG
    call Page_Enter
    call Page_AwaitButton
    call Video_Leave
    farjump ShipsLog
.title
    centred 1, "Your relics"
    end_text

Relics_Open:
    call Text_LoadPage
    load_tiles RelicTiles, vLowTiles
    ret

; out: wOfferedRelics and wOfferedCount, with none that the ship has
Relics_Deal:
    allow 1
    ld a, [wGuardianHoard]
    ASSERT GUARDIAN_STRIDE == 2
    add a
    ld c, MOST_OFFERED
    jr nz, .skip
    ld a, [wRelicsTried]
    add FIRST_FOUND + GUARDIAN_STRIDE
    ld c, 1
.skip
    sub GUARDIAN_STRIDE - 1
    ld b, a
    ld a, c
    ld [wOfferedCount], a
    ld de, wOfferedRelics
    ld hl, wShuffle
.number
    dec l
    ld a, [hl]
    cp RELIC_COUNT
    jr nc, .number
    dec b
    jr nz, .number
    inc b
    inc a
    ld [de], a
    push hl
    call Stores_FindRelic
    pop hl
    jr z, .number
    push bc
    push hl
    ld a, [de]
    announce EVENT_RELIC_OFFERED
    pop hl
    pop bc
    inc de
    dec c
    jr nz, .number
    ret

; out: hl = a free berth, or the one that the player gives up; carry if the player thinks again
Relics_ChooseBerth:
    xor a
    call Stores_FindRelic
    ret z
    call Frame_BeginBusy
    ld de, .title
    call Relics_DrawBerths
    call Frame_EndBusy
    ld hl, wIsChoosingBerth
    inc [hl]
    ldpair bc, BERTH_ROW, RELIC_BERTHS
    ld d, RELIC_ROWS
    call Menu_ChooseAfresh
    ld hl, wIsChoosingBerth
    dec [hl]
    ret c
    ld hl, wBerths
    rst Lookup
    and a
    ret
.title
    centred 1, "Give up which?"
    end_text

Relics_DrawOffer:
    ld a, [wGuardianHoard]
    and a
    ld de, .hoard
    jr nz, .draw
    ld de, .found
.draw
    ld hl, wPage + OFFER_ROW * SCREEN_COLUMNS
    ld a, [wOfferedCount]
    ld bc, wOfferedRelics
    call Relics_DrawList
    inc hl
    inc hl
    ld de, .leave
    jp Text_String
.hoard
    centred 1, "Take one relic"
    end_text
.found
    centred 1, "A relic!"
    end_text
.leave
    db "Sail on", 0

; in: de = the title
Relics_DrawBerths:
    ld hl, wPage + BERTH_ROW * SCREEN_COLUMNS
    ld a, RELIC_BERTHS
    ld bc, wBerths
    ; fallthrough

; In a busy spell.
; in: de = a title, bc = relics, a = how many, hl = the first one's row
; out: hl = the row after them
Relics_DrawList:
    push af
    push bc
    push hl
    push de
    allow 2
    call Page_DrawFrame
    pop de
    call Text_Print
    pop hl
    pop bc
    pop af
.relic
    push af
    push bc
    push hl
    ld a, [bc]
    call .one
    pop hl
    ld bc, RELIC_ROWS * SCREEN_COLUMNS
    add hl, bc
    pop bc
    inc bc
    pop af
    dec a
    jr nz, .relic
    ret
.one
    inc hl
    inc hl
    and a
    ld de, .empty
    jp z, Text_String
    dec a
    push af
    push hl
    ASSERT RELIC_TILES == 4
    add a
    add a
    ld bc, SCREEN_COLUMNS - 1
    REPT 2
        ld [hli], a
        inc a
        ld [hl], a
        inc a
        add hl, bc
    ENDR
    pop bc
    pop af
    ld e, RELIC_ENTRY_SIZE
    call Math_Multiply
    ld de, Relics_Entries
    add hl, de
    ld d, h
    ld e, l
    ld hl, 3
    add hl, bc
    REPT 3
        push hl
        push de
        call Text_String
        pop hl
        ld a, RELIC_TEXT_LENGTH + 1
        rst Lookup
        ld d, h
        ld e, l
        pop hl
        ld a, SCREEN_COLUMNS
        rst Lookup
    ENDR
    ret
.empty
    db "-  A free berth", 0

MACRO describe_relic
    ASSERT TILE_RELIC_\1 == (RELIC_\1 - 1) * RELIC_TILES
    strings RELIC_TEXT_LENGTH, \2, \3, \4
ENDM
Relics_Entries::
    each_relic describe_relic
