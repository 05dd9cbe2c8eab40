; What the captain is after: the nine fragments, and the treasure of a map.

EXPORT DEF LANDING_NAME_LENGTH EQU 10
EXPORT DEF VARIANT_COUNT EQU 4

SECTION "Quest", ROM0

; in: a = an isle
; out: nz if its fragment has been taken
; clobbers: a, hl
Quest_HasFragment::
    add FLAG_FRAGMENTS - 1
    ld l, a
    ld h, 0
    jp Flags_Test

; The chart always marks one place to go: the innermost isle that still has its fragment, and at last the home port.
; out: a = that landing
; clobbers: b, hl
Quest_NextLanding::
    ld b, 0
.isle
    inc b
    ld a, b
    cp LANDING_HOME
    ret z
    call Quest_HasFragment
    jr nz, .isle
    ld a, b
    ret

; out: b, c = its cell
; clobbers: a, hl
Quest_NextCell::
    call Quest_NextLanding
    ; fallthrough

; in: a = an isle or LANDING_HOME
; out: b, c = its cell
; clobbers: a, hl
Quest_Cell::
    cp LANDING_HOME
    jr nz, .landmark
    xor a
.landmark
    ASSERT PLOT_SIZE == 3
    ld b, a
    add a
    add b
    ld hl, wPlots
    rst Lookup
    ld b, a
    inc hl
    ld c, [hl]
    ret

; in: b, c = a cell
; out: a = the isle or the home port there, or else LANDING_NONE
; clobbers: de, hl
Quest_LandingAt::
    ld e, 0
    ; fallthrough

; The same, within e cells across and down.
Quest_LandingNear::
    ld d, LANDING_HOME
.landing
    push bc
    ld a, d
    call Quest_Cell
    pop hl
    ld a, b
    ld b, h
    sub h
    call .isNear
    ld a, c
    ld c, l
    jr nc, .next
    sub l
    call .isNear
    ld a, d
    ret c
.next
    dec d
    jr nz, .landing
    xor a
    ret

.isNear
    add e
    ld h, e
    sla h
    inc h
    cp h
    ret

; in: a = a landing, hl = the place for its name
; out: hl = past it
; clobbers: a, bc, de
Quest_PrintName::
    push hl
    ld e, LANDING_NAME_LENGTH + 1
    call Math_Multiply
    ld de, Quest_Names - (LANDING_NAME_LENGTH + 1)
    add hl, de
    ld d, h
    ld e, l
    pop hl
    jp Text_String

; Writes the next landing's name, and its place, in 18 columns.
; in: hl = the start
; clobbers: a, bc, de, hl
Quest_PrintNext::
    push hl
    push hl
    call Quest_NextLanding
    pop hl
    call Quest_PrintName
    call Quest_NextCell
    pop hl
    ld a, SCREEN_COLUMNS - 3
    rst Lookup
    jp Text_Position

Quest_Names::
    strings LANDING_NAME_LENGTH, "Gull Rock", "Bell Key", "Quarry Cay", "Thief Isle", "Slipstone", "Ebb Isle"
    strings LANDING_NAME_LENGTH, "Cinder Cay", "Beacon Key", "Ghost Isle", "Home port", "Lone islet"

; in: b, c = the cell of a landing
; out: a = which of its riddles, or which landmark, the world has chosen
; clobbers: hl
Quest_Variant::
    ld a, SALT_VARIANT
    call World_Hash
    and VARIANT_COUNT - 1
    ret

; A new treasure map has come together. Its dungeon is untouched.
; in: b, c = its cell
; out: as Quest_NameLandmark
Quest_BeginHunt::
    push bc
    ld hl, wEventFlags + FIRST_DUNGEON_FLAG / 8
    ld bc, (FLAG_COUNT - FIRST_DUNGEON_FLAG) / 8
    xor a
    call Memory_Fill
    pop bc
    ; fallthrough

; in: b, c = the cell of a treasure
; out: wTextName = its landmark
; clobbers: a, de, hl
Quest_NameLandmark::
    push bc
    call Quest_Variant
    ld e, NAME_LENGTH + 1
    call Math_Multiply
    ld de, .landmarks
    add hl, de
    ld de, wTextName
    ld bc, NAME_LENGTH + 1
    call Memory_Copy
    pop bc
    ret

.landmarks
    strings NAME_LENGTH, "stone skull", "rusty anchor", "carved idol", "tall cairn"
