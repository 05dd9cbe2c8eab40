; Clues: partial truths about where an isle is. A clue is measured from the place that gives it, so none can be false.

EXPORT DEF COMPASS_POINTS EQU 16
; A ring takes in the cells this much nearer and farther than it says.
DEF RING_SLACK EQU 1
; The isle that the captain seeks gets the next clue, until it has this many.
EXPORT DEF CLUES_ENOUGH EQU 3
; When another is chosen, each clue that it has counts as this many leagues farther off.
DEF CLUE_WEIGHT EQU 12
; After this many leagues with no clue, the next flotsam is a bottle.
EXPORT DEF BOTTLE_LEAGUES EQU 50

SECTION "Clue tables", ROM0, ALIGN[8]
Clue_SquaresLow:
    FOR SIDE, 256
        db LOW(SIDE * SIDE)
    ENDR
    FOR SIDE, 256
        db HIGH(SIDE * SIDE)
    ENDR
; How far aside the borders between compass points are, at each distance: the tangents of 11.25 and 33.75 degrees.
Clue_Tangents:
    FOR SIDE, 256
        db SIDE * 51 / 256
    ENDR
    FOR SIDE, 256
        db SIDE * 171 / 256
    ENDR

SECTION "Clue geometry", ROM0

; in: d, e = from, b, c = to
; out: d, e = the distances across and down, l = 1 if it is to the west, plus 2 if to the south
; clobbers: a
Clue_Offset:
    ld l, 0
    ld a, b
    sub d
    jr nc, .east
    negate
    inc l
.east
    ld d, a
    ld a, e
    sub c
    jr nc, .north
    negate
    set 1, l
.north
    ld e, a
    ret

; in: d, e = from, b, c = to
; out: a = the point of the compass, of 16
; clobbers: de, hl
Clue_Point:
    call Clue_Offset
    push hl
    ld a, e
    cp d
    jr nc, .steep
    ld l, d
    call .fromAxis
    negate
    add COMPASS_POINTS / 4
    jr .quadrant
.steep
    ld l, e
    ld e, d
    call .fromAxis
.quadrant
    pop hl
    bit 1, l
    jr z, .north
    negate
    add COMPASS_POINTS / 2
.north
    bit 0, l
    ret z
    negate
    and COMPASS_POINTS - 1
    ret

; out: a = the points off an axis, for l along it and e aside
.fromAxis
    ld h, HIGH(Clue_Tangents)
    ld a, [hl]
    cp e
    ld d, 0
    rl d
    inc h
    ld a, [hl]
    cp e
    ld a, d
    adc 0
    ret

; in: d, e = from, b, c = to
; out: de = the square of the distance, as far as a word reaches
; clobbers: a, hl
Clue_Square::
    call Clue_Offset
    ld h, HIGH(Clue_SquaresLow)
    ld l, d
    ld a, [hl]
    inc h
    ld d, [hl]
    dec h
    ld l, e
    add [hl]
    ld e, a
    inc h
    ld a, d
    adc [hl]
    ld d, a
    ret nc
    ld de, $FFFF
    ret

; in: de = the square of a distance, a = leagues
; out: carry if the distance rounds to more than that
; clobbers: a, hl
Clue_IsBeyond:
    ld l, a
    ld h, HIGH(Clue_SquaresLow)
    add [hl]
    inc h
    ld h, [hl]
    jr nc, .compare
    inc h
.compare
    sub e
    ld a, h
    sbc d
    ret

; in: hl = a clue, b, c = a cell
; out: carry if the isle could be there
; clobbers: a, de, hl
Clue_Admits::
    ld a, [hli]
    ld d, [hl]
    inc hl
    ld e, [hl]
    inc hl
    and CLUE_SHAPE
    cp CLUE_RING
    ld a, [hl]
    jr z, .ring
    push af
    jr c, .wedge
    call Seas_At
    jr .compare
.wedge
    call Clue_Point
