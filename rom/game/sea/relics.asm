; The rules of those relics that act by themselves. The others are where the rule that they change is.

EXPORT DEF BURNING_PLANKS EQU 4
DEF FRAMES_PER_BURN EQU 32
EXPORT DEF RAM_POWER EQU 8
DEF RAM_REACH EQU 14
DEF RAM_SPEED EQU 20
EXPORT DEF LEAGUES_PER_MENDING EQU 4

; A chore: turns to the page of a relic that is waiting, once the sea is clear. Then it does not return.
Relics_Await:
    ld a, [wRelicsFound]
    ld hl, wRelicsTried
    sub [hl]
    ld hl, wGuardianHoard
    or [hl]
    ret z
    call Encounters_IsClear
    ret nz
    ld sp, wStackTop
    call Video_Leave
    farjump Relics_Offer

; In each new cell.
Relics_Mend:
    ld a, [wCellsSailed]
    and LEAGUES_PER_MENDING - 1
    ret nz
    has_relic NEEDLE
    jr z, .adze
    ld a, [wShipTatters]
    count_down
    ld [wShipTatters], a
.adze
    has_relic ADZE
    ret z
    ld b, 1
    jp Stores_MendHull

; Fire eats the hull of the ship in hand, down to its last plank.
; in: hl = the planks that its fire has yet to take
Relics_Burn:
    ld a, [wSeaTicks]
    and FRAMES_PER_BURN - 1
    ret nz
    or [hl]
    ret z
    dec [hl]
    ldh a, [hShipHull]
    cp 2
    ret c
    dec a
    ldh [hShipHull], a
    ld a, FLASH_FRAMES / 2
    ldh [hShipFlash], a
    jp Wake_Splinter

; The captain's ram, against the ship in hand.
Relics_Ram:
    has_relic RAM
    ret z
    ldh a, [hShipMood]
    dec a
    cp MOOD_SUBMERGED - MOOD_FLEEING
    ret nc
    ldh a, [hShipFlash]
    ld hl, hIsGuardian
    or [hl]
    ret nz
    call Fleet_Range
    cp RAM_REACH
    ret nc
    ld b, RAM_SPEED
    call Captain_IsSlow
    ret c
    call Captain_LoseWay
    ldpair bc, RAM_POWER, SHOT_ROUND
    jp Guns_Strike

; The ship has no hull left.
; out: nz if the phoenix has raised it, and is spent
Relics_Revive:
    has_relic PHOENIX
    ret z
    ld a, RELIC_PHOENIX
    call Stores_FindRelic
    ld [hl], RELIC_NONE
    call Stores_Refit
    call Stores_FullHull
    srl a
    ld [wShipHull], a
    jingle FANFARE
    call Sea_Jolt
    say .risen
    or 1
    ret
.risen
    message "The phoenix rises!"
