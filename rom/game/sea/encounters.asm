; Who is met where. A cell's hash decides, so racers on one route meet the same ships.

; Chances are in 256ths.
DEF ENCOUNTER_CHANCE EQU 44
DEF MERCHANT_SHARE EQU 92
DEF STORM_SHARE EQU 52
DEF MONSTER_SHARE EQU 32 ; in the abyss, outside the first ring; the rest are pirates
; In the navy's waters, where it keeps the pirates off.
DEF PATROLLED_CHANCE EQU 84
; Elsewhere, of the pirates that an outlaw would have met.
DEF HUNTER_SHARE EQU 110
DEF CALM_CELLS EQU 5
DEF HOME_WATERS EQU 4
DEF SPAWN_DISTANCE EQU 124

Encounters_Roll:
    ; A cell's cooldown ends when it falls off the list, which each day's sailing and each encounter move on by one.
    ld a, [wCellsSailed]
    and CELLS_PER_DAY - 1
    ld b, a
    call z, Encounters_Cool

    call Encounters_IsClear
    jp nz, Encounters_AddWanted
    ld [wIsDuelling], a
    call Duels_Due
    ret nz
    ld a, [wCalmCells]
    count_down
    ld [wCalmCells], a

    call Places_ShipCell
    call Encounters_IsBountyNear
    ld e, SHIP_WANTED
    jr c, .meet
    ld a, [wSiteKind]
    cp CELL_LAIR
    ld e, SHIP_MONSTER
    jr z, .ifFresh
    cp CELL_PORT
    ret z
    ld a, [wCalmCells]
    ld hl, wSiteLandmark
    or [hl]
    ret nz
    ld a, [wSeaKind]
    cp SEA_NAVY
    ld e, PATROLLED_CHANCE
    jr z, .roll
    ld e, ENCOUNTER_CHANCE
.roll
    ld a, SALT_ENCOUNTER
    call World_Hash
    cp e
    ret nc
    call Encounters_Choose
    ret c

.ifFresh
    push de
    ld hl, wCooldowns
    ldpair de, COOLDOWN_COUNT, 2
    call Places_Find
    push af
    call nz, Encounters_Cool
    pop af
    pop de
    ret z

; in: b, c = the cell, e = what is met
.meet
    push de
    call Places_Ring
    ld [wDanger], a
    pop de
    ld a, CALM_CELLS
    ld [wCalmCells], a
    ld a, e
    and a
    jp z, Storm_Start
    cp SHIP_MERCHANT
    jr nz, .spawn
    ld hl, wMerchantCell
    ld [hl], b
    inc hl
    ld [hl], c
.spawn
    push de
    announce EVENT_SHIP_SIGHTED
    pop de
    ; Pirates and the navy come in up to one more than the ring.
    ld d, 0
    ld a, e
    cp SHIP_NAVY
    jr z, .squadron
    cp SHIP_PIRATE
    jr nz, .ship
.squadron
    roll wFightStream, SALT_FIGHT
    push de
    ld e, a
    ld a, [wDanger]
    inc a
    call Math_Multiply
    pop de
    ld d, h
.ship
    push de
    call Encounters_Spawn
    pop de
    dec d
    bit 7, d
    jr z, .ship

.call
    ld a, e
    cp SHIP_NAVY
    jr nz, .cry
    ldh a, [hShipMood]
    cp MOOD_HOSTILE
    ld a, SHIP_NAVY
    sbc 0
.cry
    ld e, MESSAGE_LENGTH + 1
    call Math_Multiply
    ld de, .cries - SHIP_MERCHANT * (MESSAGE_LENGTH + 1)
    add hl, de
    call Hud_Say
    ld hl, Sound_Alarm
    jp Sound_Play

.cries
    strings MESSAGE_LENGTH, "A merchant sail!", "Sail ho! Pirates!", "The wanted pirate!", "Something stirs..."
    strings MESSAGE_LENGTH, "A navy patrol.", "The navy! For you!"

