; The mailbox, through which a host hears of events and gives commands, and the checkpoint of the voyage.
; On hardware nothing ever writes a command.

EXPORT DEF MAILBOX EQU $C000
EXPORT DEF MAILBOX_VERSION EQU 1
EXPORT DEF EVENT_RING_SIZE EQU 16

; Events, with their detail.
RSRESET
EXPORT DEF EVENT_VOYAGE_START RB ; the slot, with its class of ship and any of SEED_ROLLED and WITH_NAVIGATOR
EXPORT DEF EVENT_VOYAGE_CONTINUE RB ; the slot
EXPORT DEF EVENT_VOYAGE_SUSPEND RB ; the slot
EXPORT DEF EVENT_VOYAGE_END RB ; the slot
EXPORT DEF EVENT_DOCK RB
EXPORT DEF EVENT_DEPART RB
EXPORT DEF EVENT_BUY RB ; the good
EXPORT DEF EVENT_SELL RB ; the good
EXPORT DEF EVENT_UPGRADE RB ; which
EXPORT DEF EVENT_RUMOUR RB ; its subject
EXPORT DEF EVENT_SHIP_SIGHTED RB ; its kind
EXPORT DEF EVENT_SHIP_SUNK RB ; its kind
EXPORT DEF EVENT_SHIP_TAKEN RB ; its kind
EXPORT DEF EVENT_ESCAPE RB
EXPORT DEF EVENT_STORM_START RB
EXPORT DEF EVENT_STORM_END RB ; the waves that did harm
EXPORT DEF EVENT_BOUNTY_PAID RB
EXPORT DEF EVENT_TREASURE RB
EXPORT DEF EVENT_SINKING RB ; how many there have been
EXPORT DEF EVENT_LAND RB ; the landing
EXPORT DEF EVENT_EMBARK RB ; the landing
EXPORT DEF EVENT_ROOM RB ; its number in its group
EXPORT DEF EVENT_FRAGMENT RB ; the isle
EXPORT DEF EVENT_DUEL_START RB ; the duel
EXPORT DEF EVENT_DUEL_WON RB ; the duel
EXPORT DEF EVENT_VICTORY RB
EXPORT DEF EVENT_SEA RB ; the kind of the one that the ship has come into
EXPORT DEF EVENT_CLUE RB ; the isle
EXPORT DEF EVENT_ISLE_SIGHTED RB ; the isle
EXPORT DEF EVENT_LANDMARK RB ; the kind of the one whose scene begins
EXPORT DEF EVENT_LEAD RB ; the kind of landmark that it leads to
EXPORT DEF EVENT_REPUTATION RB ; what it is now, signed
EXPORT DEF EVENT_CRAKE_SAILS RB ; the isle, when the news comes
EXPORT DEF EVENT_CRAKE_ROBS RB ; the same
EXPORT DEF EVENT_RELIC_OFFERED RB ; which
EXPORT DEF EVENT_RELIC RB ; the one that is taken

; Commands, with their arguments.
RSRESET
EXPORT DEF COMMAND_NONE RB
EXPORT DEF COMMAND_START RB ; the slot, whose voyage is replaced, as EVENT_VOYAGE_START has it, and the seed
EXPORT DEF COMMAND_SUMMON RB ; a place in the fleet, a kind of ship, the ring that it is of, and its bearing
EXPORT DEF COMMAND_CONTINUE RB ; the slot
EXPORT DEF SEED_ROLLED EQU 1 << 7 ; Nobody chose it.
EXPORT DEF WITH_NAVIGATOR EQU 1 << 6
EXPORT DEF CLASS_SHIFT EQU 4 ; two bits
EXPORT DEF SLOT_BITS EQU $0F

; An order to a ship of the fleet stands for one of its turns to think.
EXPORT DEF ORDER_GIVEN EQU 1 << 7
EXPORT DEF ORDER_PILOTED EQU 1 << 6 ; It tacks, and keeps off the land.
EXPORT DEF ORDER_SHOT_SHIFT EQU 4 ; two bits: 1 more than the kind of shot to fire
DEF ORDER_HEADING EQU $0F ; or NO_HEADING

SECTION "Mailbox", WRAM0[MAILBOX]
wMailbox::
    ds 4 + 1 ; "9ISL" and the version
wCheckpointVersion: db
wCheckpointSize: dw
wCheckpoint: dw ; the address of the newest whole one, or 0 while no voyage is played
wEventCount: db ; It wraps.
wEvents: ds EVENT_RING_SIZE * 2
wCommand: db ; The game clears it when it has been taken.
wArguments: ds 1 + SEED_SIZE
wVoyageAddress: dw
wSlot:: db
wMode:: db
wOrders: ds FLEET_SIZE ; The game clears each as it is taken.

    export_offset MAILBOX_CHECKPOINT, wCheckpoint, wMailbox
    export_offset MAILBOX_EVENT_COUNT, wEventCount, wMailbox
    export_offset MAILBOX_EVENTS, wEvents, wMailbox
    export_offset MAILBOX_COMMAND, wCommand, wMailbox
    export_offset MAILBOX_VOYAGE, wVoyageAddress, wMailbox
    export_offset MAILBOX_SLOT, wSlot, wMailbox
    export_offset MAILBOX_ORDERS, wOrders, wMailbox
    export_offset MAILBOX_MODE, wMode, wMailbox

