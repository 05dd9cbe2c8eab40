; Crake races the captain for one isle of each ring. Her time is the leagues that the captain sails.
;
; A fragment that she reaches first stays in that isle's waters, aboard her squadron, until it is taken back.

SECTION "Crake", ROMX

; In each new cell, and for a delay.
Crake_Sail::
    ld a, [wCrakeGoal]
    and a
    jr z, Crake_SetOut
    call Crake_CanRob
    jr nz, Crake_SetOut
    ld hl, wCrakeLeagues
    ld a, [hl]
    cp 2
    jr c, .arrive
    dec [hl]
    ret
.arrive
    ; She does not go in under the captain's guns.
    ld a, [wNearLanding]
    ld hl, wCrakeGoal
    cp [hl]
    ret z
    ld a, [hl]
    ld [hl], 0
    call Quest_News
    set ISLE_ROBBED, [hl]
    ret

; in: a = an isle
; out: z if its guardian is still unbeaten
; clobbers: a, hl
Crake_CanRob:
    add FLAG_DUELS_WON
    ld l, a
    ld h, 0
    jp Flags_Test

; Once the first fragment has been taken, she makes for the isle of the captain's ring that is farthest from the captain.
Crake_SetOut:
    ld hl, wCrakeGoal
    ld [hl], 0
    ld a, [wFragments]
    dec a
    cp ISLE_COUNT - 1
    ret nc
    add 2
    call Quest_Ring
    ld b, a
    add a
    add b
    inc a
    ld d, a
    ld e, 0 ; the farthest so far
    REPT ISLES_PER_RING
        ld a, d
        call Quest_News
        bit ISLE_ROBBED, [hl]
        jr nz, .content
        call .weigh
        inc d
    ENDR
    ld a, [wCrakeGoal]
    and a
    ret z
    call Crake_Passage
    ld [wCrakeLeagues], a
    ret
.content
    xor a
    ld [wCrakeGoal], a
    ret
.weigh
    ld a, d
    call Crake_CanRob
    ret nz
    push de
    call Places_ShipCell
    ld a, d
    ld d, b
    ld e, c
    call Quest_Cell
    call Clue_Offset
    ld a, d
    average e
    pop de
    cp e
    ret c
    ld e, a
    ld a, d
    ld [wCrakeGoal], a
    ret

; in: a = an isle
; out: a = the leagues that she needs for it
; clobbers: hl
Crake_Passage:
    call Quest_Ring
    ld hl, .leagues
    rst Lookup
    ret
.leagues
    db 50, 100, 160

; in: e = signed leagues
Crake_Delay::
    ld hl, wCrakeLeagues
    ld a, [hl]
    ld b, e
    ld c, 255
    call Math_AddWithin
    ld [hl], a
    ; fallthrough

; News of her reaches the captain.
; out: e = the isle that she has newly sailed for or robbed, or 0; d = 1 if robbed
Crake_Report::
    ld hl, wCrakeLeagues
    ld a, [hl]
    ld [wReportedLeagues], a
    ld a, [wCrakeGoal]
    ld hl, wReportedGoal
    cp [hl]
    ld [hl], a
    jr nz, .goal
    xor a
.goal
    ld e, a
    ld d, 0
    push de
    call .locate
    pop de
    ld b, ISLE_COUNT
.isle
    ld a, b
    call Quest_News
    bit ISLE_ROBBED, [hl]
    jr z, .next
    bit ISLE_REPORTED, [hl]
    jr nz, .next
    set ISLE_REPORTED, [hl]
    ld d, 1
    ld e, b
.next
    dec b
    jr nz, .isle
    ld a, e
    and a
    ret z
    ld c, EVENT_CRAKE_SAILS
    bit 0, d
    jp z, Mailbox_Post
    ld c, EVENT_CRAKE_ROBS
    jp Mailbox_Post

; She is put roughly a quarter, a half or three quarters of the way from home.
.locate
    ld a, [wCrakeGoal]
    and a
    ret z
    call Crake_Passage
    ld e, a
    srl e
    ld a, [wCrakeGoal]
    call Quest_Cell
    ld a, b
    ld b, HOME_X
    call .axis
    ld [wReportedCell], a
    ld a, c
    ld b, HOME_Y
    call .axis
    ld [wReportedCell + 1], a
    ret
; in: a = the isle's place on an axis, b = home's, e = half her passage
.axis
    ld d, a
    average b
    ld l, a
    ld a, [wCrakeLeagues]
    cp e
    jr nc, .blend
    ld b, l
    add a
    cp e
    jr nc, .blend
    ld b, d
.blend
    ld a, l
    average b
    and -4
    add 2
    ret
