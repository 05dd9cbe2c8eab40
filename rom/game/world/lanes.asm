; Sea lanes: lines of corners that are always under water. They run from rim to rim, so all of them are joined.
;
; Each strip of 16 corners, down and across, has one. It wanders over the whole width of its strip and spends as
; long at each offset, so that no row or column of the world is wetter than another.

DEF LANE_STRIP EQU 16
DEF LANE_PERIOD EQU 64

; in: b, c = a corner
; out: z if it is on a lane
; clobbers: a, hl
Lanes_Test:
    ld a, SALT_LANES_DOWN
    call .family
    ret z
    push bc
    ld a, b
    ld b, c
    ld c, a
    ld a, SALT_LANES_ACROSS
    call .family
    pop bc
    ret

; A lane takes this row's offset and the next row's, so that its corners are joined by edges.
.family
    ld l, a
    ld a, b
    and -LANE_STRIP
    add l
    ld l, a
    ld h, HIGH(wShuffle)
    ld a, [hl]
    add c
    and LANE_PERIOD - 1
    ld hl, .offsets
    rst Lookup
    ld a, b
    and LANE_STRIP - 1
    cp [hl]
    ret z
    inc hl
    cp [hl]
    ret

; A zigzag, whose pace varies between 0 and 1.
.offsets
    FOR STEP, LANE_PERIOD + 1
        DEF SLOW = STEP % 64 - 2 * (STEP % 64 > 32) * (STEP % 64 - 32)
        DEF FAST = STEP % 16 - 2 * (STEP % 16 > 8) * (STEP % 16 - 8)
        DEF PHASE = (2 * STEP + SLOW + FAST) / 4 % (2 * LANE_STRIP)
        IF PHASE < LANE_STRIP
            db PHASE
        ELSE
            db 2 * LANE_STRIP - 1 - PHASE
        ENDC
    ENDR
