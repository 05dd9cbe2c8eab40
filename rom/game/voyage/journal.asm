; The journal: the part of a voyage that holds what the captain has learnt and done at sea.

SECTION "Journal", ROM0

; The lists have changed, so the next checkpoint takes them too.
; clobbers: a
Journal_NoteChange::
    ld a, 1
    ld [wAreListsStale], a
    ret

; in: b, c = a cell
; out: z if its landmark, or what its port offers once, has been used up
; clobbers: a, de, hl
Journal_HasVisited::
    ld hl, wVisited
    ldpair de, VISITED_COUNT, 2
    jp Places_Find

; in: b, c = a cell
; clobbers: a, de, hl
Journal_NoteVisit::
    ld hl, wVisited
    ld a, (VISITED_COUNT - 1) * 2
    ld e, 2
    call Places_Remember
    jr Journal_NoteChange

; in: hl = a byte that counts leagues, a = how many to add
; clobbers: a
Journal_Extend::
    add [hl]
    ld [hl], a
    ret nc
    ld [hl], 255
    ret

; in: a = a signed change
; clobbers: a, bc, hl
Reputation_Change::
    ld hl, wReputation
    ld b, a
    ld a, [hl]
    add MOST_REPUTATION
    ld c, 2 * MOST_REPUTATION
    call Math_AddWithin
    sub MOST_REPUTATION
    cp [hl]
    ret z
    ld [hl], a
    ld c, EVENT_REPUTATION
    jp Mailbox_Post

; out: a = the standing
Reputation_Standing::
    ld a, [wReputation]
    add MOST_REPUTATION
    cp MOST_REPUTATION - STANDING_REPUTATION + 1
    jr c, .outlaw
    cp MOST_REPUTATION + STANDING_REPUTATION
    ld a, STANDING_HONEST
    sbc 0
    ret
.outlaw
    ld a, STANDING_OUTLAW
    ret

DEF STANDING_LENGTH EQU 7

; in: hl = the place for the standing's name
; clobbers: a, bc, de, hl
Reputation_Print::
    push hl
    call Reputation_Standing
    ld e, STANDING_LENGTH + 1
    call Math_Multiply
    ld de, .names
    add hl, de
    ld d, h
    ld e, l
    pop hl
    jp Text_String
.names
    strings STANDING_LENGTH, " Outlaw", "Unknown", " Honest"

SECTION "Journal's start", ROMX

; Writes the first entries, in a busy spell: of a new voyage, or of one that was saved with no journal.
Journal_Begin::
    ld hl, wIsJournalBegun
    ld a, [wIsInAttract]
    or [hl]
    ret nz
    inc [hl]
    allow 2
    ld a, BOTTLE_LEAGUES
    ld [wClueWait], a
    load_hl wCellsSailed
    or l
    call nz, .keepMarks
    ; A clue of each shape, to the three inner isles.
    ldpair bc, HOME_X, HOME_Y
    ldpair de, 1, CLUE_WEDGE | SOURCE_PORT
    call .clue
    ldpair de, 2, CLUE_SEA | SOURCE_PORT
    call .clue
    ldpair de, SCOUT_LANDMARK, 0
    farcall World_Scout
    inc b
    dec b
    ldpair de, 3, CLUE_RING | SOURCE_LANDMARK
    jr nz, .ring
    ldpair bc, HOME_X, HOME_Y
    ld e, CLUE_RING | SOURCE_PORT
.ring
    call Fog_Reveal
    call .clue
    jp Quest_Seek
.clue
    farcall Clues_Add
    ret

; Such a voyage had marked the next isle, those that it had charted, and those that it had heard of.
.keepMarks
    ld hl, wHints
    res CLUES_HINT, [hl]
    ; Its guardians were other ships. Any that are still about fight on as common enemies, and the duel starts afresh.
    ld a, [wDuel]
    cp DUEL_FLAGSHIP
    jr z, .forgetDuel
    cp DUEL_FIRST_AMBUSH
    jr nc, .nextIsle
.forgetDuel
    xor a
    ld [wDuel], a
    ld [wIsDuelling], a
.nextIsle
    call Quest_NextLanding
    cp LANDING_HOME
    call nz, .mark
    ld a, ISLE_COUNT
.isle
    push af
    call Quest_Cell
    call Fog_Test
    jr nz, .marked
    call Places_FindDoodle
    jr nz, .next
.marked
    pop af
    push af
    call .mark
.next
    pop af
    dec a
    jr nz, .isle
    ret
.mark
    call Quest_News
    set ISLE_SEEN, [hl]
    ret