; The wanted pirate does not wait for the sea to be clear. He takes the last place of the fleet.
Encounters_AddWanted:
    ld a, [wStormWaves]
    ld hl, wIsDuelling
    or [hl]
    ret nz
    call Places_ShipCell
    call Encounters_IsBountyNear
    ret nc
    FOR PLACE_NUMBER, FLEET_SIZE
        ld a, [wFleet + PLACE_NUMBER * SHIP_SIZE]
        cp SHIP_WANTED
        ret z
    ENDR
    call Places_Ring
    ld [wDanger], a
    ld a, SHIP_WANTED
    announce EVENT_SHIP_SIGHTED
    ldpair de, FLEET_SIZE - 1, SHIP_WANTED
    call Encounters_Spawn
    ld e, SHIP_WANTED
    jp Encounters_Roll.call

; out: z and a = 0 if there is no storm, and no other ship
; clobbers: hl
Encounters_IsClear:
    ld a, [wStormWaves]
    FOR PLACE_NUMBER, FLEET_SIZE
        ld hl, wFleet + PLACE_NUMBER * SHIP_SIZE
        or [hl]
    ENDR
    ret

; A chore: brings on the ship that a scene has called for.
Encounters_Answer:
    ld a, [wCalledShip]
    sub SHIP_MERCHANT
    cp SHIP_NAVY - SHIP_MERCHANT + 1
    ret nc
    call Encounters_IsClear
    ret nz
    ld [wIsDuelling], a
    ld a, [wCalledShip]
    ld e, a
    call Places_ShipCell
    call Encounters_Roll.meet
    xor a
    ld [wCalledShip], a
    ret

; in: b, c = a cell, or b = 0 for none
Encounters_Cool:
    ld hl, wCooldowns
    ld a, (COOLDOWN_COUNT - 1) * 2
    ld e, 2
    jp Places_Remember

; in: b, c = the cell
; out: e = a kind of ship, or SHIP_NONE for a storm; carry in home waters
Encounters_Choose:
    call Places_Ring
    ld e, a
    ld a, d
    cp HOME_WATERS
    ret c
    ld d, e
    ld a, SALT_ENCOUNTER + 1
    call World_Hash
    ld e, SHIP_MERCHANT
    sub MERCHANT_SHARE
    jr c, .chosen
    ld hl, wSeaKind
    ld e, a
    ld a, [hl]
    cp SEA_NAVY
    jr z, .navy
    ld a, e
    ld hl, wSiteHeight
    inc [hl]
    dec [hl]
    jr nz, .pirates
    ld e, SHIP_NONE
    sub STORM_SHARE
    jr c, .chosen
    inc d
    dec d
    jr z, .pirates
    ld e, SHIP_MONSTER
    cp MONSTER_SHARE
    jr c, .chosen
.pirates
    ld e, SHIP_PIRATE
    call Reputation_Standing
    cp STANDING_OUTLAW
    jr nz, .chosen
    ld a, SALT_SITE
    call World_Hash
    cp HUNTER_SHARE
    jr nc, .chosen
.navy
    ld e, SHIP_NAVY
.chosen
    and a
    ret

; in: b, c = a cell
; out: carry if it is the wanted pirate's, or beside it
Encounters_IsBountyNear:
    ld hl, wBountyCell
    ld a, [hli]
    and a
    ret z
    sub b
    inc a
    cp 3
    ret nc
    ld a, [hl]
    sub c
    inc a
    cp 3
    ret

; The host's command.
Encounters_Summon::
    ld hl, wArguments
    ld a, [hli]
    cp FLEET_SIZE
    ret nc
    ld d, a
    ld a, [hli]
    ld e, a
    sub SHIP_MERCHANT
    cp SHIP_KINDS - SHIP_MERCHANT
    ret nc
    ld a, [hli]
    and 3
    ld [wDanger], a
    push hl
    call Encounters_Build
    pop hl
    ld a, d
    push hl
    ld hl, Encounters_Launch.quarters
    rst Lookup
    pop hl
    negate
    add [hl]
    jp Encounters_Launch

