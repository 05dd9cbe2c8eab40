; A cartridge with a battery and a clock. Left makes progress in work RAM, and Right also saves it.

DEF rP1 EQU $FF00
DEF rIF EQU $FF0F
DEF rSCX EQU $FF43
DEF rIE EQU $FFFF
DEF rRAMG EQU $0000
DEF MBC3_WITH_CLOCK EQU $10
DEF RAM_8_KIB EQU 2
DEF RAM_ON EQU $0A
DEF SELECT_DIRECTIONS EQU $20
DEF RIGHT_AND_LEFT EQU 3
DEF VBLANK EQU 1
; Each log is a page: a count, and then the entries.
DEF sLog EQU $A000
DEF wLog EQU $C000

SECTION "Header", ROM0[$100]
    jp Start
    ds $134 - @, 0
    db "TINY"
    ds $147 - @, 0
    db MBC3_WITH_CLOCK, 0, RAM_8_KIB
    ds $150 - @, 0

Start:
    ld a, RAM_ON
    ld [rRAMG], a
    ld a, SELECT_DIRECTIONS
    ldh [rP1], a
    ld a, VBLANK
    ldh [rIE], a
.frame
    xor a
    ldh [rIF], a
    halt
    inc c
    ldh a, [rP1]
    cpl
    and RIGHT_AND_LEFT
    jr z, .frame
    ld b, a
    ld hl, wLog
    call Append
    bit 0, b
    ld hl, sLog
    call nz, Append
    jr .frame

; Adds an entry to a log.
; in:  hl = the log, c = the entry
; clobbers: l
Append:
    inc [hl]
    ld l, [hl]
    ld [hl], c
    ret
