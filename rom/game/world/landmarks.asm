; Where the landmarks are. Each block of 4 by 4 cells has a site, and a site in the abyss has a landmark.
;
; Sites are three cells apart or more, so only one is ever in view, and all can share one set of tiles.

DEF SITE_SPACING EQU 4
; No landmark is this near home or an isle, whose own picture has those tiles.
DEF PLOT_CLEARANCE EQU 3
; An ocean has this many of the rare kinds.
DEF RARE_KINDS_CHOSEN EQU 16
DEF COMMON_KINDS_DEALT EQU 4
DEF KINDS_DEALT EQU RARE_KINDS_CHOSEN + COMMON_KINDS_DEALT

SECTION "Landmarks of this ocean", WRAM0
wDealtLandmarks: ds KINDS_DEALT

SECTION "Landmarks", ROM0

; Chooses the kinds that this ocean has, in the order that they stand in along a row.
; clobbers: a, bc, de, hl
Landmarks_Deal:
    ld hl, wShuffle
    ld de, wDealtLandmarks
    ld b, RARE_KINDS_CHOSEN
.number
    ld a, [hli]
    cp FIRST_SEQUEL - FIRST_RARE_LANDMARK
    jr nc, .number
    add FIRST_RARE_LANDMARK
    ld [de], a
    inc de
    dec b
    ld a, b
    ASSERT RARE_KINDS_CHOSEN == 4 * COMMON_KINDS_DEALT
    and 3
    jr nz, .number
    push hl
    ld a, b
    rra
    rra
    ld hl, .common
    rst Lookup
    pop hl
    ld [de], a
    inc de
    inc b
    dec b
    jr nz, .number
    ret
.common
    db LANDMARK_LIGHTHOUSE, LANDMARK_CASTAWAY, LANDMARK_LIGHTHOUSE, LANDMARK_SHRINE

; in: b, c = a cell
; out: b, c = the only site that can be seen from it
; clobbers: a, e, hl
Landmarks_SiteNear::
    inc c
    ld a, c
    and -SITE_SPACING
    ld c, a
    call .row
    and SITE_SPACING - 1
    ld e, a ; Each row of blocks is shifted, so that they show no grid.
    add b
    inc a
    and -SITE_SPACING
    sub e
    ld b, a
    ld a, SALT_SITE
    hash
    rra
    jr nc, .down
    inc b
.down
    rra
    ret nc
    inc c
    ret

; out: a = a hash of the row of blocks that c is in
.row
    ld a, c
    and -SITE_SPACING
    add SALT_SITE
    ld l, a
    ld h, HIGH(wShuffle)
    ld a, [hl]
    ret

; in: b, c = a site
; out: a = the kind of landmark that it would have
; clobbers: de, hl
Landmarks_KindAt::
    call Landmarks_FindLead
    jr nz, .dealt
    ld a, LANDMARK_END
    sub d
    ret
.dealt
    call Landmarks_SiteNear.row
    ld e, a
    and SITE_SPACING - 1
    add b
    rra
    srl a
    srl e
    srl e
    add e
.wrap
    sub KINDS_DEALT
    jr nc, .wrap
    add KINDS_DEALT
    ld e, a
    ld hl, .yielding
    rst Lookup
    ld hl, Landmarks_AddedCount
    cp [hl]
    jr c, .added
    ld a, e
    ld hl, wDealtLandmarks
    rst Lookup
    ret
.added
    add LANDMARK_END
    ret
; The order in which the kinds that are dealt give their sites to mods' kinds. The common ones never do.
.yielding
    FOR NUMBER, COMMON_KINDS_DEALT
        db NUMBER, SPARE_LANDMARKS, COMMON_KINDS_DEALT + NUMBER, SPARE_LANDMARKS, SPARE_LANDMARKS
    ENDR
    ASSERT @ - .yielding == KINDS_DEALT && SPARE_LANDMARKS == 2 * COMMON_KINDS_DEALT

; Mods change these: how many kinds they have added, and whose picture each has.
Landmarks_AddedCount:
    db 0
Landmarks_Looks:
    ds SPARE_LANDMARKS, LANDMARK_SHRINE

; in: a = a kind of landmark
; out: a = the kind whose picture it has
; clobbers: hl
Landmarks_Look::
    cp LANDMARK_END
    ret c
    ld hl, Landmarks_Looks - LANDMARK_END
    rst Lookup
    ret

; in: b, c = a cell
; out: z if a lead has put a sequel there, and then d = the sequels from that one on
; clobbers: a, e, hl
Landmarks_FindLead::
    ld hl, wLeads
    ldpair de, SEQUEL_COUNT, 2
    jp Places_Find

; in: b, c = the cell that has just been described
; out: a = its landmark, z if it has none
; clobbers: de, hl
Landmarks_At::
    ld a, [wCellKind]
    ASSERT CELL_SEA == 0
    and a
    jr nz, .none
    any_height
    jr nz, .none
    push bc
    call Landmarks_SiteNear
    pop de
    ld a, b
    xor d
    ld b, d
    ld d, a
    ld a, c
    xor e
    ld c, e
    or d
    jr nz, .none
    ld e, PLOT_CLEARANCE
    call Quest_LandingNear
    and a
    jr nz, .none
    call Landmarks_KindAt
    and a
    ret
.none
    xor a
    ret

MACRO name_landmark
    strings NAME_LENGTH, \2
    db ICON_\3
    ASSERT TILE_LANDMARK_\1 == (LANDMARK_\1 - 1) * LANDMARK_TILES
ENDM
EXPORT DEF LANDMARK_ENTRY_SIZE EQU NAME_LENGTH + 2

; in: a = a kind of landmark
; out: hl = its name, which is followed by its icon
; clobbers: a, de
Landmarks_Entry::
    ld e, LANDMARK_ENTRY_SIZE
    call Math_Multiply
    ld de, Landmarks_Entries - LANDMARK_ENTRY_SIZE
    add hl, de
    ret

; in: a = a kind of landmark
; out: a = its accent
; clobbers: de, hl
Landmarks_Accent::
    call Landmarks_Look
    ld e, LANDMARK_TILES
    call Math_Multiply
    ld de, .accents - LANDMARK_TILES
    add hl, de
    ld a, [hl]
    ret
.accents
    landmarks_tiles_traits

Landmarks_Entries::
    each_landmark name_landmark
    REPT SPARE_LANDMARKS
        strings NAME_LENGTH, "Mirage"
        db ICON_WONDER
    ENDR
