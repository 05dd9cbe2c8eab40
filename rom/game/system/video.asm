; The way out of one screen and into the next. The LCD stays on throughout, so that frames keep their pace.

; What the busy copies get through in a frame on a DMG, at the least.
DEF LOAD_BYTES_PER_FRAME EQU 512

SECTION "Video registers", HRAM
hLoadMask:: db ; what Video_Load XORs its bytes with

SECTION "STAT vector", ROM0[$48]
    jp Video_HideObjects

SECTION "Video", ROM0

; Turns the LCD on, white, in a busy spell.
; clobbers: a, bc, de, hl
Video_Start::
    ld a, STAT_ON_LYC
    ldh [rSTAT], a
    ld a, WX_LEFT_EDGE
    ldh [rWX], a
    call Fade_Start
    call Frame_BeginBusy
    xor a
    ldh [rIF], a
    ld a, LCDC_SHOWN
    ldh [rLCDC], a
    ei
    jr Video_Clear

; Fades out, stops the worker and begins a busy spell, in which another screen can load.
; clobbers: a, bc, de, hl
Video_Leave::
    ld a, MODE_LOADING
    ld [wMode], a
    ASSERT MODE_LOADING == 0
    ld [wIsInAttract], a
    ld a, 1
    ldh [hRumbleFrames], a
    call Fade_Out
    call Frame_BeginBusy
    call Worker_Stop
    ; fallthrough

Video_Clear:
    ld a, INT_VBLANK
    ldh [rIE], a
    xor a
    ldh [hScrollX], a
    ldh [hScrollY], a
    ld hl, vMap
    call Page_Place
    ld hl, wObjects
    ld bc, OBJECT_COUNT * OBJECT_SIZE
    xor a
    call Memory_Fill
    allow 1
    ld hl, vMap
    ld bc, MAP_SIZE + 3 * MAP_WIDTH
    xor a
    ; fallthrough

; Gives part of a map a palette, in a busy spell. It does nothing on a DMG, where it would overwrite the map.
; in: hl = start, bc = an even length, a = palette
; clobbers: a, bc, d, hl
Video_FillAttributes::
    ld d, a
    ldh a, [hIsColor]
    and a
    ret z
    ldh [rVBK], a ; Only a VBlank with the frame ready would change it.
    ld a, d
    call Video_Fill
    ldh [rVBK], a
    ret

; in: hl = start, bc = an even length, a = value
; out: a = 0
; clobbers: bc, d, hl
Video_Fill::
    ld d, a
.pair
    await_vram
    ld a, d
    ld [hli], a
    ld [hli], a
    dec bc
    dec bc
    ld a, b
    or c
    jr nz, .pair
    ret

; Copies to VRAM between the lines, in a busy spell, which it lengthens to suit.
; in: hl = source, a = its bank, de = an even destination, bc = an even length
; out: hl, de = past the ends
; clobbers: a, bc
Video_Load::
    push hl
    ld h, a
    ldh a, [hRomBank]
    ld l, a
    ld a, h
    rst SwitchBank
    ld a, l
    pop hl
    push af
    ASSERT LOAD_BYTES_PER_FRAME == 512
    ld a, b
    inc a
    srl a
    call Frame_Allow
    srl b
    rr c
    dec bc
    inc b
    inc c
.pair
    push bc
    ldh a, [hLoadMask]
    ld c, a
    xor [hl]
    inc hl
    ld b, a
    ld a, [hli]
    xor c
    ld c, a
    await_vram
    ld a, b
    ld [de], a
    inc e
    ld a, c
    ld [de], a
    inc de
    pop bc
    dec c
    jr nz, .pair
    dec b
    jr nz, .pair
    pop af
    rst SwitchBank
    ret

; Ends the busy spell, and starts to fade in.
; in: hl = the palette set, b = the mode, c = the rows of the window at the bottom
; clobbers: a, bc, de, hl
Video_Enter::
    push bc
    ld a, SCREEN_ROWS
    sub c
    add a
    add a
    add a
    ldh [hWindowY], a
    call Fade_SetColors
    call Frame_EndBusy
    pop af
    ld [wMode], a
    xor a
    ldh [rIF], a
    ld a, INT_VBLANK | INT_STAT
    ldh [rIE], a
    jp Fade_In

; On the last line above the window: keeps objects off it.
Video_HideObjects:
    push af
    await_vram
    ld a, LCDC_SHOWN & ~LCDC_OBJECTS
    ldh [rLCDC], a
    pop af
    reti

; in: d, e = a tile's column and row, which wrap
; out: hl = its place in the background map
; clobbers: a
Video_Locate::
    ld a, e
    rrca
    rrca
    rrca
    ld l, a
    and HIGH(MAP_SIZE - 1)
    or HIGH(vMap)
    ld h, a
    ld a, l
    xor d
    and -MAP_WIDTH
    xor d
    ld l, a
    ret

; Shows one 8 by 16 object.
; in: hl = its place in wObjects, b, c = its left and top on the screen, d = tile, e = attributes
; out: hl = the next place
; clobbers: a
Video_PutObject::
    ld a, c
    add OBJECT_Y_OFFSET
    ld [hli], a
    ld a, b
    add OBJECT_X_OFFSET
    ld [hli], a
    ld a, d
    ld [hli], a
    ld a, e
    ld [hli], a
    ret

; Shows two objects side by side, mirrored as a whole if the attributes say so.
; in and out: as Video_PutObject
; clobbers: a, b, d
Video_PutWideObject::
    ld a, e
    and OBJECT_FLIP_X
    ld a, 8
    jr z, .put
    add b
    ld b, a
    ld a, -8
.put
    push af
    call Video_PutObject
    pop af
    add b
    ld b, a
    inc d
    inc d
    jr Video_PutObject
