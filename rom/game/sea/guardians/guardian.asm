; A guardian's fight. It has the first place of the fleet, and follows the pattern of its phase.
;
; A shot that breaks its rule mends it, so no number of lucky ones will do.

EXPORT DEF GUARDIAN_REACH EQU 16
; To come this near is to be hurt, unless it is dazed.
EXPORT DEF GUARDIAN_BODY EQU 10
DEF GUARDIAN_MENDING EQU 2 ; times the shot's power
EXPORT DEF DAZE_FRAMES EQU 220
EXPORT DEF CLOSE_RANGE EQU 38
EXPORT DEF FAR_RANGE EQU 52
EXPORT DEF STILL_SPEED EQU 6
EXPORT DEF SILENT_FRAMES EQU 200
DEF CHARGE_SPEED EQU 76
DEF PURSUIT_RIG EQU 30
; Within this of the range that it keeps, it circles.
DEF RANGE_SLACK EQU 10

; Makes the ship in hand the guardian a, as whole as it was when last seen.
Guardian_Begin:
    ld [wGuardian], a
    call Guardian_Resume
    ld a, [wGuardianHull]
    and a
    jr nz, .hull
    ld [wGuardianPhase], a
    call Guardian_Phase
.hull
    ldh [hShipHull], a
    ld [wGuardianHull], a
    xor a
    ld [wGuardianDaze], a
    ld [wIsGuardianWary], a
    call Fade_Flash
    ; fallthrough

; Starts the pattern of the phase.
Guardian_Restart:
    call Hazards_Clear
    ld a, -2
    ld [wGuardianStepAt], a
    ld a, STEP_HOLD
    ld [wGuardianStep], a
    xor a
    ld [wGuardianTell], a
    inc a
    ld [wGuardianWait], a
    call Guardian_Phase
    inc hl
    ld a, [hl]
    ld [wGuardianRule], a
    ret

; Finds wGuardian's entry, and asks for its pictures.
; clobbers: a, bc, de, hl
Guardian_Resume:
    ld a, [wGuardian]
    ld e, GUARDIAN_SIZE
    call Math_Multiply
    ld de, Guardians - GUARDIAN_SIZE
    add hl, de
    store_hl wGuardianEntry
    ld a, [wGuardian]
    dec a
    jp Artwork_ShowGuardian

; The first place of the fleet is about to be empty, or another ship's.
; clobbers: a, hl
Guardian_Dismiss:
    ld hl, wGuardian
    ld a, [hl]
    and a
    ret z
    xor a
    ld [hl], a
    FOR NUMBER, GUARDIAN_OBJECT_COUNT + HAZARD_COUNT
        ld [wObjects + (GUARDIAN_OBJECTS + NUMBER) * OBJECT_SIZE], a
    ENDR
    jp Hud_Outdate

; out: hl = its phase, a = that one's hull
Guardian_Phase:
    guardian_field GUARDIAN_PHASES
    ld a, [wGuardianPhase]
    ASSERT PHASE_SIZE == 4
    add a
    add a
    rst Lookup
    ret

; Once a frame, with it in hand.
Guardian_Act:
    ldh a, [hShipMood]
    cp MOOD_STRUCK
    jp nc, Hazards_Clear
    call Hazards_Run
    call Fleet_IsInSight
    ret nc
    ld hl, wGuardianDaze
    ld a, [hl]
    and a
    jr z, .awake
    dec [hl]
    jr Guardian_ChoosePose
.awake
    call Fleet_Range
    cp GUARDIAN_BODY
    call c, Guardian_Hurt
    ld hl, wGuardianTell
    ld a, [hl]
    and a
    jr z, .step
    dec [hl]
    call z, Guardian_Loose
    jr Guardian_ChoosePose
.step
    ld a, [wGuardianStep]
    cp STEP_CHARGE
    call z, Guardian_Trample
    ld hl, wGuardianWait
    dec [hl]
    call z, Guardian_NextStep
    ; fallthrough