.compare
    pop hl
    sub h
    cp 1
    ret
.ring
    ld h, a
    sub RING_SLACK + 1
    ld l, a
    ld a, h
    add RING_SLACK
    ld h, a
    ; fallthrough

; in: d, e = a centre, b, c = a cell, l, h = leagues
; out: carry if the cell is beyond l and within h
; clobbers: a, de, hl
Clue_IsBetween:
    push hl
    call Clue_Square
    pop hl
    push hl
    ld a, l
    call Clue_IsBeyond
    pop hl
    ret nc
    ld a, h
    call Clue_IsBeyond
    ccf
    ret

; Everyone knows which ring of the ocean each isle is in.
; in: a = an isle, b, c = a cell
; out: carry if the cell is in that ring
; clobbers: a, de, hl
Clue_IsInRing::
    call Quest_Ring
    ld hl, .borders
    rst Lookup
    inc hl
    ld h, [hl]
    ld l, a
    ldpair de, HOME_X, HOME_Y
    jr Clue_IsBetween
.borders
    db 9, SECOND_RING - 1, THIRD_RING - 1, OPEN_OCEAN - 1

; in: a = an isle
; out: hl = its clues, newest first
; clobbers: a
Clues_Of::
    ASSERT CLUES_PER_ISLE * CLUE_SIZE == 16
    dec a
    swap a
    ld hl, wClues
    rst Lookup
    ret

; in: a = an isle
; out: a = how many clues it has
; clobbers: e, hl
Clues_Count::
    call Clues_Of
    ld e, 0
.clue
    ld a, [hl]
    and a
    jr z, .counted
    ld a, CLUE_SIZE
    rst Lookup
    inc e
    ld a, e
    cp CLUES_PER_ISLE
    jr nz, .clue
.counted
    ld a, e
    ret

SECTION "Clue state", WRAM0
wNewClue:: ds CLUE_SIZE
wClueIsle:: db ; the one that Clues_Give has told of, or 0
wClueScore: db
wClueLastIsle: db

SECTION "Clues", ROMX

; Gives a clue to the isle that is sought, or else to a near one of which little is known.
; in: b, c = where it is had, e = its shape and source
; out: wClueIsle, and unless that is 0, wNewClue and the text of Clues_SetText
Clues_Give::
    xor a
    ld [wClueIsle], a
    dec a
    ld [wClueScore], a
    ; A place knows of the rings out to its own, and of the first that has an isle left to find.
    push de
    call Places_Ring
    ld d, a
    call Quest_FirstUnseen
    call nz, Quest_Ring
    cp d
    jr nc, .rings
    ld a, d
.rings
    inc a
    ld d, a
    add a
    add d
    ld [wClueLastIsle], a
    pop de
    ld d, ISLE_COUNT
.isle
    push de
    call .weigh
    pop de
    dec d
    jr nz, .isle
    ld a, [wClueIsle]
    and a
    ret z
    ld d, a
    call Clues_Add
    ld a, BOTTLE_LEAGUES
    ld [wClueWait], a
    push bc
    ld a, [wClueIsle]
    announce EVENT_CLUE
    ld de, wNewClue
    call Clues_SetText
    pop bc
    ret

; Makes the isle d the choice, if it is the best so far.
.weigh
    ld a, d
    call Quest_IsSeen
    ret nz
    call Clues_Adapt
    ret z
    ld a, d
    call Clues_Count
    ld e, a
    cp CLUES_ENOUGH
    jr nc, .byDistance
    ld a, [wSoughtIsle]
    sub d
    jr z, .score
.byDistance
    ld a, [wClueLastIsle]
    cp d
    ret c
    push de
    push bc
    ld a, d
    ld d, b
    ld e, c
    call Quest_Cell
    call Clue_Offset
    ld a, d
    average e
    pop bc
    pop de
    inc e
.weight
    add CLUE_WEIGHT
    dec e
    jr nz, .weight
