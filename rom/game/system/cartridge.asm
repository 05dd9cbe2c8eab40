; The MBC5: ROM banks, the battery-backed RAM and the motor.

SECTION "Cartridge state", HRAM
hRomBank:: db
hRumbleFrames:: db

SECTION "Switch bank", ROM0[$08]
; in: a = bank
SwitchBank::
    ldh [hRomBank], a
    ld [rROM_BANK], a
    ret

SECTION "Cartridge", ROM0

; in: a = bank, hl = address, and the caller's bank under the return address
FarCall::
    call FarJump
    pop hl
    pop af
    ; fallthrough

; in: a = bank, hl = address
FarJump::
    rst SwitchBank
    jp hl

; Opening the RAM stops the motor, whose current could corrupt it. Close it before the frame ends.
; in: a = bank
; clobbers: a
Sram_Open::
    ld [rRAM_BANK], a
    ld a, RAM_GATE_OPEN
    ld [rRAM_GATE], a
    ret

; clobbers: a, but not the flags
Sram_Close::
    ld a, 0
    ld [rRAM_GATE], a
    ret

; Runs the motor for hRumbleFrames. Only the sea sets that, and there the worker never opens the RAM.
; clobbers: a
Rumble_Step::
    ldh a, [hRumbleFrames]
    and a
    ret z
    dec a
    ldh [hRumbleFrames], a
    jr z, .set
    ld a, RAM_BANK_MOTOR
.set
    ld [rRAM_BANK], a
    ret
