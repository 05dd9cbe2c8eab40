; The fog of war: one bit for each cell of the world, set once it has been seen.

DEF FOG_SIZE EQU 256 * 256 / 8

SECTION "Fog", SRAM[$A000], BANK[0]
; Row by row, with the westernmost of eight cells in bit 0. Each voyage has it in the bank of its number.
sFog:: ds FOG_SIZE

SECTION "Fog routines", ROM0

; In a busy spell.
; clobbers: a, bc, hl
Fog_Clear::
    allow 4
    ld a, [wSlot]
    call Sram_Open
    ld hl, sFog
    ld bc, FOG_SIZE
    xor a
    call Memory_Fill
    jp Sram_Close

; Adds the fog to a sum.
; in and out: de
; clobbers: a, hl
Fog_Sum::
    ld a, BANK(sFog)
    call Sram_Open
    ld hl, sFog
.byte
    ld a, [hli]
    add d
    rlca
    ld d, e
    ld e, a
    ld a, h
    cp HIGH(sFog + FOG_SIZE)
    jr nz, .byte
    jp Sram_Close

; Opens the RAM at a cell's bit.
; in: b, c = the cell
; out: hl = its byte, a = its mask
Fog_Open:
    ld a, [wSlot]
    call Sram_Open
    ld a, b
    call Flags_Mask
    push af
    ld h, c
    ld a, b
    REPT 3
        srl h
        rra
    ENDR
    ld l, a
    ld a, h
    add HIGH(sFog)
    ld h, a
    pop af
    ret

; in: b, c = a cell
; out: nz if it has been seen
; clobbers: a, hl
Fog_Test::
    call Fog_Open
    and [hl]
    jp Sram_Close

; The lookout sees the ship's cell and the eight around it.
; in: b, c = the ship's cell
; clobbers: a, bc, hl
Fog_RevealAround::
    dec c
    call .row
    call .row
.row
    dec b
    REPT 3
        call Fog_Open
        or [hl]
        ld [hl], a
        inc b
    ENDR
    dec b
    dec b
    inc c
    jp Sram_Close
