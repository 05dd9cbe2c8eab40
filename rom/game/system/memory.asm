; Copying, filling and indexing.

SECTION "Lookup", ROM0[$10]
; in: hl = table, a = index
; out: hl = the entry, a = its first byte
Lookup::
    add l
    ld l, a
    adc h
    sub l
    ld h, a
    ld a, [hl]
    ret

SECTION "Memory", ROM0

; in: hl = an address, a = its bank
; out: a = the byte there, hl = the next
Memory_FarRead::
    push bc
    ld b, a
    ldh a, [hRomBank]
    ld c, a
    ld a, b
    rst SwitchBank
    ld b, [hl]
    inc hl
    ld a, c
    rst SwitchBank
    ld a, b
    pop bc
    ret

; in: hl = source, a = its bank, de = destination, bc = length
; out: hl, de = past the ends
; clobbers: a, bc
Memory_FarCopy::
    push bc
    ld b, a
    ldh a, [hRomBank]
    ld c, a
    ld a, b
    rst SwitchBank
    ld a, c
    pop bc
    push af
    call Memory_Copy
    pop af
    rst SwitchBank
    ret

; in: hl = source, de = destination, bc = length, not 0
; out: hl, de = past the ends
; clobbers: a, bc
Memory_Copy::
    dec bc
    inc b
    inc c
.byte
    ld a, [hli]
    ld [de], a
    inc de
    dec c
    jr nz, .byte
    dec b
    jr nz, .byte
    ret

; in: hl = destination, bc = length, not 0, a = value
; out: hl = past the end
; clobbers: bc
Memory_Fill::
    dec bc
    inc b
    inc c
.byte
    ld [hli], a
    dec c
    jr nz, .byte
    dec b
    jr nz, .byte
    ret
