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

; in: b, c = a cell
; clobbers: a, hl
Fog_Reveal::
    call Fog_Open
    or [hl]
    ld [hl], a
    jp Sram_Close

; The lookout sees the ship's cell and the eight around it.
; in: b, c = the ship's cell
; clobbers: a, bc, de, hl
Fog_RevealAround::
    ld e, 1
    ; fallthrough

; The same, for e cells across and down, as far as the world goes.
Fog_RevealWithin::
    ld a, b
    call .span
    ld b, a
    push hl
    ld a, c
    call .span
    ld c, a
    ld e, l
    pop hl
    ld d, l
.row
    push bc
    push de
.cell
    call Fog_Open
    or [hl]
    ld [hl], a
    inc b
    dec d
    jr nz, .cell
    pop de
    pop bc
    inc c
    dec e
    jr nz, .row
    jp Sram_Close

; in: a = the middle
; out: a = the first, l = how many
.span
    ld h, a
    add e
    jr nc, .last
    ld a, 255
.last
    ld l, a
    ld a, h
    sub e
    jr nc, .first
    xor a
.first
    ld h, a
    cpl
    add l
    add 2
    ld l, a
    ld a, h
    ret
