; Broadsides. A volley flies square to the ship's heading, and carries the ship's own way with it.

EXPORT DEF SHOT_SPEED EQU 3
EXPORT DEF SHOT_FLIGHT EQU 26
DEF GRAPE_FLIGHT EQU 16
EXPORT DEF LONG_NINES_FLIGHT EQU 8
EXPORT DEF QUICK_MATCH_FRAMES EQU 14
EXPORT DEF DOUBLE_SHOT_RANGE EQU 40
EXPORT DEF IRON_SIDES_PLANKS EQU 2
EXPORT DEF SPLASH_FRAMES EQU 10
DEF SPLASH_LOAN EQU 28 ; A splash does not cut short a noise with more frames left than this.
EXPORT DEF HIT_REACH EQU 10
DEF FLASH_FRAMES EQU 20
; A volley's power is this, and 2 for each level of guns.
DEF LEAST_POWER EQU 4
; Reloading takes this, less one and a half frames for each of the crew.
DEF RELOAD_FRAMES EQU 140
DEF RUM_RELOAD_FRAMES EQU 20
DEF LEAST_RELOAD_FRAMES EQU RELOAD_FRAMES - MOST_CREW * 3 / 2 - RUM_RELOAD_FRAMES
ASSERT LEAST_RELOAD_FRAMES - QUICK_MATCH_FRAMES > SHOT_FLIGHT, "one volley at a time"

; Once it has landed, a shot's kind is only its picture.
DEF SHOT_HIT EQU SHOT_KINDS
DEF SHOT_MISS EQU SHOT_KINDS + 1

; A pixel along each heading.
Guns_Steps:
    db 0, -1, 1, -1, 1, 0, 1, 1, 0, 1, -1, 1, -1, 0, -1, -1

; in: b = a bearing
; out: z if the ship in hand has guns that point that way
; clobbers: a
Guns_Bear:
    ldh a, [hShipHeading]
    sub b
    and HEADING_COUNT - 1
    jr z, .ahead
    cp HEADING_COUNT / 2
    jr z, .astern
    and HEADING_COUNT / 2 - 1
    cp 2
    ret
.ahead
    ldh a, [hShipFittings]
    cpl
    and 1 << (RELIC_BOW_CHASER - 1)
    ret
.astern
    ldh a, [hShipFittings]
    cpl
    and 1 << (RELIC_STERN_CHASER - 1)
    ret

; Fires the guns of the ship in hand.
; in: a = the kind of shot, b = a bearing on the side to fire to, d = frames to add to the reload
Guns_Fire:
    ldh [hShipShotKind], a
    cp SHOT_GRAPE
    ld a, SHOT_FLIGHT + SPLASH_FRAMES
    jr nz, .life
    ld a, GRAPE_FLIGHT + SPLASH_FRAMES
.life
    ld c, a
    has_fitting LONG_NINES, hShipFittings
    jr z, .fly
    ld a, LONG_NINES_FLIGHT
.fly
    add c
    ldh [hShipShotLife], a
    has_fitting QUICK_MATCH, hShipFittings
    jr z, .reload
    ld a, d
    sub QUICK_MATCH_FRAMES
    ld d, a
.reload
    ldh a, [hShipCrew]
    cp MOST_CREW
    jr c, .crew
    ld a, MOST_CREW
.crew
    ld c, a
    srl a
    add c
    ld c, a
    ld a, RELOAD_FRAMES
    sub c
    add d
    ldh [hShipReload], a

    call Guns_Bear
    ld a, b
    jr z, .aim
    ldh a, [hShipHeading]
    ld c, a
    ld a, b
    sub c
    and HEADING_COUNT / 2
    add 2
    add c
.aim
    and HEADING_COUNT - 1
    ldh [hShipShotHeading], a
    ld e, SHOT_SPEED
    call Ship_Resolve
    ldh a, [hShipVelocityX]
    call .wholePixels
    add b
    ldh [hShipShotStepX], a
    ldh a, [hShipVelocityY]
    call .wholePixels
    add c
    ldh [hShipShotStepY], a
    ldh a, [hShipX]
    ldh [hShipShotX], a
    ldh a, [hShipY]
    ldh [hShipShotY], a
    call Wake_Smoke
    ld hl, Sound_Cannon
    jp Sound_Play

.wholePixels
    add 16
    REPT 5
        sra a
    ENDR
    ret

; Moves the volley of the ship in hand.
; out: carry if it is in the air
; clobbers: a, hl
Guns_Fly:
    ld hl, hShipShotLife
    ld a, [hl]
    and a
    ret z
    dec a
    ld [hli], a
    cp SPLASH_FRAMES
    ccf
    ret nc
    jr nz, .fly
    ld [hl], SHOT_MISS
    ldh a, [hNoiseLoan]
    cp SPLASH_LOAN
    ret nc
    push bc
    play Sound_Splash
    pop bc
    and a
    ret
.fly
    ld hl, hShipShotX
    ldh a, [hShipShotStepX]
    add [hl]
    ld [hli], a
    ldh a, [hShipShotStepY]
    add [hl]
    ld [hl], a
    scf
    ret

