; Cells that the voyage remembers, and what follows from where a cell is.

SECTION "Places", ROM0

; The tile vertex where a ship lies alongside the pier, by facing.
World_Berths::
    db 10, 2
    db 16, 9
    db 10, 15
    db 3, 9

; out: b, c = the ship's cell
; clobbers: a
Places_ShipCell::
    ld a, [wShipCellX]
    ld b, a
    ld a, [wShipCellY]
    ld c, a
    ret

; in: hl = a remembered cell, b, c = a cell
; out: z if there is one and it is that cell, hl = its second byte
; clobbers: a
Places_Matches::
    ld a, [hli]
    cp 1
    ret c
    cp b
    ret nz
    ld a, [hl]
    cp c
    ret

; in: hl = a list of entries that start with a cell, d = how many, e = their size, b, c = a cell
; out: z if it is in the list, and then hl = its entry; d = the entries from that one on
; clobbers: a
Places_Find::
    call Places_Matches
    dec hl
    ret z
    ld a, e
    rst Lookup
    dec d
    jr nz, Places_Find
    or 1
    ret

; Moves the first entries of a list down one place, and puts a cell at its head.
; in: hl = the list, a = the bytes to move, e = an entry's size, b, c = the cell
; out: hl = the rest of the new entry
; clobbers: a, de
Places_Remember::
    and a
    jr z, .put
    push bc
    ld b, a
    rst Lookup
    push hl
    ld a, e
    rst Lookup
    pop de
.move
    dec de
    dec hl
    ld a, [de]
    ld [hl], a
    dec b
    jr nz, .move
    ld h, d
    ld l, e
    pop bc
.put
    ld a, b
    ld [hli], a
    ld a, c
    ld [hli], a
    ret

; in: b, c = a cell
; out: z if a rumour was doodled there, and then a = its subject
; clobbers: de, hl
Places_FindDoodle::
    ld hl, wDoodles
    ldpair de, DOODLE_COUNT, DOODLE_SIZE
    call Places_Find
    ret nz
    inc hl
    inc hl
    ld a, [hl]
    ret

; A port's title says what it is: a Fort is the navy's, and a San a mission.
; in: b, c = a port
; out: a = its kind
; clobbers: hl
Places_PortKind::
    ld a, SALT_NAME
    call World_Hash
    and 7
    ld hl, .byTitle
    rst Lookup
    ret
.byTitle
    db PORT_TOWN, PORT_MISSION, PORT_VILLAGE, PORT_FORT, PORT_TOWN, PORT_HAVEN, PORT_HAVEN, PORT_VILLAGE

; in: b, c = a cell
; out: a = its ring, from 0, and d = its distance from home
; clobbers: e, hl
Places_Ring::
    push bc
    ldpair de, HOME_X, HOME_Y
    call Math_Bearing
    call Math_Distance
    pop bc
    ld d, a
    ld e, 0
    ld hl, .borders
.ring
    cp [hl]
    jr c, .found
    inc hl
    inc e
    jr .ring
.found
    ld a, e
    ret

.borders
    db SECOND_RING, THIRD_RING, OPEN_OCEAN, 255
    ASSERT @ - .borders == RING_COUNT

; Lays the ship still at the pier of the last port, with the sea around it calm and empty.
; clobbers: a, bc, de, hl
Places_Moor::
    ld a, [wLastPortFacing]
    add a
    ld hl, World_Berths
    rst Lookup
    ld b, a
    inc hl
    ld c, [hl]
    ld a, [wLastPort]
    ld [wShipCellX], a
    ld e, CELL_COLUMNS
    call Places_Pixels
    store_hl wShipX
    ld b, c
    ld a, [wLastPort + 1]
    ld [wShipCellY], a
    ld e, CELL_ROWS
    call Places_Pixels
    store_hl wShipY
    ld a, [wLastPortFacing]
    add a
    ld [wShipHeading], a
    ; fallthrough

; The same, wherever the ship is.
Places_Becalm::
    xor a
    ld [wStormWaves], a
    ld [wShipShotLife], a
    ld [wShipFlash], a
    ld [wShipBurning], a
    ld [wGuardian], a
    ld [wGuardianHull], a
    call Places_Slacken
    ld hl, wFleet
    ld bc, FLEET_SIZE * SHIP_SIZE
    jp Memory_Fill

; Takes the way off the ship.
; out: a = 0
; clobbers: bc, hl
Places_Slacken::
    xor a
    ld hl, wShipVelocityX
    ld bc, wShipHeading - wShipVelocityX
    jp Memory_Fill

DEF POINT_NAME_LENGTH EQU STRLEN("<COMPASS POINT.>")

; Sets the text's bearing and number to those of the cell b, c from the ship.
; clobbers: a, de, hl
Places_Aim::
    push bc
    ld d, b
    ld e, c
    call Places_ShipCell
    call Math_Bearing
    ld e, 2 * (POINT_NAME_LENGTH + 1)
    call Math_Multiply
    ld de, Places_PointNames
    add hl, de
    store_hl wTextWord
    call Math_Distance
    ld e, a
    ld d, 0
    pop bc
    jp Text_SetNumber

Places_PointNames::
    strings POINT_NAME_LENGTH, "north", "north-north-east", "north-east", "east-north-east"
    strings POINT_NAME_LENGTH, "east", "east-south-east", "south-east", "south-south-east"
    strings POINT_NAME_LENGTH, "south", "south-south-west", "south-west", "west-south-west"
    strings POINT_NAME_LENGTH, "west", "west-north-west", "north-west", "north-north-west"

; out: hl = 8 * (a * e + b)
Places_Pixels:
    call Math_Multiply
    ld a, b
    rst Lookup
    REPT 3
        add hl, hl
    ENDR
    ret