; out: wIsGuardianOpen, wGuardianPose
Guardian_ChoosePose:
    call Guardian_IsOpen
    sbc a
    ld [wIsGuardianOpen], a
    and POSE_OPEN
    ld b, a
    ld a, [wGuardianTell]
    and a
    jr z, .pose
    ; A wary serpent rings without lifting its bell.
    ld a, [wGuardianRule]
    cp RULE_INTERRUPT
    jr nz, .tell
    ld a, [wIsGuardianWary]
    and a
    jr nz, .pose
.tell
    ld b, POSE_TELL
.pose
    ld a, b
    ld [wGuardianPose], a
    ret

Guardian_NextStep:
    call Guardian_Phase
    inc hl
    inc hl
    ld a, [hli]
    ld d, [hl]
    ld e, a
    ld a, [wGuardianStepAt]
    add 2
.read
    ld [wGuardianStepAt], a
    ld h, d
    ld l, e
    rst Lookup
    ASSERT STEP_REPEAT == 0
    and a
    jr z, .read
    ld [wGuardianStep], a
    ld b, a
    inc hl
    ld a, [hl]
    ld [wGuardianWait], a
    ld a, b
    cp STEP_MORTAR
    ret c
    ; It turns on the captain, and winds up.
    call Tactics_Sight
    ldh a, [hBearing]
    ldh [hShipHeading], a
    ldh a, [hShipOffsetX]
    cpl
    and 1 << 7
    ld [wIsGuardianMirrored], a
    guardian_field GUARDIAN_TELL
    ld [wGuardianTell], a
    call Guardian_Stop
    play Sound_Alarm
    jp Hazards_Lay

Guardian_Stop:
    xor a
    ldh [hShipVelocityX], a
    ldh [hShipVelocityY], a
    ldh [hShipTargetX], a
    ldh [hShipTargetY], a
    ret

; The warning is over.
Guardian_Loose:
    xor a
    ld [wIsGuardianWary], a
    ld a, [wGuardianStep]
    cp STEP_CHARGE
    ld hl, Sound_Cannon
    jp nz, Sound_Play
    ldh a, [hShipHeading]
    ld e, CHARGE_SPEED
    call Ship_Resolve
    ld a, b
    ldh [hShipVelocityX], a
    ldh [hShipTargetX], a
    ld a, c
    ldh [hShipVelocityY], a
    ldh [hShipTargetY], a
    ld hl, Sound_Thunder
    jp Sound_Play

Guardian_Trample:
    call Fleet_Range
    cp GUARDIAN_REACH
    call c, Guardian_Hurt
    ld a, [wGuardianWait]
    dec a
    ret nz
    jr Guardian_Stop

; One of its attacks has found the captain, who is safe while the last blow still shows.
Guardian_Hurt:
    ld a, [wShipFlash]
    and a
    ret nz
    guardian_field GUARDIAN_POWER
    ld b, a
    ld a, SHOT_ROUND
    jp Captain_Suffer

; Its turn to think.
; out: a = a heading, or NO_HEADING
Guardian_Steer:
    call Fleet_IsInSight
    ld a, PURSUIT_RIG
    ld c, 0
    jr nc, .go
    ld a, [wGuardianDaze]
    and a
    jr nz, .still
    ld a, [wGuardianStep]
    cp STEP_ROAM
    jr nz, .still
    guardian_field GUARDIAN_RANGE
    ld b, a
    ldh a, [hRange]
    sub b
    add RANGE_SLACK
    ld c, HEADING_COUNT / 2
    bit 7, a
    jr nz, .roam
    ld c, 2
    cp 2 * RANGE_SLACK
    jr c, .roam
    ld c, 0
    cp 3 * RANGE_SLACK
    ld a, PURSUIT_RIG
    jr nc, .go
.roam
    guardian_field GUARDIAN_RIG
; in: a = its rig, c = points off the captain's bearing
.go
    ldh [hShipRig], a
    ldh a, [hShipOffsetX]
    cpl
    and 1 << 7
    ld [wIsGuardianMirrored], a
    ldh a, [hBearing]
    add c
    jp Tactics_AvoidLand
.still
    ld a, NO_HEADING
    ret

; out: z if it is charging, and so holds its course
Guardian_IsCharging:
    ld a, [wGuardianTell]
    and a
    ret nz
    ld a, [wGuardianStep]
    cp STEP_CHARGE
    ret

