; The header, and the way from power-on to the title.

SECTION "Header", ROM0[$100]
    nop
    jp Boot
    ds $134 - @, 0 ; the logo, which the linker fills in with the size and the checksums
    db "NINE ISLES"
    ds $143 - @, 0
    db $80 ; runs on any model, in colour where it can
    db "00", 0 ; no licensee, no Super Game Boy
    db $1E ; MBC5 with rumble, RAM and battery
    db 0
    db $03 ; 32 KiB of RAM
    db $01, $33, 0 ; outside Japan, new licensee code, first version
    ds $150 - @, 0

; Makes the ROM 512 KiB.
SECTION "Colophon", ROMX, BANK[31]
    db "Nine Isles is free software under the MIT licence."

SECTION "Stack", WRAM0
    ds 128
wStackTop::

SECTION "Model", HRAM
hIsColor:: db

SECTION "Boot", ROM0

; in: a = the boot ROM's mark of the model
Boot:
    di
    ld b, a

    ; RAM powers on as noise. It is summed into de on its way out, toward the first seed.
    ld hl, WORK_RAM
.clear
    ld a, [hl]
    add d
    rlca
    ld d, e
    ld e, a
    xor a
    ld [hli], a
    ld a, h
    cp HIGH(WORK_RAM + WORK_RAM_SIZE)
    jr nz, .clear
    ld sp, wStackTop
    push de
    push bc
    ld hl, HIGH_RAM
    ld bc, HIGH_RAM_SIZE
    xor a
    ld [rROM_BANK_HIGH], a
    call Memory_Fill
    call Boot_StopLcd

    pop af
    cp BOOT_A_ON_CGB
    call z, Boot_Color
    pop de
    call Entropy_Start
    call Sound_Start
    farcall Saves_Recover
    call Mailbox_Start
    call Frame_Start
    call Video_Start
    farjump Title

; Outside VBlank it would harm a DMG's screen.
Boot_StopLcd:
    ldh a, [rLCDC]
    and LCDC_ON
    ret z
    ldh a, [rLY]
    cp SCREEN_HEIGHT
    jr c, Boot_StopLcd
    xor a
    ldh [rLCDC], a
    ret

; A CGB runs at double speed throughout. The game goes by frames, so its rules are the same.
Boot_Color:
    ld a, 1
    ldh [hIsColor], a
    ldh [rKEY1], a
    xor a
    ldh [rIE], a
    ld a, P1_NEITHER
    ldh [rP1], a
    stop
    ret
