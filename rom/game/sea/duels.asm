; Battles that must be won: the guardian of each isle, and the rival.
;
; A duel is due near its landing until every ship of it is beaten, and the pier is barred until then. Whoever is left
; comes back as often as it takes, so no ship that strays or runs aground can hold up the voyage.

DEF DUEL_REACH EQU 2
; A guardian gives up the chase beyond this many cells from its pier.
DEF GUARDIAN_LEASH EQU 5
DEF DUEL_TICKS EQU 64
; Ships that stay out of sight for this many of those are brought up afresh.
DEF DUEL_PATIENCE EQU 8

RSRESET
DEF DUEL_KIND RB
DEF DUEL_HULL RB
DEF DUEL_GUNS RB
DEF DUEL_RIG RB
DEF DUEL_STYLE RB
DEF DUEL_ESCORTS RB
DEF DUEL_ESCORT_KIND RB
DEF DUEL_ESCORT_RING RB
DEF DUEL_NEXT RB
DEF DUEL_CRY RB MESSAGE_LENGTH + 1
DEF DUEL_SIZE RB 0

; Its kind, hull, guns and rig, its favourite shot, and the frames that it saves on reloading.
MACRO leader
    ASSERT \3 <= MOST_GUNS
    db SHIP_\1, \2, \3, \4, SHOT_\5 + (\6) * STYLE_HASTE
ENDM

; How many, their kind, and the ring that they are as strong as.
MACRO escorts
    db \1, SHIP_\2, \3
ENDM

; The cry, and the duel that follows.
MACRO herald
    db \2
    strings MESSAGE_LENGTH, \1
ENDM

; A guardian has its own entry in the roster. Here it has the level that its bounty goes by, and its cry.
MACRO guardian_duel
    leader GALLEON, 0, \1, 0, ROUND, 0
    escorts 0, PIRATE, 0
    herald \2, DUEL_NONE
ENDM

Duels:
    guardian_duel 0, "The Gull Queen!"
    guardian_duel 0, "The Bell Serpent!"
    guardian_duel 0, "The Stone Barge!"
    guardian_duel 1, "The Magpie!"
    guardian_duel 1, "The Great Eel!"
    guardian_duel 1, "The Moon Crab!"
    guardian_duel 3, "The Fire Ship!"
    guardian_duel 3, "The Wrecker!"
    guardian_duel 3, "The Drowned King!"
    ASSERT @ - Duels == (DUEL_FIRST_AMBUSH - 1) * DUEL_SIZE
    leader WANTED, 32, 1, 23, ROUND, 0
    escorts 1, PIRATE, 0
    herald "Crake's scouts!", DUEL_NONE

    leader WANTED, 60, 2, 24, CHAIN, 10
    escorts 2, PIRATE, 1
    herald "Crake's hunters!", DUEL_NONE

    leader PIRATE, 30, 1, 25, CHAIN, 0
    escorts 3, PIRATE, 1
    herald "Crake's vanguard!", DUEL_LINE

    leader WANTED, 60, 2, 23, GRAPE, 10
    escorts 2, PIRATE, 2
    herald "Her battle line!", DUEL_FLAGSHIP

    guardian_duel MOST_GUNS, "Crake herself!"
    ASSERT @ - Duels == (DUEL_ROBBERS - 1) * DUEL_SIZE
    leader WANTED, 28, 0, 22, ROUND, 0
    escorts 1, PIRATE, 0
    herald "Crake was first!", DUEL_NONE
    leader WANTED, 52, 2, 23, ROUND, 0
    escorts 2, PIRATE, 0
    herald "Crake was first!", DUEL_NONE
    leader WANTED, 72, 3, 24, ROUND, 0
    escorts 2, PIRATE, 1
    herald "Crake was first!", DUEL_NONE

; out: a = the field \1 of wDuel, hl = its address
; clobbers: de
MACRO duel_field
    ld a, \1
    call Duels_Field
ENDM

Duels_Field:
    push af
    ld a, [wDuel]
    ld e, DUEL_SIZE
    call Math_Multiply
    ld de, Duels - DUEL_SIZE
    add hl, de
    pop af
    rst Lookup
    ret

; In each new cell.
Duels_Survey:
    call Places_ShipCell
    ld e, DUEL_REACH
    call Quest_LandingNear
    ld [wNearLanding], a
    and a
    ret nz
    ld a, [wGuardian]
    and a
    ret z
    ld a, [wFleet + SHIP_AT_MOOD]
    cp MOOD_STRUCK
    ret nc
    call Places_ShipCell
    ld e, GUARDIAN_LEASH
    call Quest_LandingNear
    and a
    ret nz
    ld [wFleet], a
    announce EVENT_ESCAPE
    ld hl, .gone
    jp Hud_Say
.gone
    message "It turns for home."

; out: a = the duel that is due here, z if there is none
; clobbers: b, hl
Duels_Due:
    ld a, [wNearLanding]
    and a
    ret z
    ld b, a
    cp LANDING_HOME
    jr z, .challenge
    call Duels_Flag
    call Flags_Test
    jr z, .due
    ld a, b
    call Quest_News
    bit ISLE_ROBBED, [hl]
    jr z, .challenge
    ld a, b
    call Quest_HasFragment
    jr nz, .challenge
    ld a, b
    call Quest_Ring
    add DUEL_ROBBERS
    ret
.challenge
    ld hl, wChallengeLanding
    ld a, [hld]
    cp b
    ld b, [hl]
    jr z, .due
    ld b, DUEL_NONE
.due
    ld a, b
    and a
    ret

