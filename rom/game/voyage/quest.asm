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

; in: a = an isle
; out: a = its ring, from 0
; clobbers: hl
Quest_Ring::
    ld hl, .rings - 1
    rst Lookup
    ret
.rings
    FOR ISLE, ISLE_COUNT
        db ISLE / ISLES_PER_RING
    ENDR

; in: a = an isle
; out: hl = its byte of wIsleNews, a = that byte
Quest_News::
    ld hl, wIsleNews - 1
    rst Lookup
    ret

; in: a = an isle
; out: nz if it has been seen
; clobbers: a, hl
Quest_IsSeen::
    call Quest_News
    and 1 << ISLE_SEEN
    ret

; out: a = the innermost isle that has not been seen, z if there is none
; clobbers: e, hl
Quest_FirstUnseen::
    ld e, 1
    ld hl, wIsleNews
.isle
    bit ISLE_SEEN, [hl]
    jr z, .found
    inc hl
    inc e
    ld a, e
    sub ISLE_COUNT + 1
    jr nz, .isle
    ret
.found
    ld a, e
    and a
    ret

; Turns the chart to the innermost isle that has not been seen.
; clobbers: a, e, hl
Quest_Seek::
    call Quest_FirstUnseen
    ld [wSoughtIsle], a
    ret

; Inks the chart for e cells across and down, in a busy spell. An isle there has then been seen.
; in: b, c = the middle
; clobbers: a, bc, de, hl
Quest_ChartAround::
    allow 3
    call Fog_RevealWithin
    ld d, ISLE_COUNT
.isle
    ld a, d
    call Quest_Cell
    call Fog_Test
    ld a, d
    call nz, Quest_Sight
    dec d
    jr nz, .isle
    ret

; in: a = an isle that is on the chart now
; out: z if it had not been seen before
; clobbers: a, bc, e, hl
Quest_Sight::
    ld b, a
    call Quest_IsSeen
    ret nz
    set ISLE_SEEN, [hl]
    ld a, b
    announce EVENT_ISLE_SIGHTED
    call Quest_Seek
    xor a
    ret

; in: a = an isle
; clobbers: a, bc, hl
Quest_TakeFragment::
    push af
    ld hl, wFragments
    inc [hl]
    announce EVENT_FRAGMENT
    jingle FRAGMENT
    pop af
    add FLAG_FRAGMENTS - 1
    ld l, a
    ld h, 0
    jp Flags_Set

; The marker points to the waypoint, or else to the landing that is marked.
; out: b, c = that cell, z if there is none
; clobbers: a, hl
Quest_Goal::
    ld hl, wWaypoint
    ld a, [hli]
    ld b, a
    ld c, [hl]
    and a
    ret nz
    call Quest_MarkedLanding
    ret z
    call Quest_Cell
    or 1
    ret

; out: a = the innermost isle that has been seen and has its fragment, or what a navigator points to; z if there is none
; clobbers: b, hl
Quest_MarkedLanding::
    ld a, [wFragments]
    cp ISLE_COUNT
    jr z, .next
    ld a, [wIsNavigator]
    and a
    jr z, .seen
.next
    call Quest_NextLanding
    and a
    ret
.seen
    ld b, 0
.isle
    inc b
    ld a, b
    sub ISLE_COUNT + 1
    ret z
    ld a, b
    call Quest_IsSeen
    jr z, .isle
    ld a, b
    call Quest_HasFragment
    jr nz, .isle
    ld a, b
    and a
    ret

; The innermost isle that still has its fragment, and at last the home port.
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

; in: a = an isle or LANDING_HOME
; out: b, c = its cell
; clobbers: a, hl
Quest_Cell::
    cp LANDING_HOME
    jr nz, .plot
    xor a
.plot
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
    call Quest_FindName
    ld d, h
    ld e, l
    pop hl
    jp Text_String

; in: a = a landing
; out: wTextName
; clobbers: a, de, hl
Quest_Name::
    call Quest_FindName
    ld de, wTextName
    jp Text_Append

; in: a = a landing
; out: hl = its name
; clobbers: a, de
Quest_FindName:
    ld e, LANDING_NAME_LENGTH + 1
    call Math_Multiply
    ld de, Quest_Names - (LANDING_NAME_LENGTH + 1)
    add hl, de
    ret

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
