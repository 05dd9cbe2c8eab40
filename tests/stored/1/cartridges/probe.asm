; The program of the sample cartridges. States name their ROM by its checksum, so this file must never change.
;
; It sets nothing up until Start is pressed. Start puts every device out of its default state, once, and each frame
; then copies what it finds to $C000. So a state that has lost a register gives another report or picture.
; A reads the clock or the tilt sensor, which cannot be done without writing to the mapper.
;
; The builder defines BOARD and RAM_CODE (the header's bytes), BANKS and IS_COLOR. It fills each bank with a copy of
; bank 0 that ends in the bank's number.

DEF IS_MBC1 EQU BOARD == $03 && BANKS < 64
DEF IS_MULTICART EQU BOARD == $03 && BANKS == 64
DEF IS_MBC2 EQU BOARD == $06
DEF IS_MMM01 EQU BOARD == $0D
DEF IS_MBC3 EQU BOARD == $10
DEF IS_MBC5 EQU BOARD == $1B
DEF IS_MBC7 EQU BOARD == $22
DEF IS_HUC3 EQU BOARD == $FE
DEF IS_HUC1 EQU BOARD == $FF

DEF rP1 EQU $FF00
DEF rTMA EQU $FF06
DEF rTAC EQU $FF07
DEF rIF EQU $FF0F
DEF rNR52 EQU $FF26
DEF rLCDC EQU $FF40
DEF rSTAT EQU $FF41
DEF rSCY EQU $FF42
DEF rSCX EQU $FF43
DEF rLY EQU $FF44
DEF rLYC EQU $FF45
DEF rBGP EQU $FF47
DEF rOBP0 EQU $FF48
DEF rOBP1 EQU $FF49
DEF rWY EQU $FF4A
DEF rWX EQU $FF4B
DEF rKEY1 EQU $FF4D
DEF rVBK EQU $FF4F
DEF rBCPS EQU $FF68
DEF rOCPS EQU $FF6A
DEF rSVBK EQU $FF70
DEF rIE EQU $FFFF
DEF rEEPROM EQU $A080
DEF PAD_START EQU 1 << 3

MACRO put
    ld a, \2
    ld [\1], a
ENDM

MACRO copy
    ld a, [\2]
    ld [\1], a
ENDM

; Adds one to the byte at \2, and copies it to \1.
MACRO count
    ld hl, \2
    inc [hl]
    copy \1, \2
ENDM

MACRO huc3
    ld b, \1
    call Huc3_Command
ENDM

SECTION "Report", WRAM0[$C000]
wTimerInterrupts: ds 1
wClockBefore: ds 5 ; An MBC3's, as it was last latched. An MBC7's tilt.
wClockNow: ds 6 ; An MBC3's five registers, or a HuC3's six nibbles.
wLowBank: ds 2
wHighBank: ds 2
wRegisterCounter: ds 1
wWorkCounter: ds 1
wBankedCounter: ds 1
wHighCounter: ds 1
wCartridgeCounter: ds 1
wLineInterrupts: ds 1
wSoundStatus: ds 1
wSpeed: ds 1
wVideoByte: ds 1
wIsFrameDue: ds 1

SECTION "VBlank", ROM0[$40]
    jp OnVBlank
SECTION "Stat", ROM0[$48]
    push hl
    ld hl, wLineInterrupts
    jr Tally
SECTION "Timer", ROM0[$50]
    push hl
    ld hl, wTimerInterrupts
Tally:
    push af
    inc [hl]
    pop af
    pop hl
    reti

SECTION "Program", ROM0[$100]
    jp Start
    ds $134 - @, 0
    db "PROBE"
    ds $143 - @, 0
    db IS_COLOR << 7, 0, 0, 0, BOARD, 0, RAM_CODE
    ds $150 - @, 0

OnVBlank:
    push hl
    ld hl, wIsFrameDue
    jp Tally

Start:
    di
    ld sp, $CFF0
    ld hl, $C000
.clear
    xor a
    ld [hl+], a
    ld a, h
    cp $E0
    jr nz, .clear
.idle
    call ReadButtons
    and PAD_START
    jr z, .idle

    call SetUpPicture
    call SetUpSound
    call SetUpMapper
    put $FF90, $40
    put $D123, $20
    put rTMA, $70
    put rTAC, %100
    put rLYC, 77
    put rSTAT, 1 << 6
    put rLCDC, %11110011
    put rIE, %111
    put rIF, 0
    ld e, $60
    ei
.frame
    halt
    nop
    ld hl, wIsFrameDue
    ld a, [hl]
    and a
    jr z, .frame
    ld [hl], 0
    ld hl, rSCX
    inc [hl]
    ld hl, rSCY
    dec [hl]
    inc e
    put wRegisterCounter, e
    count wWorkCounter, wWorkCounter
    count wBankedCounter, $D123
    count wHighCounter, $FF90
IF !IS_MBC7
    count wCartridgeCounter, $A123
ENDC
    copy wLowBank, $3FFE
    copy wLowBank + 1, $3FFF
    copy wHighBank, $7FFE
    copy wHighBank + 1, $7FFF
    copy wSoundStatus, rNR52
    copy wVideoByte, $9805
IF IS_COLOR
    copy wSpeed, rKEY1
ENDC
    call ReadButtons
    jp .frame

; Never returns once A is held: the picture and the report then stand still.
; out: a = the action buttons that are held
ReadButtons:
    put rP1, $10
    ld a, [rP1]
    ld a, [rP1]
    cpl
    bit 0, a
    ret z
    di
    call ReadDevice
.rest
    jr .rest

; Fills from hl up to the page d with a pattern that b varies.
Fill:
    ld a, l
    swap a
    add l
    xor b
    ld [hl+], a
    ld a, h
    cp d
    jr nz, Fill
    ret

SetUpPicture:
    ld a, [rLY]
    cp 144
    jr nz, SetUpPicture
    put rLCDC, 0
    ld hl, $8000
    ld b, $1B
    ld d, $A0
    call Fill
    ld hl, $FE00
.object
    ld a, l
    add a
    add l
    ld [hl+], a
    ld a, l
    cp 160
    jr nz, .object
    put rBGP, %00011110
    put rOBP0, %11010010
    put rOBP1, %01101100
    put rWY, 120
    put rWX, 87
IF IS_COLOR
    put rVBK, 1
    ld hl, $8000
    ld b, $C6
    call Fill
    put rBCPS, $80
    put rOCPS, $80
    ld b, 64
    ld a, 11
.color
    ld [rBCPS + 1], a
    add 37
    ld [rOCPS + 1], a
    add 64
    dec b
    jr nz, .color
    put rSVBK, 5
    put rP1, $30
    put rKEY1, 1
    stop
ENDC
    ret

; A pulse of 512 Hz on the left, and a wave of 256 Hz on the right. Neither ends.
SetUpSound:
    put rNR52, 0
    put rNR52, $80
    put $FF24, $77
    put $FF25, %00010100
    put $FF11, $80
    put $FF12, $C0
    put $FF13, $00
    put $FF14, $87
FOR INDEX, 16
    put $FF30 + INDEX, INDEX * $11
ENDR
    put $FF1A, $80
    put $FF1C, $20
    put $FF1D, $00
    put $FF1E, $87
    ret

SetUpMapper:
IF IS_MBC1
    put $0000, $0A
    put $2000, $13
    put $4000, 2
    put $6000, 1
ENDC
IF IS_MULTICART
    put $0000, $0A
    put $2000, 5
    put $4000, 2
    put $6000, 1
ENDC
IF IS_MBC2
    put $0000, $0A
    put $2100, 11
ENDC
IF IS_MMM01
    ; The game of eight banks from bank 16, with the RAM's banks its own to choose.
    put $2000, 16
    put $6000, %00110000
    put $0000, $4A
    put $2000, 3
    put $6000, 1
    put $4000, 2
ENDC
IF IS_MBC3
    ; Day 300, at 13:59:58.
    put $0000, $0A
    put $4000, 12
    put $A000, 1
    put $4000, 11
    put $A000, 300 - 256
    put $4000, 10
    put $A000, 13
    put $4000, 9
    put $A000, 59
    put $4000, 8
    put $A000, 58
    put $6000, 0
    put $6000, 1
    put $2000, BANKS - 3
    put $4000, 2 + 4 * (BANKS > 128)
ENDC
IF IS_MBC5
    put $0000, $0A
    put $2000, $23
    put $3000, 1
    put $4000, 13
ENDC
IF IS_MBC7
    put $0000, $0A
    put $4000, $40
    put $2000, 21
    put $A000, $55
    put $A010, $AA
    ; Allows writing.
    ld hl, %10011000000 << 5
    ld b, 11
    call Eeprom_Send
    put rEEPROM, 0
ENDC
IF IS_HUC1
    put $0000, $0A
    put $2000, 22
    put $4000, 3
ENDC
IF IS_HUC3
    ; Day $321, at minute $2A5.
    huc3 $40
    huc3 $50
    huc3 $35
    huc3 $3A
    huc3 $32
    huc3 $31
    huc3 $32
    huc3 $33
    huc3 $61
    put $0000, $0A
    put $2000, 23
    put $4000, 1
ENDC
    put $A123, $10
    ret

ReadDevice:
IF IS_MBC3
    put $0000, $0A
    ld hl, wClockBefore
    call .registers
    put $6000, 0
    put $6000, 1
.registers
FOR INDEX, 8, 13
    put $4000, INDEX
    ld a, [$A000]
    ld [hl+], a
ENDR
ENDC
IF IS_HUC3
    huc3 $60
    huc3 $40
    huc3 $50
FOR INDEX, 6
    huc3 $10
    put $0000, $0C
    ld a, [$A000]
    and $0F
    ld [wClockNow + INDEX], a
ENDR
ENDC
IF IS_MBC7
FOR INDEX, 4
    copy wClockBefore + INDEX, $A020 + $10 * INDEX
ENDR
    ; Writes the counter to word 5.
    ld hl, %10100000101 << 5
    ld b, 11
    call Eeprom_Send
    ld h, $5A
    ld l, e
    ld b, 16
    call Eeprom_Send
    put rEEPROM, 0
ENDC
    ret

; in: b = the command
Huc3_Command:
    put $0000, $0B
    put $A000, b
    put $0000, $0D
    put $A000, $FE
    ret

; Sends the top b bits of hl.
Eeprom_Send:
    add hl, hl
    sbc a
    and 1 << 1
    or 1 << 7
    ld [rEEPROM], a
    or 1 << 6
    ld [rEEPROM], a
    dec b
    jr nz, Eeprom_Send
    ret
