; Ships and shot on screen.
;
; A line shows its first ten objects. The captain's come first, and the fleet's are in reverse order on every other
; frame, so whatever is left out of one frame is in the next. Foam and rain come last.

DEF OBJECTS_PER_SHIP EQU 3 ; two for itself and one for its shot
EXPORT DEF FLEET_OBJECTS EQU OBJECTS_PER_SHIP
EXPORT DEF WAKE_OBJECTS EQU FLEET_OBJECTS + FLEET_SIZE * OBJECTS_PER_SHIP
DEF RAIN_OBJECTS EQU WAKE_OBJECTS + WAKE_COUNT
DEF RAIN_COUNT EQU 10
EXPORT DEF GUIDE_OBJECTS EQU RAIN_OBJECTS + RAIN_COUNT
DEF GUIDE_COUNT EQU 3
DEF FLOTSAM_OBJECT EQU GUIDE_OBJECTS + GUIDE_COUNT
DEF SIGN_OBJECTS EQU FLOTSAM_OBJECT + 1
DEF SIGN_COUNT EQU 4
ASSERT SIGN_OBJECTS + SIGN_COUNT <= OBJECT_COUNT
ASSERT FLEET_OBJECTS + FLEET_SIZE / 2 * OBJECTS_PER_SHIP <= 10

DEF SHIP_PICTURE_TILES EQU 4
DEF SHOT_PICTURE_TILES EQU 2

; The captain's sails are full with the wind abeam or astern, flat when close to it, and slack when they do not draw.
RSRESET
DEF TRIM_FULL RB
DEF TRIM_CLOSE RB
DEF TRIM_SLACK RB
DEF TRIM_COUNT RB 0
DEF HEADINGS_DRAWN EQU HEADING_SOUTH + 1

; In a busy spell.
Sprites_Start:
    ld a, -1
    ld [wCaptainPicture], a
    ld hl, wShipKind
    call Ship_Load
    ; fallthrough

; Only the one picture of the captain's ship that shows is in VRAM.
Sprites_Trim:
    ld hl, hShipTargetX
    ld a, [hli]
    or [hl]
    ld b, TRIM_SLACK * HEADINGS_DRAWN
    jr z, .heading
    ld a, [wSailingWind]
    cp WIND_CALM
    jr z, .heading
    ldh a, [hShipHeading]
    ld hl, wWind
    sub [hl]
    and HEADING_COUNT - 1
    ld hl, .trims
    rst Lookup
    ld b, a
.heading
    ldh a, [hShipHeading]
    cp HEADINGS_DRAWN
    jr c, .picture
    cpl
    add HEADING_COUNT + 1
.picture
    add b
    ld hl, wCaptainPicture
    cp [hl]
    ret z
    ld [hl], a
    ld b, a
    ld a, [wShipClass]
    ASSERT TRIM_COUNT * HEADINGS_DRAWN == 15
    ld c, a
    swap a
    sub c
    add b
    ld e, SHIP_PICTURE_TILES * TILE_SIZE
    call Math_Multiply
    ld de, CaptainSprites
    add hl, de
    ldpair bc, BANK(CaptainSprites), ARTWORK_CAPTAIN
    jp Artwork_Request
; By the points from the wind to the heading.
.trims
    FOR POINTS, HEADING_COUNT
        db HEADINGS_DRAWN * (TRIM_CLOSE * (POINTS == 3 || POINTS == 5) + TRIM_SLACK * (POINTS == 4))
    ENDR

; The captain's ship must be in hand.
Sprites_DrawCaptain:
    call Sprites_Trim
    ld hl, wObjects
    jr Sprites_DrawShip

; Draws the ship in hand, which may be none, at its place in the fleet.
Sprites_DrawFleetShip:
    ld a, [wSeaTicks]
    rra
    ld a, [wFleetPlace]
    jr nc, .place
    xor FLEET_SIZE - 1
.place
    ASSERT OBJECTS_PER_SHIP * OBJECT_SIZE == 12
    ld l, a
    add a
    add l
    add a
    add a
    add FLEET_OBJECTS * OBJECT_SIZE
    ld l, a
    ld h, HIGH(wObjects)
    ; fallthrough

; in: hl = its objects
Sprites_DrawShip:
    push hl
    xor a
    ld de, OBJECT_SIZE
    REPT OBJECTS_PER_SHIP
        ld [hl], a
        add hl, de
    ENDR
    pop hl
    ldh a, [hShipKind]
    and a
    ret z
    call Sprites_DrawShot
    ldh a, [hIsGuardian]
    and a
    ret nz
    ldh a, [hShipFlash]
    and 2
    ret nz
    call Fleet_IsInSight
    ret nc

    push hl
    ldh a, [hShipKind]
    add a
    ld hl, .looks - 2
    rst Lookup
    ld d, a
    inc hl
    ld e, [hl]
    pop hl
    call .pose
    add a
    add a
    add d
    ld d, a
    ld a, [wSeaTicks] ; It bobs on the swell.
    swap a
    rra
    and 1
    add SHIP_SCREEN_Y - 10
    ld c, a
    ldh a, [hShipOffsetY]
    add c
    ld c, a
    ldh a, [hShipOffsetX]
    add SHIP_SCREEN_X - 8
    ld b, a
    jp Video_PutWideObject

; out: a = the picture after tile d, e mirrored or not
.pose
    ldh a, [hShipMood]
    cp MOOD_SINKING
    jr nz, .afloat
    ld d, TILE_FOUNDERING
    xor a
    ret
.afloat
    ld b, a
    ldh a, [hShipHeading]
    cp HEADING_SOUTH + 1
    jr c, .facing
    ASSERT OBJECT_FLIP_X == 1 << 5
    set 5, e
    cpl
    add HEADING_COUNT + 1
.facing
    ld c, a
    ldh a, [hShipKind]
    sub SHIP_CAPTAIN
    ret z
    cp SHIP_MONSTER - SHIP_CAPTAIN
    ld a, c
    ret nz
    ld a, b
    sub MOOD_SUBMERGED
    ret z
    ld a, [wSeaTicks]
    swap a
    and 1
    inc a
    ret

; By kind: the first tile and the CGB palette.
.looks
    db TILE_SHIP, 0, TILE_MERCHANT, 1, TILE_PIRATE, 2, TILE_PIRATE, 3, TILE_MONSTER, 3, TILE_GALLEON, 3, TILE_GALLEON, 0
    db TILE_GALLEON, 2, TILE_GALLEON, 2, TILE_GALLEON, 2

; in: hl = an object
; out: hl = the next
Sprites_DrawShot:
    ldh a, [hShipShotLife]
    and a
    jr nz, .draw
    ld a, OBJECT_SIZE
    rst Lookup
    ret
.draw
    ld a, [wShipX]
    ld b, a
    ldh a, [hShipShotX]
    sub b
    add SHIP_SCREEN_X - 4
    ld b, a
    ld a, [wShipY]
    ld c, a
    ldh a, [hShipShotY]
    sub c
    add SHIP_SCREEN_Y - 8
    ld c, a
    ldh a, [hShipShotKind]
    ASSERT SHOT_PICTURE_TILES == 2 && SHIP_PICTURE_TILES == 4
    add a
    add TILE_SHOT
    ld d, a
    ld e, 0
    jp Video_PutObject