; Puts a ship just out of sight, ahead of the captain.
; in: d = its place in the fleet, e = its kind
Encounters_Spawn:
    call Encounters_Build
    has_relic FALSE_COLOURS
    jr z, .launch
    ld a, [wCalledShip]
    and a
    jr nz, .launch
    ld a, e
    cp SHIP_NAVY
    jr z, .deceive
    cp SHIP_PIRATE
    jr nz, .launch
.deceive
    ld a, MOOD_CALM
    ldh [hShipMood], a
.launch
    ld a, [wShipHeading]
    jr Encounters_Launch

; Takes in hand a new ship, as strong as wDanger makes it.
; in: e = its kind
; clobbers: a, bc, hl
Encounters_Build:
    ld hl, hShipKind
    ld bc, SHIP_SIZE
    xor a
    call Memory_Fill
    ld a, e
    ldh [hShipKind], a
    add a
    add a
    ld hl, .builds - 4 * SHIP_MERCHANT
    rst Lookup
    ld a, [wDanger]
    ldh [hShipGuns], a
    ld b, a
    ld a, [hli]
    ldh [hShipMood], a
    ld a, [hli]
    add b
    ldh [hShipRig], a
    ld a, [hli]
    inc b
.harden
    dec b
    jr z, .built
    add [hl]
    jr .harden
.built
    ldh [hShipHull], a
    cp MOST_CREW
    jr c, .manned
    ld a, MOST_CREW
.manned
    ldh [hShipCrew], a
    ld a, PIRATE_RELOAD_FRAMES
    ldh [hShipReload], a
    ldh a, [hShipKind]
    cp SHIP_NAVY
    ret nz
    ; The navy minds only outlaws, and those whom a scene has set it on.
    ld a, [wCalledShip]
    cp SHIP_NAVY
    ret z
    call Reputation_Standing
    cp STANDING_OUTLAW
    ret z
    ld a, MOOD_CALM
    ldh [hShipMood], a
    ret

; By kind: the mood, the rig, the hull and crew, and what each ring adds to those.
.builds
    db MOOD_CALM, 16, 14, 6
    db MOOD_HOSTILE, 21, 11, 9
    db MOOD_HOSTILE, 22, 24, 12
    db MOOD_HOSTILE, 16, 20, 12
    db MOOD_HOSTILE, 20, 24, 12
    db MOOD_HOSTILE, 22, 14, 9
    db MOOD_HOSTILE, 22, 20, 10
    db MOOD_HOSTILE, 26, 14, 8
    db MOOD_HOSTILE, 19, 28, 12

; Puts the ship in hand just out of sight.
; in: d = its place in the fleet, a = the bearing of the first place from the captain
Encounters_Launch:
    push af
    ld a, d
    and a
    call z, Guardian_Dismiss
    pop af
.keepingGuardian
    push de
    ld b, a
    ld a, d
    ld hl, .quarters
    rst Lookup
    add b
    push af
    add 3 ; A merchant crosses the captain's bow.
    and HEADING_COUNT - 1
    ldh [hShipHeading], a
    ld hl, wShipX
    ld de, hShipX
    ld bc, wShipVelocityX - wShipX
    call Memory_Copy
    pop af
    and HEADING_COUNT - 1
    ld e, SPAWN_DISTANCE
    call Ship_Resolve
    call Ship_Shift
    call Fleet_Measure
    ldh a, [hShipKind]
    call Artwork_ShowShip
    ; A squadron counts as a crowd at once, which spares this long frame its foam.
    ld hl, wFleetCount
    inc [hl]

    pop af
    ld hl, wFleetFittings
    push af
    rst Lookup
    ASSERT wFleetBurning == wFleetFittings + FLEET_SIZE && wFleetBlocked == wFleetBurning + FLEET_SIZE
    ld de, FLEET_SIZE
    REPT 3
        ld [hl], d
        add hl, de
    ENDR
    pop af
    ld e, SHIP_SIZE
    call Math_Multiply
    ld de, wFleet
    add hl, de
    jp Ship_Store

; By place in the fleet: points from the captain's heading.
.quarters
    db 0, 1, 7, 2