; Tests the volley of the ship \1, whose fittings are \3, against the ship \2. Returns from the routine on a miss.
; in: c = the reach of a hit
; out: c = the kind of shot, b = its power, which is half as much again from ahead or astern
MACRO land_shot
    ld a, [\1ShotX]
    ld hl, \2X
    call Guns_IsNear
    ret nc
    ld a, [\1ShotY]
    ld hl, \2Y
    call Guns_IsNear
    ret nc
    ld a, [\1Guns]
    add a
    add LEAST_POWER
    ld b, a
    ld a, [\1ShotHeading]
    ld hl, \2Heading
    xor [hl]
    and HEADING_COUNT / 2 - 1
    call z, Guns_Redouble
    has_fitting DOUBLE_SHOT, \3
    call nz, Guns_DoubleShot
    ld hl, \1ShotLife
    ld a, SPLASH_FRAMES
    ld [hli], a
    ld c, [hl]
    ld [hl], SHOT_HIT
ENDM

; out: carry if a is within c of [hl]
Guns_IsNear:
    sub [hl]
    add c
    ld l, c
    sla l
    inc l
    cp l
    ret

; in and out: b = a power
Guns_DoubleShot:
    push bc
    call Fleet_Range
    pop bc
    cp DOUBLE_SHOT_RANGE
    ret nc
Guns_Redouble:
    ld a, b
    srl a
    add b
    ld b, a
    ret

; Iron sides take some of a blow, but never all.
; in: hl = the fittings of the ship that is struck; in and out: b = the power
Guns_Blunt:
    bit RELIC_IRON_SIDES - 1, [hl]
    ret z
    REPT IRON_SIDES_PLANKS
        dec b
        jr z, .least
    ENDR
    ret
.least
    inc b
    ret

; The volley of the ship in hand, against the captain.
Guns_Threaten:
    call Guns_Fly
    ret nc
    ld c, HIT_REACH
    land_shot hShip, wShip, hShipFittings
    has_fitting BURNING_SHOT, hShipFittings
    jr z, .harm
    ld a, BURNING_PLANKS
    ld [wShipBurning], a
.harm
    ld a, c
    jp Captain_Suffer

; The captain's volley, against the ship in hand.
Guns_Receive:
    ld a, [wShipShotLife]
    cp SPLASH_FRAMES + 1
    ret c
    ldh a, [hShipMood]
    cp MOOD_SUBMERGED
    jr c, .afloat
    ret nz
    has_relic HARPOON
    ret z
.afloat
    ldh a, [hIsGuardian]
    and a
    ld c, HIT_REACH
    jr z, .test
    ld c, GUARDIAN_REACH
.test
    land_shot wShip, hShip, wRelics
    has_relic WAR_DRUM
    jr z, .drummed
    ld hl, wShipReload
    srl [hl]
.drummed
    ldh a, [hIsGuardian]
    and a
    jp nz, Guardian_Receive
    has_relic BURNING_SHOT
    jr z, .struck
    fleet_byte wFleetBurning
    ld [hl], BURNING_PLANKS
.struck
    ldh a, [hShipKind]
    cp SHIP_MONSTER
    jr nz, Guns_Strike
    ld c, SHOT_ROUND ; It has neither sails nor crew.
    ; fallthrough

; Harms the ship in hand.
; in: b = the power, c = the kind of shot
Guns_Strike:
    ld hl, hShipFittings
    call Guns_Blunt
    push bc
    ld a, c
    ld hl, hShipHull
    call Guns_Harm
    call Wake_Splinter
    pop bc
    ldh a, [hIsGuardian]
    and a
    jp nz, Prizes_Judge
    call Fleet_IsCrowded
    call c, Guns_Report
    jp Prizes_Judge

; Says what is left of what the shot c has struck.
Guns_Report:
    ld a, c
    ld hl, hShipHull
    rst Lookup
    dec c
    jr nz, .tell
    negate
    add MOST_TATTERS
.tell
    ld e, a
    ld d, 0
    call Text_SetNumber
    ld a, c
    inc a
    ld e, MESSAGE_LENGTH + 1
    call Math_Multiply
    ld de, .reports
    add hl, de
    jp Hud_Say
.reports
    strings MESSAGE_LENGTH, "Foe's hull: <#>", "Foe's sails: <#>", "Foe's crew: <#>"

; Round shot holes the hull, chain shot tears the sails and grapeshot fells the crew. Each also costs a plank.
; in: hl = a ship's hull, a = the kind of shot, b = its power
Guns_Harm:
    ASSERT wShipTatters == wShipHull + SHOT_CHAIN && wShipCrew == wShipHull + SHOT_GRAPE && wShipFlash == wShipHull + 3
    push hl
    and a
    jr z, .lessen
    ld c, a
    ld a, [hl]
    count_down
    ld [hli], a
    dec c
    jr nz, .crew
    ld a, b
    srl a
    inc a
    add [hl]
    cp MOST_TATTERS
    jr c, .store
    ld a, MOST_TATTERS
    jr .store
.crew
    inc hl
.lessen
    ld a, [hl]
    sub b
    jr nc, .store
    xor a
.store
    ld [hl], a
    pop hl
    ld a, wShipFlash - wShipHull
    rst Lookup
    ld [hl], FLASH_FRAMES
    ld hl, Sound_Hit
    jp Sound_Play