DEF CHECKPOINT_CHUNK EQU 16
DEF CHECKPOINT_CHUNKS EQU (VOYAGE_SIZE + CHECKPOINT_CHUNK - 1) / CHECKPOINT_CHUNK

DEF CHUNKS_BEFORE_LISTS EQU (wLists - wVoyage + CHECKPOINT_CHUNK - 1) / CHECKPOINT_CHUNK

SECTION "Checkpoint", WRAM0, ALIGN[4]
wCheckpointCopy: ds CHECKPOINT_CHUNKS * CHECKPOINT_CHUNK

SECTION "Mailbox routines", ROM0

; clobbers: a, bc, de, hl
Mailbox_Start::
    ld hl, wVoyage
    store_hl wVoyageAddress
    ld hl, .heading
    ld de, wMailbox
    ld bc, wCheckpoint - wMailbox
    jp Memory_Copy

.heading
    db "9ISL", MAILBOX_VERSION, VOYAGE_VERSION
    dw VOYAGE_SIZE

; in: c = the event, a = its detail
; clobbers: a, b, hl
Mailbox_Post::
    ld b, a
    ld a, [wIsInAttract]
    and a
    ret nz
    ld a, [wEventCount]
    and EVENT_RING_SIZE - 1
    add a
    ld hl, wEvents
    rst Lookup
    ld [hl], c
    inc hl
    ld [hl], b
    ld hl, wEventCount
    inc [hl]
    ret

; Copies the voyage for the host. Meanwhile the host is turned to the voyage itself, which is whole and stands still.
; clobbers: a, bc, de, hl
Mailbox_Checkpoint::
    ld hl, wAreListsStale
    ld a, [hl]
    ld [hl], 0
    and a
    ld b, CHECKPOINT_CHUNKS
    jr nz, .copy
.withoutLists
    ld b, CHUNKS_BEFORE_LISTS
.copy
    ld a, [wIsInAttract]
    and a
    ret nz
    ld hl, wVoyage
    call Mailbox_Publish
    ld hl, wVoyage
    ld de, wCheckpointCopy
.chunk
    REPT CHECKPOINT_CHUNK - 1
        ld a, [hli]
        ld [de], a
        inc e
    ENDR
    ld a, [hli]
    ld [de], a
    inc de
    dec b
    jr nz, .chunk
    ld hl, wCheckpointCopy
    ; fallthrough

; A host looks between instructions, so the address is written by a single one.
; in: hl = the checkpoint, or 0
; clobbers: a, hl
Mailbox_Publish::
    di
    ld [wBorrowedStack], sp
    ld sp, hl
    ld [wCheckpoint], sp
    load_hl wBorrowedStack
    ld sp, hl
    reti

; Takes a command, if there is one. One with bad arguments is dropped.
; clobbers: a, bc, de, hl
Mailbox_Poll::
    ld hl, wCommand
    ld a, [hl]
    and a
    ret z
    ld [hl], COMMAND_NONE
    inc hl
    cp COMMAND_START
    jr z, .start
    cp COMMAND_CONTINUE
    jr z, .continue
    cp COMMAND_SUMMON
    ret nz
    ld a, [wMode]
    cp MODE_SEA
    ret nz
    farcall Encounters_Summon
    ret

.continue
    ld a, [hl]
    cp VOYAGE_SLOTS
    ret nc
    ld sp, wStackTop
    push af
    call .leave
    pop af
    ld [wSlot], a
    farcall Saves_Load
    ld a, [wStatus]
    cp STATUS_UNDER_WAY
    jr z, .sail
    farjump Title
.sail
    farjump Sea_Continue

.leave
    call Video_Leave
    farcall Saves_Suspend
    ret

.start
    ld a, [hl]
    and SLOT_BITS
    cp VOYAGE_SLOTS
    ret nc
    ld a, [hl]
    and 3 << CLASS_SHIFT
    cp CLASS_COUNT << CLASS_SHIFT
    ret nc
    ld a, [hli]
    ld sp, wStackTop
    push af
    REPT SEED_SIZE / 2
        ld a, [hli]
        ld c, a
        ld a, [hli]
        ld b, a
        push bc
    ENDR
    call .leave
    pop hl
    store_hl wSeed + 2
    pop hl
    store_hl wSeed
    pop bc
    ld a, b
    and $FF - SLOT_BITS
    ld [wSeedOrigin], a
    xor b
    ld [wSlot], a
    farjump Sea_NewVoyage