; out: carry if a shot fired now would hurt it
Guardian_IsOpen:
    ld a, [wGuardianRule]
    load_entry .rules
    jp hl
.rules
    dw .resting, .dazed, .astern, .dazed, .close, .still, .windward, .far, .silence, .resting
.resting
    ld a, [wGuardianStep]
    sub STEP_REST
    cp 1
    ret
.dazed
    ld a, [wGuardianDaze]
    add -1
    ret
.astern
    ld a, [wIsGuardianMirrored]
    and a
    ld a, HEADING_COUNT - HEADING_EAST
    jr z, .toward
    ld a, HEADING_EAST
    jr .toward
.windward
    ld a, [wWind]
    add HEADING_COUNT / 2
; out: carry if the captain bears within a point of a from it
.toward
    ld hl, wGuardianBearing
    sub [hl]
    inc a
    and HEADING_COUNT - 1
    cp 3
    ret
.close
    call Fleet_Range
    cp CLOSE_RANGE
    ret
.far
    call Fleet_Range
    cp FAR_RANGE
    ccf
    ret
.still
    ld b, STILL_SPEED
    jp Captain_IsSlow
.silence
    ld a, [wSilence]
    cp SILENT_FRAMES
    ccf
    ret

; The captain's volley has reached it. It counts if the guardian is open, or was when the guns were fired.
; in: b = its power, c = the kind of shot
Guardian_Receive:
    ld a, [wIsGuardianOpen]
    ld hl, wWasGuardianOpen
    or [hl]
    jp nz, .hurt
    ld a, [wGuardianRule]
    cp RULE_CHAIN
    jr z, .chain
    cp RULE_INTERRUPT
    jr nz, .rebuff
    ld a, [wGuardianTell]
    and a
    jr nz, .daze
    jr .rebuff
.chain
    ld a, c
    cp SHOT_CHAIN
    jr nz, .rebuff
.daze
    ld hl, wIsGuardianWary
    ld a, [hl]
    and a
    jr nz, .wary
    inc [hl]
    call Guardian_Restart
    call Guardian_Stop
    ld a, DAZE_FRAMES
    ld [wGuardianDaze], a
    play Sound_DeepBell
    ld hl, .now
    jp Hud_Say
.wary
    ld hl, .notTwice
    jp Hud_Say
.notTwice
    message "It is wary. Wait!"
.now
    message "It reels! Now!"

.rebuff
    ld a, SHOT_MISS
    ld [wShipShotKind], a
    ld a, [wGuardianRule]
    push af
    ASSERT RULE_LANDED == 0 && GUARDIAN_MENDING == 2
    and a
    call nz, .mend
    pop af
    ld e, MESSAGE_LENGTH + 1
    call Math_Multiply
    ld de, Guardians_Rebuffs
    add hl, de
    call Hud_Say
    ld a, MESSAGE_FRAMES / 2 + MESSAGE_FRAMES / 8
    ld [wMessageWait], a
    ld hl, Sound_Refusal
    jp Sound_Play
.mend
    sla b
    call Guardian_Phase
    ld c, a
    ldh a, [hShipHull]
    cp c
    ret nc
    call Math_AddWithin
    ldh [hShipHull], a
    ld [wGuardianHull], a
    ret

.hurt
    xor a
    ld [wMessageWait], a
    ld c, SHOT_ROUND
    call Guns_Strike
    call Hud_Outdate
    ldh a, [hShipHull]
    ld [wGuardianHull], a
    and a
    ret z
    ld b, a
    ld a, [wGuardianPhase]
    cp MOST_PHASES - 1
    ret z
    call Guardian_Phase
    ld a, PHASE_SIZE
    rst Lookup
    cp b
    ret c
    ld hl, wGuardianPhase
    inc [hl]
    xor a
    ld [wGuardianDaze], a
    call Guardian_Restart
    call Guardian_Stop
    call Sea_Jolt
    play Sound_Thunder
    ld a, [wGuardian]
    cp GUARDIAN_CRAKE
    ld a, [wGuardianPhase]
    jr z, .rage
    xor a
.rage
    ld e, MESSAGE_LENGTH + 1
    call Math_Multiply
    ld de, Guardians_Rages
    add hl, de
    jp Hud_Say
