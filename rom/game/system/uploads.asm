; The queue of copies into VRAM, which VBlank carries out. Each is 32 bytes: a row or column of a map, or two tiles.

DEF UPLOAD_BYTES EQU 32
; What fits in a DMG's VBlank beside the copy of the objects. A CGB has time for twice as many.
DEF UPLOADS_PER_FRAME EQU 4

DEF UPLOAD_ACROSS EQU 0
DEF UPLOAD_ATTRIBUTES EQU 1 << 0 ; to the CGB's second bank; it does not count toward the limit
DEF UPLOAD_DOWN EQU 1 << 7
DEF UPLOAD_ENTRY_SIZE EQU 6

SECTION "Upload queue", WRAM0, ALIGN[6]
wUploads: ds 2 * UPLOADS_PER_FRAME * UPLOAD_ENTRY_SIZE
wBorrowedStack:: dw ; the stack pointer, while interrupts are off and it is used for data

SECTION "Upload counts", HRAM
hUploadsEnd: db ; bytes of the queue in use
hUploadCount:: db

SECTION "Uploads", ROM0

; In a busy spell: waits for the next frame if this one's queue is full.
; clobbers: a
Uploads_MakeRoom::
    ldh a, [hUploadCount]
    cp UPLOADS_PER_FRAME
    ret c
    push bc
    push de
    push hl
    call Frame_Wait
    pop hl
    pop de
    pop bc
    ret

; Queues a row from RAM.
; in: hl = source, de = destination
; clobbers: a, bc
Uploads_AddRow::
    ldpair bc, 1, UPLOAD_ACROSS
    ; fallthrough

; in: hl = source, b = its ROM bank, de = destination, c = UPLOAD_ flags
; clobbers: a
Uploads_Add::
    push hl
    push de
    ld d, h
    ld e, l
    ldh a, [hUploadsEnd]
    add LOW(wUploads)
    ld l, a
    ld h, HIGH(wUploads)
    ld a, b
    ld [hli], a
    ld a, c
    ld [hli], a
    ld a, e
    ld [hli], a
    ld a, d
    ld [hli], a
    pop de
    ld a, e
    ld [hli], a
    ld [hl], d
    ld hl, hUploadsEnd
    ld a, [hl]
    add UPLOAD_ENTRY_SIZE
    ld [hli], a
    ASSERT hUploadCount == hUploadsEnd + 1 && UPLOAD_ATTRIBUTES == 1
    bit 0, c
    jr nz, .counted
    inc [hl]
.counted
    pop hl
    ret

; Called by VBlank. The source is read through the stack pointer, for speed.
; clobbers: a, bc, de, hl
Uploads_Flush::
    ld [wBorrowedStack], sp
.next
    ldh a, [hUploadsEnd]
    sub UPLOAD_ENTRY_SIZE
    jp c, .done
    ldh [hUploadsEnd], a
    add LOW(wUploads)
    ld l, a
    ld h, HIGH(wUploads)
    ld sp, hl
    pop bc
    pop hl
    pop de
    ld sp, hl
    ld h, d
    ld l, e
    ld a, c
    ld [rROM_BANK], a
    ld a, b
    ldh [rVBK], a
    ASSERT UPLOAD_DOWN == $80
    add a
    jr c, .down
    REPT UPLOAD_BYTES / 2
        pop de
        ld a, e
        ld [hli], a
        ld a, d
        ld [hli], a
    ENDR
    jr .next
.down
    ld bc, MAP_WIDTH
    REPT UPLOAD_BYTES / 2
        pop de
        ld [hl], e
        add hl, bc
        ld [hl], d
        add hl, bc
    ENDR
    jp .next
.done
    xor a
    ldh [rVBK], a
    ldh [hUploadCount], a
    load_hl wBorrowedStack
    ld sp, hl
    ldh a, [hRomBank]
    ld [rROM_BANK], a
    ret
