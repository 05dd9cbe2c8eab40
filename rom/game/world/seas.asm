; The seas: squares of 16 cells, with their borders bent. Each has a number, a kind, a heading and a name.

EXPORT DEF SEA_SIDE EQU 16
DEF BEND_PERIOD EQU 32
DEF HOME_SEA EQU (HOME_Y / SEA_SIDE) << 4 | HOME_X / SEA_SIDE
DEF SEA_ADJECTIVES EQU 32
DEF ADJECTIVE_LENGTH EQU 5
DEF SEA_NOUN_LENGTH EQU 7
ASSERT ADJECTIVE_LENGTH + SEA_NOUN_LENGTH <= NAME_LENGTH

SECTION "Seas", ROM0

; in: b, c = a cell
; out: a = its sea: the row in the high nibble, and the column in the low one
; clobbers: e, hl
Seas_At::
    ld a, [wShuffle + SALT_SEAS]
    add c
    call .bend
    add b
    swap a
    and $0F
    ld e, a
    ld a, [wShuffle + SALT_SEAS + 1]
    add b
    call .bend
    add c
    and $F0
    or e
    ret
.bend
    and BEND_PERIOD - 1
    ld hl, .bends
    rst Lookup
    add SEA_SIDE / 2
    ret
.bends
    db 1, 2, 2, 2, 1, 1, 1, 1, 2, 2, 3, 3, 3, 2, 1, 0
    db -1, -2, -2, -2, -1, -1, -1, -1, -2, -2, -3, -3, -3, -2, -1, 0
    ASSERT @ - .bends == BEND_PERIOD

; Any seven seas in a row are of seven kinds.
; in: a = a sea
; out: a = its kind
; clobbers: de, hl
Seas_Kind::
    cp HOME_SEA
    jr nz, .abroad
    ld a, SEA_HOME
    ret
.abroad
    ld d, a
    and $F0
    add SALT_SEAS & $0F
    ld l, a
    ld h, HIGH(wShuffle)
    ld a, d
    and $0F
    ld e, a
    ld a, [hl]
    push af
    and 3
    inc a ; the row's step from kind to kind
    call Math_Multiply
    pop af
    swap a
    and $0F
    add l
.wrap
    sub SEA_KINDS - 1
    jr nc, .wrap
    add SEA_KINDS
    ret

; in: a = a sea
; out: a = the way that its trade wind blows, or its current sets
; clobbers: hl
Seas_Heading::
    ld h, HIGH(wShuffle)
    ld l, a
    ld l, [hl]
    ld a, [hl]
    and HEADING_COUNT - 1
    ret

; Seas of one adjective are four rows or eight columns apart.
; in: a = a sea
; out: wTextName
; clobbers: a, de, hl
Seas_Name::
    push af
    ld hl, .home
    cp HOME_SEA
    jr z, .adjective
    ld e, a
    rra
    xor e
    and 3 << 3
    xor e
    ld hl, wShuffle + SALT_SEAS
    add [hl]
    and SEA_ADJECTIVES - 1
    ld e, ADJECTIVE_LENGTH + 1
    call Math_Multiply
    ld de, .adjectives
    add hl, de
.adjective
    ld de, wTextName
    call Text_Append
    pop af
    push de
    call Seas_Kind
    ld e, SEA_NOUN_LENGTH + 1
    call Math_Multiply
    ld de, .nouns
    add hl, de
    pop de
    jp Text_Append
.home
    db "Home", 0
.adjectives
    strings ADJECTIVE_LENGTH, "Amber", "Ashen", "Black", "Bleak", "Blind", "Broad", "Cruel", "Drear"
    strings ADJECTIVE_LENGTH, "Dumb", "Far", "Fool", "Gaunt", "Great", "Grey", "Hag", "Iron"
    strings ADJECTIVE_LENGTH, "King", "Lone", "Long", "Lost", "Mad", "Moon", "Old", "Pale"
    strings ADJECTIVE_LENGTH, "Queen", "Saint", "Salt", "Sly", "Sour", "White", "Widow", "Wolf"
.nouns
    strings SEA_NOUN_LENGTH, " Waters", " Trades", " Calms", " Veil", " Race", " Floes", " Tangle", " Roads"
    ASSERT @ - .nouns == SEA_KINDS * (SEA_NOUN_LENGTH + 1)
