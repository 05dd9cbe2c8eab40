; The way out of one screen and into the next.

SECTION "Video", ROM0

; Fades out, stops the worker and leaves the LCD off, ready for another screen to load.
; clobbers: a, bc, de, hl
Video_Leave::
    ld a, MODE_LOADING
    ld [wMode], a
    call Fade_Out
    call Worker_Stop
    ; fallthrough

; Turns the LCD and interrupts off, and clears the maps' attributes, the objects and the scroll.
; clobbers: a, bc, de, hl
Video_Off::
    di
    ldh a, [rLCDC]
    and LCDC_ON
    jr z, .off
.wait ; Outside VBlank it would harm a DMG's screen.
    ldh a, [rLY]
    cp SCREEN_HEIGHT
    jr c, .wait
    xor a
    ldh [rLCDC], a
.off
    ldh [hScrollX], a
    ldh [hScrollY], a
    ld hl, wObjects
    ld bc, OBJECT_COUNT * OBJECT_SIZE
    call Memory_Fill
    ld hl, vMap
    ld bc, 2 * MAP_SIZE
    ; fallthrough

; Gives part of a map a palette. It does nothing on a DMG, where it would overwrite the map.
; in: hl = start, bc = length, a = palette
; clobbers: bc, hl
Video_FillAttributes::
    push af
    ldh a, [hIsColor]
    and a
    jr z, .done
    ldh [rVBK], a
    pop af
    push af
    call Memory_Fill
    xor a
    ldh [rVBK], a
.done
    pop af
    ret

; Turns the LCD on, and starts to fade in.
; in: hl = the palette set, b = the mode, c = the rows of the window at the bottom
; clobbers: a, bc, de, hl
Video_Enter::
    ld a, b
    ld [wMode], a
    ld a, SCREEN_ROWS
    sub c
    add a
    add a
    add a
    ldh [rWY], a
    ld a, WX_LEFT_EDGE
    ldh [rWX], a
    call Fade_In
    call Uploads_Flush
    xor a
    ldh [rIF], a
    ld a, LCDC_ON | LCDC_WINDOW_MAP_1 | LCDC_WINDOW | LCDC_TALL_OBJECTS | LCDC_OBJECTS | LCDC_BACKGROUND
    ldh [rLCDC], a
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
