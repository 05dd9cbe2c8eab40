; The game plays itself when the title has been left alone. It saves nothing, and a host hears nothing of it.

SECTION "Attract state", WRAM0
wIsInAttract:: db
wAttractStep: db
wAttractWait: db

SECTION "Attract", ROMX

; In a busy spell.
Attract::
    ld hl, .seed
    ld de, wSeed
    ld bc, SEED_SIZE
    call Memory_Copy
    ld hl, wIsInAttract
    ld a, 1
    ld [hli], a
    ld [hl], -1
    inc hl
    ld [hl], a
    farjump Sea_Demonstrate

.seed
    db $00, $00, $00, $03

; Takes the place of the buttons, until a real one is pressed.
Attract_Steer::
    ldh a, [hHeld]
    and a
    jr nz, .leave
    call Stores_FullHull ; It must not sink.
    ld [wShipHull], a
    ld hl, wAttractWait
    dec [hl]
    jr nz, .press
    dec hl
    inc [hl]
    call .find
    and a
    jr z, .leave
    ld [wAttractWait], a
    inc hl
    inc hl
    ld a, [hl]
    and a
    jr z, .press
    ld hl, wArguments + 3
    dec a
    ld [hld], a
    xor a
    ld [hld], a
    ld [hl], SHIP_PIRATE
    dec hl
    ld [hl], a
    farcall Encounters_Summon
.press
    call .find
    inc hl
    ld a, [hl]
    ldh [hHeld], a
    ret

.find
    ld a, [wAttractStep]
    ld b, a
    add a
    add b
    ld hl, .steps
    rst Lookup
    ret

.leave
    ld sp, wStackTop
    call Video_Leave
    farjump Title

; Frames, buttons, and 1 more than the bearing of a pirate to come.
.steps
    db 40, 0, 0
    db 120, PAD_DOWN, 0
    db 150, PAD_DOWN | PAD_LEFT, 0
    db 90, PAD_DOWN, 1 + HEADING_SOUTH
    REPT 3
        db 50, PAD_RIGHT | PAD_B, 0
        db 50, PAD_DOWN | PAD_B, 0
        db 50, PAD_LEFT | PAD_B, 0
        db 50, PAD_UP | PAD_B, 0
    ENDR
    db 200, PAD_UP | PAD_RIGHT, 0
    db 0
