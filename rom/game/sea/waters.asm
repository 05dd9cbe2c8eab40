; The sea that the ship is in: its rule, and what its patches do to a ship that sails into one.

DEF BREEZE_FRAMES EQU 200
DEF SQUALL_MOST_TATTERS EQU 3
DEF EDDY_POINTS EQU 3
DEF EDDY_FRAMES EQU 24
DEF FLOE_DAMAGE EQU 3
DEF MINE_DAMAGE EQU 5
; A floe is harmless below this speed.
DEF FLOE_SPEED EQU 24

; Loads the patches and the water, in a busy spell.
Waters_Load:
    allow 2
    ld d, SEA_KINDS - 1
.kind
    push de
    ld a, d
    call Water_Artwork
    ld bc, WATER_TILES * TILE_SIZE
    add hl, bc
    pop de
    ld e, 0
    call .pair
    inc e
    call .pair
    dec d
    jr nz, .kind
    ld a, [wSeaKind]
    and a
    ret z
    call Water_Artwork
    ld de, vLowTiles + TILE_DEEP * TILE_SIZE
    ld bc, WATER_TILES * TILE_SIZE
    jr .load
.pair
    push de
    push hl
    call Water_PatchPlace
    pop hl
    ld bc, UPLOAD_BYTES
    call .load
    pop de
    ret
.load
    ld a, BANK(WaterPhases)
    jp Video_Load

; In each new cell.
; out: nz if the ship has come into another sea
Waters_Survey:
    call Places_ShipCell
    call Seas_At
    ld hl, wSea
    ld b, [hl]
    ld [hl], a
    push af
    call Seas_Heading
    ld [wSeaHeading], a
    pop af
    push af
    call Seas_Kind
    ld [wSeaKind], a
    pop af
    cp b
    ret

Waters_Announce:
    ld a, -1
    ld [wWaterPair], a
    ld [wAreColorsStale], a
    ld a, [wSeaKind]
    announce EVENT_SEA
    ld a, [wIsFighting]
    and a
    ret nz
    ld a, [wSea]
    call Seas_Name
    ld hl, .name
    jp Hud_Say
.name
    message "The <FULL NAME.>"

; Tells the rule of a kind of sea, the first time that the ship is in one.
; out: hl = the hint, carry if it is due
Waters_Hint:
    ld a, [wSeaKind]
    and a
    ret z
    ld e, a
    call Flags_Mask
    ld hl, wSeaHints
    ld b, a
    and [hl]
    ret nz
    ld a, b
    or [hl]
    ld [hl], a
    ld a, MESSAGE_LENGTH + 1
    call Math_Multiply
    ld de, .rules - (MESSAGE_LENGTH + 1)
    add hl, de
    scf
    ret
.rules
    strings MESSAGE_LENGTH, "One wind, always.", "Calm. Chase a puff", "Fog hides the way.", "A current runs."
    strings MESSAGE_LENGTH, "Ice! Go round it.", "Weed clings.", "The navy patrols."

; Once a frame, before any ship moves: the trades hold the wind, and the doldrums take it away.
; out: wSailingWind
Waters_Blow:
    ld hl, wBreezeFrames
    ld a, [hl]
    count_down
    ld [hl], a
    ld b, a
    ld a, [wStormWaves]
    and a
    jr nz, .plain
    ld a, [wFairWindLeagues]
    and a
    jr nz, .fair
    ld a, [wSeaKind]
    cp SEA_TRADES
    jr z, .trades
    has_relic WIND_KNOT
    jr nz, .strong
    ld a, [wSeaKind]
    cp SEA_DOLDRUMS
    jr nz, .plain
    ld a, b
    cp 1
    ld a, WIND_BREEZE
    sbc 0
    jr .set
.fair
    ld a, [wShipHeading]
    inc a
    and HEADING_COUNT - 1
    jr .hold
.trades
    ld a, [wSeaHeading]
.hold
    ld hl, wWind
    sub [hl]
    call nz, Wind_Turn
    ld a, 1
    ld [wWindWait + 1], a
.strong
    ld a, WIND_STRENGTHS - 1
    ld [wWindStrength], a
.plain
    ld a, [wWindStrength]
.set
    ld [wSailingWind], a
    ret

; Every other frame, with the captain's ship in hand.
Waters_Touch:
    load_hl hShipX
    call Math_Eighth
    ld d, a
    load_hl hShipY
    call Math_Eighth
    ld e, a
    call Cache_Locate
    ld l, [hl]
    ld h, HIGH(TileTraits)
    ld a, [hl]
    ASSERT PATCH_SHIFT == 5
    swap a
    rra
    and SEA_KINDS - 1
    ld hl, wPatch
    ld b, [hl]
    ld [hl], a
    ret z
    cp SEA_DOLDRUMS
    jr z, .catsPaw
    ld c, a
    has_relic COPPER
    ld hl, wPilotLeagues
    or [hl]
    ret nz
    ld a, c
    cp SEA_WEED
    jp z, .weed
    cp b
    ret z
    load_entry .onEntering - 2
    jp hl
.onEntering
    dw .squall, .none, .none, .eddy, .floe, .none, .mine

.catsPaw
    ld hl, wBreezeFrames
    ld a, [hl]
    ld [hl], BREEZE_FRAMES
    and a
    ret nz
    ld hl, Sound_Gust
    jp Sound_Play

.squall
    ldh a, [hShipTatters]
    cp SQUALL_MOST_TATTERS
    ret nc
    inc a
    ldh [hShipTatters], a
    play Sound_Gust
    ld hl, .torn
    jp Hud_Say
.torn
    message "Squall! Sail torn."

.eddy
    ldh a, [hShipHeading]
    add EDDY_POINTS
    and HEADING_COUNT - 1
    ldh [hShipHeading], a
    ld a, EDDY_FRAMES
    ldh [hShipTurnWait], a
    play Sound_Splash
    jr .halve

.floe
    ld b, FLOE_SPEED
    call Captain_IsSlow
    ret c
    ld a, FLOE_DAMAGE
    ld hl, .holed
.harm
    ld [wPendingDamage], a
    call Hud_Say
    call .halve
    jr .halve
.holed
    message "Struck a floe!"
.none
    ret

.mine ; The navy shows honest ships the channel.
    call Reputation_Standing
    cp STANDING_HONEST
    ret z
    ld a, MINE_DAMAGE
    ld hl, .mined
    jr .harm
.mined
    message "A navy mine!"

.weed
    ld a, [wSeaTicks]
    and 2
    ret nz
.halve
    ld hl, hShipVelocityX
    sra [hl]
    ld hl, hShipVelocityY
    sra [hl]
    ret

; Adds the set of a current to the captain's move, within the speed that scrolling keeps up with.
; in and out: b, c = pixels across and down
Waters_Set:
    ; A pixel in four frames, which even a ship that beats into the wind can make way against.
    ld a, [wSeaTicks]
    and 2
    ret nz
    ld a, [wSiteKind]
    ASSERT CELL_SEA == 0
    and a
    ret nz
    ld a, [wSeaHeading]
    add a
    ld hl, Guns_Steps
    rst Lookup
    add b
    call .isWithin
    jr nc, .down
    ld b, e
.down
    inc hl
    ld a, [hl]
    add c
    call .isWithin
    ret nc
    ld c, e
    ret
.isWithin
    ld e, a
    add TOP_SPEED / 32
    cp 2 * TOP_SPEED / 32 + 1
    ret
