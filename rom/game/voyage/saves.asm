; The battery save: three voyages and the logbook. All of it runs in busy spells.
;
; Each is kept as a pair of records. A save overwrites the older of the two, and marks it as being written until its
; last byte is there, so the power can fail at any write. Fog is not doubled: its bits are only ever set.

EXPORT DEF RECORD_BANK EQU VOYAGE_SLOTS
EXPORT DEF RECORD_STRIDE EQU 1200
EXPORT DEF LOGBOOK_STRIDE EQU 496
DEF LOGBOOK_PAIR EQU VOYAGE_SLOTS

RSRESET
EXPORT DEF RECORD_MARK RB
EXPORT DEF RECORD_MAGIC RB 4
EXPORT DEF RECORD_SUM RW ; a CRC of all that follows
EXPORT DEF RECORD_VERSION RB
EXPORT DEF RECORD_SEQUENCE RB ; It wraps.
EXPORT DEF RECORD_CONTENTS RB 0
EXPORT DEF MARK_WRITING EQU $5A
EXPORT DEF MARK_WRITTEN EQU $C3

DEF LOGBOOK_ENTRIES EQU 18
EXPORT DEF LOGBOOK_SIZE EQU 1 + LOGBOOK_ENTRIES * SUMMARY_SIZE
ASSERT RECORD_CONTENTS + VOYAGE_SIZE <= RECORD_STRIDE && RECORD_CONTENTS + LOGBOOK_SIZE <= LOGBOOK_STRIDE

; The state of a record.
RSRESET
DEF FOUND_GOOD RB
DEF FOUND_TORN RB
DEF FOUND_BLANK RB
DEF FOUND_DAMAGED RB

; The state of a pair, in wPairState. Those from PAIR_EMPTY on hold nothing.
RSRESET
DEF PAIR_GOOD RB
DEF PAIR_HALF RB ; One record is damaged, and may have been the newer.
DEF PAIR_EMPTY RB
DEF PAIR_LOST RB

SECTION "Records", SRAM[$A000], BANK[RECORD_BANK]
sVoyages: ds VOYAGE_SLOTS * 2 * RECORD_STRIDE
sLogbook: ds 2 * LOGBOOK_STRIDE

; It is read only between voyages.
SECTION UNION "Sea or shore", WRAMX, BANK[1], ALIGN[8]
wLogbook:: ds LOGBOOK_SIZE ; the number of entries, then those, newest first

SECTION "Save state", WRAM0
wPair:
wPairNewer: dw
wPairOlder: dw
wPairContents: dw
wPairSize: dw
wPairFirstSize: dw ; in a record of version 1
wPairState:: db

SECTION "Saves", ROMX

; Finishes whatever a power cut interrupted.
Saves_Recover::
    FOR SLOT, VOYAGE_SLOTS
        ld a, SLOT
        call .slot
    ENDR
    ret

.slot
    ld [wSlot], a
    call Saves_Load
    ld a, [wStatus]
    cp STATUS_CLEARING
    jr z, Saves_FinishStart
    cp STATUS_ENDED
    jr z, Saves_FinishEnd
    ret

; Saves wVoyage as a new one in wSlot. The old voyage is whole until the first record is, and gone after.
Saves_Start::
    ld a, STATUS_CLEARING
    call Saves_SaveAs
    ; fallthrough

Saves_FinishStart:
    call Fog_Clear
    ld a, STATUS_UNDER_WAY
    ; fallthrough

; So that neither record is left from before.
; in: a = the status
Saves_SaveBothAs:
    call Saves_SaveAs
    jr Saves_Save

; Moves wVoyage from its slot to the logbook.
Saves_End::
    call Saves_Leave
    ld a, STATUS_ENDED
    call Saves_SaveAs
    ; fallthrough

Saves_FinishEnd:
    call Saves_LoadLogbook
    ld hl, wLogbook + 1
    ld de, wSummary
    ld b, SUMMARY_SIZE
.compare
    ld a, [de]
    inc de
    cp [hl]
    inc hl
    jr nz, .add
    dec b
    jr nz, .compare
    jr .written ; before the power failed

.add
    ld hl, wLogbook
    ld a, [hl]
    cp LOGBOOK_ENTRIES
    adc 0
    ld [hli], a
    ld a, (LOGBOOK_ENTRIES - 1) * SUMMARY_SIZE
    ld e, SUMMARY_SIZE
    call Places_Remember
    ld hl, wSummary
    ld de, wLogbook + 1
    ld bc, SUMMARY_SIZE
    call Memory_Copy
.written
    REPT 2
        ld a, LOGBOOK_PAIR
        call Pair_Write
    ENDR
    ld a, STATUS_EMPTY
    jr Saves_SaveBothAs

; Saves the voyage in play, if there is one, and stops playing it.
Saves_Suspend::
    ld a, [wIsUnderWay]
    and a
    ret z
    ld a, [wSlot]
    announce EVENT_VOYAGE_SUSPEND
    call Saves_Save
    ; fallthrough

Saves_Leave:
    xor a
    ld [wIsUnderWay], a
    ld h, a
    ld l, a
    jp Mailbox_Publish

; in: a = the status
Saves_SaveAs:
    ld [wStatus], a
    ; fallthrough

; Saves wVoyage in wSlot.
Saves_Save::
    ld a, [wSlot]
    jr Pair_Write

; out: wLogbook
Saves_LoadLogbook::
    ld a, LOGBOOK_PAIR
    jr Pair_Read

; out: wVoyage from wSlot, and wPairState
Saves_Load::
    ld a, [wSlot]
    ; fallthrough

