; What the lookout makes out in each new cell: a landmark, the sign of an isle, and the isle itself.

; An isle's sign is met where the square of the distance from its island's middle is at most this.
EXPORT DEF SIGN_REACH_SQUARED EQU 8
EXPORT DEF SPYGLASS_REACH_SQUARED EQU 18
; That middle is this far north of its pier.
EXPORT DEF ISLAND_MIDDLE EQU 1

; Shows the landmark that can be seen from here, or the isle.
Lookout_ChoosePicture:
    ld a, [wNearLanding]
    dec a
    cp ISLE_COUNT
    jr nc, .landmark
    ld e, LANDMARK_TILES * TILE_SIZE
    call Math_Multiply
    ld de, IsleTiles
    ld b, BANK(IsleTiles)
    ld a, NO_ACCENT
    jr .show
.landmark
    call Places_ShipCell
    call Landmarks_SiteNear
    call Landmarks_KindAt
    call Landmarks_Look
    push af
    dec a
    ld e, LANDMARK_TILES * TILE_SIZE
    call Math_Multiply
    pop af
    push hl
    call Landmarks_Accent
    pop hl
    ld de, LandmarkTiles
    ld b, BANK(LandmarkTiles)
.show
    add hl, de
    ld c, a
    ld a, [wAccent]
    sub c
    jr z, .request
    ld [wAreColorsStale], a
    ld a, c
    ld [wAccent], a
.request
    ld c, ARTWORK_PLACE
    jp Artwork_Request

; out: wIsLandmarkFresh, nz if it is
Lookout_ReadLandmark:
    ld a, [wSiteLandmark]
    and a
    call nz, .isFresh
    ld [wIsLandmarkFresh], a
    and a
    ret
.isFresh
    call Places_ShipCell
    call Journal_HasVisited
    ret nz
    xor a
    ret

Lookout_CallLandmark:
    call Lookout_ReadLandmark
    ret z
    ld a, [wIsFighting]
    and a
    ret nz
    ld a, [wSiteLandmark]
    call Landmarks_Entry
    ld de, wTextName
    call Text_Append
    ld hl, Waters_Announce.name
    jp Hud_Say

; Finds the isle whose sign is here, and sights it if its pier is in a cell that is charted from here.
; out: wSignIsle, wSignHeading
Lookout_Watch:
    call Places_ShipCell
    ld hl, wPlots + PLOT_SIZE
    ld e, 1
.isle
    ld a, [hli]
    ld d, a
    sub b
    add 4
    cp 2 * 4 + 1
    call c, .isInReach
    jr c, .found
    inc hl
    inc hl
    inc e
    ld a, e
    sub ISLE_COUNT + 1
    jr nz, .isle
.none
    xor a
    ld [wSignIsle], a
    ret
.isInReach
    ASSERT SPYGLASS_REACH_SQUARED < 5 * 5
    push hl
    push de
    ld a, [hl]
    sub ISLAND_MIDDLE
    ld e, a
    call Clue_Square
    has_relic SPYGLASS
    ld hl, -SIGN_REACH_SQUARED - 1
    jr z, .reach
    ld hl, -SPYGLASS_REACH_SQUARED - 1
.reach
    add hl, de
    ccf
    pop de
    pop hl
    ret

.found
    ld a, e
    ld e, [hl]
    push af
    call Math_Bearing
    ld [wSignHeading], a
    ld a, c
    cp b
    jr c, .farther
    ld b, c
.farther
    pop af
    ld c, a
    call Quest_HasFragment
    jr nz, .none
    ld hl, wSignIsle
    ld a, [hl]
    ld [hl], c
    cp c
    push bc
    call nz, .callSign
    pop bc
    has_relic SPYGLASS
    cp 1
    ld a, 2
    sbc 0
    cp b
    ret c
    ld a, c
    call Quest_Sight
    ret nz
    ld [wWaypoint], a
    ld a, [wSignIsle]
    call Quest_Cell
    call Fog_Reveal
    ld a, [wSignIsle]
    call Quest_Name
    jingle FANFARE
    ld hl, .sighted
    jp Hud_Say
