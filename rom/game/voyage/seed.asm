; The seed: rolling one, and showing it.

SECTION "Seed state", WRAM0
wEntropy: ds SEED_SIZE
wSeedOrigin:: db ; SEED_ROLLED until a digit is changed, the class of ship, and perhaps WITH_NAVIGATOR

SECTION "Seed", ROM0

; Chance comes from power-on RAM, the first voyage's chart and the timing of the buttons. It only ever picks a seed.
; in: de = the sum of power-on RAM
; clobbers: a, bc, de, hl
Entropy_Start::
    call Fog_Sum
    ld hl, wEntropy
    ld a, d
    ld [hli], a
    ld [hl], e
    ret

; clobbers: a, bc, de, hl
Entropy_Stir::
    ld hl, wEntropy + SEED_SIZE - 1
    ldh a, [hHeld]
    ld e, a
    ld d, [hl]
    ld hl, wEntropy
    ld c, SEED_SIZE
.byte
    ldh a, [rDIV]
    call Math_Crc
    ld a, [hl]
    add e
    xor d
    ld [hli], a
    ld e, a
    dec c
    jr nz, .byte
    ret

; clobbers: a, bc, de, hl
Seed_Roll::
    ld a, [wSeedOrigin]
    or SEED_ROLLED
    ld [wSeedOrigin], a
    ld hl, wEntropy
    ld de, wSeed
    ld bc, SEED_SIZE
    jp Memory_Copy

; Writes a seed's eight digits.
; in: de = the seed, hl = the first place, b = the places from one digit to the next
; out: de, hl = past the ends
; clobbers: a, c
Seed_PrintDigits::
    ld c, SEED_SIZE
.byte
    ld a, [de]
    swap a
    call .digit
    ld a, [de]
    call .digit
    inc de
    dec c
    jr nz, .byte
    ret

.digit
    and $0F
    cp 10
    jr c, .decimal
    add 'A' - '0' - 10
.decimal
    add TEXT | '0'
    ld [hl], a
    ld a, b
    rst Lookup
    ret

; Writes the icons that stand for the seed. They spell its CRC, so any one wrong digit changes them.
; in: hl = the first place, c = the places from one icon to the next
; clobbers: a, b, de, hl
Seed_PrintIcons::
    ld de, $FFFF
    FOR BYTE, SEED_SIZE
        ld a, [wSeed + BYTE]
        call Math_Crc
    ENDR
    ld b, SEED_ICONS
.icon
    ld a, d
    swap a
    and $0F
    add TILE_PAGE_ICON
    ld [hl], a
    ld a, c
    rst Lookup
    REPT 4
        sla e
        rl d
    ENDR
    dec b
    jr nz, .icon
    ret