; What a pair does not hold reads as zeros: all of it, or the journal of a voyage of version 1.
; in: a = the pair
Pair_Read:
    call Pair_Open
    call Pair_Contents
    push hl
    xor a
    call Memory_Fill
    pop de
    ld a, [wPairState]
    cp PAIR_EMPTY
    jp nc, Sram_Close
    load_hl wPairNewer
    ld a, RECORD_VERSION
    rst Lookup
    call Pair_StoredSize
    ASSERT RECORD_CONTENTS - RECORD_VERSION == 2
    inc hl
    inc hl
    call Memory_Copy
    jp Sram_Close

; in: a = the pair
Pair_Write:
    call Pair_Open
    allow 3
    load_hl wPairNewer
    ld a, RECORD_SEQUENCE
    rst Lookup
    inc a
    push af
    load_hl wPairOlder
    ld a, MARK_WRITING
    ld [hli], a
    ld d, h
    ld e, l
    ld hl, Pair_Magic
    ld bc, RECORD_SUM - RECORD_MAGIC
    call Memory_Copy
    inc de
    inc de
    ld a, VOYAGE_VERSION
    ld [de], a
    inc de
    pop af
    ld [de], a
    inc de
    call Pair_Contents
    call Memory_Copy

    load_hl wPairOlder
    push hl
    call Pair_Sum
    ld a, e
    ld [hli], a
    ld [hl], d
    pop hl
    ld [hl], MARK_WRITTEN
    jp Sram_Close

; out: hl = the contents in RAM, bc = their size
; clobbers: a
Pair_Contents:
    load_hl wPairSize
    ld b, h
    ld c, l
    load_hl wPairContents
    ret

; in: hl = a record's version
; out: bc = the size of its contents
; clobbers: a
Pair_StoredSize:
    ld a, [hl]
    push hl
    ld hl, wPairSize
    dec a
    jr nz, .read
    ld hl, wPairFirstSize
.read
    ld c, [hl]
    inc hl
    ld b, [hl]
    pop hl
    ret

; Opens the RAM, and finds which of a pair's records is the newer good one.
; in: a = the pair
Pair_Open:
    ld e, wPairState - wPair
    call Math_Multiply
    ld de, .pairs
    add hl, de
    ld de, wPair
    ld bc, wPairState - wPair
    call Memory_Copy
    allow 5
    ld a, RECORD_BANK
    call Sram_Open

    load_hl wPairNewer
    call Pair_Check
    push bc
    load_hl wPairOlder
    call Pair_Check
    pop de ; d, e = the first's state and sequence, b, c = the second's
    ld a, b
    ASSERT FOUND_GOOD == 0
    and a
    jr nz, .judge
    or d
    jr nz, .swap
    ld a, e
    sub c
    add a
    jr nc, .judge
.swap
    ld b, d
    ld d, FOUND_GOOD
    load_hl wPairNewer
    push hl
    load_hl wPairOlder
    store_hl wPairNewer
    pop hl
    store_hl wPairOlder

.judge
    ld hl, wPairState
    ld a, d
    and a
    jr nz, .neither
    ld [hl], PAIR_GOOD
    ld a, b
    cp FOUND_BLANK
    ret c
    ld [hl], PAIR_HALF
    ret
.neither
    ld [hl], PAIR_LOST
    cp FOUND_DAMAGED
    ret z
    ld a, b
    cp FOUND_DAMAGED
    ret z
    ld [hl], PAIR_EMPTY
    ret

.pairs
    FOR SLOT, VOYAGE_SLOTS
        dw sVoyages + 2 * SLOT * RECORD_STRIDE, sVoyages + (2 * SLOT + 1) * RECORD_STRIDE, wVoyage
        dw VOYAGE_SIZE, VOYAGE_JOURNAL
    ENDR
    dw sLogbook, sLogbook + LOGBOOK_STRIDE, wLogbook, LOGBOOK_SIZE, LOGBOOK_SIZE

Pair_Magic:
    db "9ISL"

; in: hl = a record
; out: b = its state, c = its sequence number if it is good
Pair_Check:
    ld b, FOUND_TORN
    ld a, [hl]
    cp MARK_WRITING
    ret z
    push hl
    ld b, FOUND_BLANK
    ld de, Pair_Magic
    REPT RECORD_SUM - RECORD_MAGIC
        inc hl
        ld a, [de]
        inc de
        cp [hl]
        jr nz, .done
    ENDR
    pop hl
    ld b, FOUND_DAMAGED
    ld a, [hl]
    cp MARK_WRITTEN
    ret nz
    call Pair_Sum
    ld b, FOUND_DAMAGED
    ld a, [hli]
    cp e
    ret nz
    ld a, [hli]
    cp d
    ret nz
    ld a, [hli]
    dec a
    cp VOYAGE_VERSION
    ret nc
    ld b, FOUND_GOOD
    ld c, [hl]
    ret
.done
    pop hl
    ret

; in: hl = a record
; out: de = the sum that it should have, hl = where that is kept
; clobbers: a, bc
Pair_Sum:
    ld a, RECORD_SUM
    rst Lookup
    push hl
    inc hl
    inc hl
    call Pair_StoredSize
    ASSERT RECORD_CONTENTS - RECORD_VERSION == 2
    inc bc
    inc b
    inc c
    ld de, $FFFF
    ld a, b
.page
    push af
.byte
    ld a, [hli]
    call Math_Crc
    dec c
    jr nz, .byte
    pop af
    dec a
    jr nz, .page
    pop hl
    ret