.sighted
    db "Land! <FULL NAME.>!", 0
    ASSERT STRLEN("Land! !") + LANDING_NAME_LENGTH <= MESSAGE_LENGTH

.callSign
    ld a, c
    push af
    ld e, SIGN_TILES * TILE_SIZE
    call Math_Multiply
    ld de, SignSprites - SIGN_TILES * TILE_SIZE
    add hl, de
    ldpair bc, BANK(SignSprites), ARTWORK_SIGN
    call Artwork_Request
    pop af
    ld e, a
    call Quest_IsSeen
    jr nz, Lookout_Listen
    ld a, e
    ld e, MESSAGE_LENGTH + 1
    call Math_Multiply
    ld de, Lookout_Signs - (MESSAGE_LENGTH + 1)
    add hl, de
    call Hud_Say
    ; fallthrough

; A chore, too.
Lookout_Listen:
    ld a, [wSignIsle]
    and a
    ret z
    load_entry .sounds - 2
    jp Sound_Play
.sounds
    dw Sound_Gull, Sound_DeepBell, Sound_Bump, Sound_Coin, Sound_Hop, Sound_Splash, Sound_Crumble, Sound_Gust, Sound_Fall

Lookout_Signs:
    strings MESSAGE_LENGTH, "Gulls! Follow them", "A bell! Follow it.", "Dust! Follow it.", "Magpies! Follow!"
    strings MESSAGE_LENGTH, "Glints! Follow on.", "Fish! Follow them.", "Smoke! Follow it.", "A beam! Follow it."
    strings MESSAGE_LENGTH, "Wisps! Follow them"

; The signs cross the screen toward their isle's pier.
Lookout_DrawSigns:
    ld a, [wIsFighting]
    ld hl, wGuardian
    or [hl]
    ld b, a
    ld hl, wObjects + SIGN_OBJECTS * OBJECT_SIZE
    ld a, [wSignIsle]
    and a
    jr z, .hide
    inc b
    dec b
    jr nz, .hide
    call Fleet_IsCrowded
    jr c, .draw
.hide
    xor a
    cp [hl]
    ret z
    ld de, OBJECT_SIZE
    REPT SIGN_COUNT
        ld [hl], a
        add hl, de
    ENDR
    ret
.draw
    push hl
    ld a, [wSignHeading]
    add a
    ld hl, Guns_Steps
    rst Lookup
    inc hl
    ld c, [hl]
    ld hl, wSignPlace
    add [hl]
    ld [hli], a
    ld b, a
    ld a, c
    add [hl]
    ld [hl], a
    ld c, a
    pop hl
    ld a, [wSeaTicks]
    rra
    rra
    and 2
    add TILE_SIGN
    ld d, a
    REPT SIGN_COUNT
        ld a, c
        add 53
        and 127
        ld c, a
        add OBJECT_Y_OFFSET / 2
        ld [hli], a
        ld a, b
        add 37
        and 127
        ld b, a
        add (SCREEN_WIDTH - 128) / 2 + OBJECT_X_OFFSET
        ld [hli], a
        ld a, d
        ld [hli], a
        ld a, SIGN_PALETTE
        ld [hli], a
    ENDR
    ret

; A chore: reads out the clue of a prize or a bottle.
Lookout_CallClue:
    ld hl, wPendingClue
    ld a, [hl]
    and a
    ret z
    ld e, a
    ld a, [wMessageWait]
    cp MESSAGE_FRAMES / 2
    ret nc
    ld [hl], 0
    call Places_ShipCell
    farcall Clues_Give
    ld a, [wClueIsle]
    and a
    ret z
    call Quest_Name
    play Sound_Paper
    ld hl, .clue
    jp Hud_Say
.clue
    db "A clue: <FULL NAME.>", 0
    ASSERT STRLEN("A clue: ") + LANDING_NAME_LENGTH <= MESSAGE_LENGTH