.score
    ld hl, wClueScore
    cp [hl]
    ret nc
    ld [hl], a
    ld a, d
    ld [wClueIsle], a
    ret

; A place that would name a sea that is known gives a distance instead.
; in: d = an isle, e = a shape and source, b, c = the place
; out: e = what it would tell of that isle, z if that is known already
; clobbers: a, hl
Clues_Adapt:
    call .find
    ret nz
    ld a, e
    and CLUE_SHAPE
    cp CLUE_SEA
    jr z, .ring
    xor a
    ret
.ring
    ASSERT CLUE_RING == CLUE_SEA - 1
    dec e
.find
    ld a, d
    call Clues_Of
    REPT CLUES_PER_ISLE
        call .isSame
        ret z
    ENDR
    ret

; out: z if the clue at hl is that one, hl = the next
.isSame
    push hl
    ld a, [hli]
    xor e
    and CLUE_SHAPE
    jr nz, .compared
    ld a, e
    and CLUE_SHAPE
    cp CLUE_SEA
    call nz, Places_Matches
.compared
    pop hl
    REPT CLUE_SIZE
        inc hl
    ENDR
    ret

; Measures a clue and keeps it. An isle's oldest gives way when it has no room.
; in: d = the isle, e = the shape and source, b, c = the place
; out: wNewClue
; clobbers: a, de, hl
Clues_Add::
    call Clues_Adapt
    push bc
    push de
    ld hl, wNewClue
    ld a, e
    ld [hli], a
    ld a, b
    ld [hli], a
    ld [hl], c
    ld a, e
    and CLUE_SHAPE
    push af
    ld a, d
    ld d, b
    ld e, c
    call Quest_Cell
    pop af
    call .measure
    ld [wNewClue + CLUE_VALUE], a
    pop af
    call Clues_Of
    push hl
    ld a, (CLUES_PER_ISLE - 1) * CLUE_SIZE
    ld e, CLUE_SIZE
    call Places_Remember
    pop de
    ld hl, wNewClue
    ld bc, CLUE_SIZE
    call Memory_Copy
    pop bc
    jp Journal_NoteChange

; in: a = a shape, d, e = the place, b, c = the isle
; out: a = what the clue says
.measure
    cp CLUE_RING
    jp c, Clue_Point
    jp nz, Seas_At
    call Math_Bearing
    call Math_Distance
    cp RING_SLACK + 1
    ret nc
    ld a, RING_SLACK + 1
    ret

; in: de = a clue
; out: wTextName = its place or its sea, wTextNumber = its leagues, wTextWord = its point of the compass, e = its shape
Clues_SetText::
    ld h, d
    ld l, e
    ld a, [hli]
    ld b, [hl]
    inc hl
    ld c, [hl]
    inc hl
    ld e, [hl]
    ld d, a
    push de
    ld d, 0
    call Text_SetNumber
    ld a, e
    and COMPASS_POINTS - 1
    ld e, POINT_NAME_LENGTH + 1
    call Math_Multiply
    ld de, Places_PointNames
    add hl, de
    store_hl wTextWord
    pop de
    ld a, d
    and CLUE_SHAPE
    push af
    call .name
    pop af
    ld e, a
    ret
.name
    cp CLUE_SEA
    ld a, e
    jp z, Seas_Name
    ld a, d
    and CLUE_SOURCE
    ASSERT SOURCE_PORT == 0
    jr z, .port
    cp SOURCE_LANDMARK
    jr z, .landmark
    ASSERT SOURCE_LANDMARK == 4
    add a
    ld hl, .sources - 2 * SOURCE_PRIZE
    rst Lookup
    jr .copy
.landmark
    call Landmarks_KindAt
    call Landmarks_Entry
.copy
    ld de, wTextName
    jp Text_Append
.port
    farcall Names_Harbour
    ret
.sources
    strings 7, "Prize", "Bottle", "Hoard", "Parrot"