; in: a = a duel
; out: hl = the flag that is set once it is won
Duels_Flag:
    add FLAG_DUELS_WON
    ld l, a
    ld h, 0
    ret

; Once a frame: brings up the ships of a duel that is due, unless they are there. Any other ships make off.
Duels_Watch:
    ld a, [wSeaTicks]
    and DUEL_TICKS - 1
    ld hl, wStormWaves
    or [hl]
    ret nz
    call Duels_Due
    ret z
    ld c, a
    call Duels_Guardian
    jr z, .due
    ; A guardian keeps to the open water off its pier.
    ld a, [wNearLanding]
    push bc
    call Quest_Cell
    ld a, [wShipCellY]
    sub c
    pop bc
    cp 2
    ret nc
.due
    ld a, [wIsDuelling]
    and a
    jr z, .summon
    ld hl, wDuelPatience
    ld a, [wNearestRange]
    inc a
    jr z, .unseen
    ld [hl], 0
.unseen
    inc [hl]
    ld a, [hl]
    cp DUEL_PATIENCE
    jr nc, .summon

    ld hl, wFleet
    ld de, SHIP_SIZE
    ld b, FLEET_SIZE
.ship
    ld a, [hl]
    and a
    jr z, .next
    push hl
    ld a, wShipMood - wShipKind
    rst Lookup
    pop hl
    cp MOOD_SINKING
    ret z
    call Fleet_IsHostile
    ret c
.next
    add hl, de
    dec b
    jr nz, .ship

.summon
    ld hl, wDuel
    ld a, c
    cp [hl]
    ld [hli], a
    jr z, .again
    ld [hl], 0
    push af
    xor a
    ld [wGuardianHull], a
    pop af
.again
    ASSERT wIsDuelling == wDuel + 2 && wDuelPatience == wDuel + 3
    inc hl
    ld [hli], a
    ld [hl], 0
    announce EVENT_DUEL_START
    ld a, [wNearLanding]
    ld [wDuelLanding], a
    duel_field DUEL_ESCORT_RING
    ld [wDanger], a
    call Guardian_Dismiss
    ld d, FLEET_SIZE - 1
.place
    push de
    call Duels_Launch
    pop de
    dec d
    bit 7, d
    jr z, .place
    duel_field DUEL_CRY
    call Hud_Say
    ld hl, Sound_Alarm
    jp Sound_Play

; in: c = a duel
; out: a = its guardian, z if it has none
Duels_Guardian:
    ld a, c
    cp DUEL_FIRST_AMBUSH
    jr c, .found
    cp DUEL_FLAGSHIP
    ld a, GUARDIAN_CRAKE
    jr z, .found
    xor a
.found
    and a
    ret

; Fills the place d of the fleet, or empties it.
Duels_Launch:
    ld b, d
    ld a, d
    ld e, SHIP_SIZE
    call Math_Multiply
    ld de, wFleet
    add hl, de
    ld [hl], SHIP_NONE
    ld a, b
    call Flags_Mask
    ld hl, wDuelBeaten
    and [hl]
    ret nz
    duel_field DUEL_ESCORTS
    cp b
    ret c
    inc hl
    ld e, [hl]
    inc b
    dec b
    push bc
    call z, .leader
    call nz, Encounters_Build
    pop de

    ; The moat before a pier is sure to be open water, to the east and the west.
    call Site_HasPier
    ld a, [wShipHeading]
    jp nz, Encounters_Launch.keepingGuardian
    ld a, [wSeaTicks]
    ASSERT DUEL_TICKS == 64
    swap a
    and HEADING_SOUTH
    add HEADING_EAST
    jp Encounters_Launch.keepingGuardian

.leader
    duel_field DUEL_KIND
    push hl
    ld e, a
    call Encounters_Build
    pop hl
    inc hl
    ld a, [hli]
    ldh [hShipHull], a
    ldh [hShipCrew], a
    ld a, [hli]
    ldh [hShipGuns], a
    ld a, [hli]
    ldh [hShipRig], a
    ld a, [hl]
    ldh [hShipStyle], a
    ld a, [wDuel]
    ld c, a
    call Duels_Guardian
    call nz, Guardian_Begin
    xor a
    ret

; The ship in hand has been beaten.
; out: carry if that has won a duel, and the HUD has said so
Duels_Strike:
    ld a, [wIsDuelling]
    and a
    ret z
    ld a, [wFleetPlace]
    call Flags_Mask
    ld hl, wDuelBeaten
    or [hl]
    ld [hl], a
    ld b, a
    duel_field DUEL_ESCORTS
    inc a
    call Flags_Mask
    dec a
    xor b
    ret nz

    ld a, [wDuel]
    announce EVENT_DUEL_WON
    ld a, [wDuel]
    cp DUEL_ROBBERS
    jr nc, .recover
    call Duels_Flag
    call Flags_Set
    ld a, [wDuel]
    cp DUEL_FIRST_AMBUSH
    jr nc, .rival
    ld [wGuardianHoard], a
    ld hl, .open
    jr .tell
.rival
    duel_field DUEL_NEXT
    ld [wChallenge], a
    and a
    ld hl, .routed
    jr z, .tell
    ld hl, .more
.tell
    call Hud_Say
    jingle FANFARE
    scf
    ret

.recover
    ld a, [wDuelLanding]
    call Quest_TakeFragment
    xor a
    ld [wDuel], a
    ld [wIsDuelling], a
    ld hl, .recovered
    jr .tell
.recovered
    message "Her fragment! Won!"
.open
    message "The pier is open!"
.routed
    message "They are routed!"
.more
    message "More sails ahead!"
