; Looks for a place of some kind near another, for a rumour, a bounty, a treasure map or a lead.

; It is sought like a kind of cell, within half the reach.
DEF SCOUT_LANDMARK EQU CELL_EDGE + 1
DEF SCOUT_REACH EQU 16
DEF SCOUT_LEAST_DISTANCE EQU 4
DEF SCOUT_ROUNDS EQU 3 ; of 256 probes
; A probe costs a few hashes. Only this many promising ones get the full survey, which bounds the time.
DEF SCOUT_SURVEYS EQU 12
DEF FRAMES_PER_ROUND EQU 5
; A probe for a landmark looks through the leads too.
DEF MORE_FRAMES_FOR_SITES EQU 4
DEF FRAMES_PER_SURVEY EQU 2

; Finds a cell that a ship can reach, and that is neither charted nor doodled. In a busy spell.
; in: b, c = where from, d = the kind of cell, e = a random number
; out: b, c = the cell, or b = 0 if none was found
; clobbers: a, de, hl
World_Scout::
    ld hl, wScoutKind
    ld [hl], d
    inc hl
    ld a, b
    call .keepFromEdge
    ld a, c
    call .keepFromEdge
    ld [hl], SCOUT_SURVEYS
    ldpair bc, 0, SCOUT_ROUNDS
.round
    allow FRAMES_PER_ROUND
    ld a, [wScoutKind]
    cp SCOUT_LANDMARK
    ld a, MORE_FRAMES_FOR_SITES
    call z, Frame_Allow
.probe ; b counts the probes and c the rounds
    push bc
    push de
    call Scout_Probe
    pop de
    jr c, .found
    pop bc
    ld a, [wScoutSurveys]
    and a
    jr z, .none
    inc b
    jr nz, .probe
    inc e
    dec c
    jr nz, .round
.none
    ld b, 0
    ret
.found
    pop hl
    ret

.keepFromEdge
    cp SCOUT_REACH + RIM
    jr nc, .notBefore
    ld a, SCOUT_REACH + RIM
.notBefore
    cp -SCOUT_REACH - RIM
    jr c, .keep
    ld a, -SCOUT_REACH - RIM
.keep
    ld [hli], a
    ret

; in: b, e = which probe
; out: carry if it found what is sought, at b, c
Scout_Probe:
    ld c, e
    ld a, SALT_SCOUT
    call .offset
    ld d, a
    ld a, SALT_SCOUT + 3
    call .offset
    ld e, a
    call .isNear
    ld a, d
    call c, .isNear
    ccf
    ret nc
    ld hl, wScoutFrom
    ld a, [hli]
    add d
    ld b, a
    ld a, [hl]
    add e
    ld c, a

    call Scout_IsPromising
    ret nc
    call Fog_Test
    jr nz, .no
    call Places_FindDoodle
    jr z, .no
    ld hl, wScoutSurveys
    dec [hl]
    allow FRAMES_PER_SURVEY
    call World_Describe
    ld a, [wScoutKind]
    cp SCOUT_LANDMARK
    jr nz, .kind
    call Landmarks_At
    jr z, .no
    jr .reach
.kind
    ld hl, wCellKind
    cp [hl]
    jr nz, .no
    cp CELL_PORT
    scf
    ret z
.reach
    ld a, FACING_SOUTH
    ld [wCellFacing], a
    push bc
    call Cells_ReachesOpenWater
    pop bc
    ret
.no
    and a
    ret

.offset
    hash
    and 2 * SCOUT_REACH - 1
    sub SCOUT_REACH
    ld h, a
    ld a, [wScoutKind]
    cp SCOUT_LANDMARK
    ld a, h
    ret nz
    sra a
    ret

.isNear
    add SCOUT_LEAST_DISTANCE - 1
    cp 2 * SCOUT_LEAST_DISTANCE - 1
    ret

; out: carry if the cell b, c would be of the kind sought, were its corners right for that. For a landmark it moves
; to a site that no lead has taken.
Scout_IsPromising:
    ld a, [wScoutKind]
    cp CELL_PORT
    jp z, Cells_WantsPort
    cp SCOUT_LANDMARK
    jr z, .site
    ld de, 0
    call Cells_Classify
    ld hl, wScoutKind
    xor [hl]
    cp 1
    ret
.site
    call Landmarks_SiteNear
    call Landmarks_FindLead
    ret z
    scf
    ret
