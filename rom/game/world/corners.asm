; The height of the world at each corner of a cell.

DEF NOT_CACHED EQU $FF ; dry and open at once
DEF RIM EQU 2 ; corners this near the world's edge are deep

; The sum of the noises at which land begins. It sets the share of island cells.
DEF LAND_THRESHOLD EQU 169
; Corners keep this far from sea level, so that coasts lie between them and not along the cells' borders.
DEF SHORE_GAP EQU 24
DEF LANE_CEILING EQU 24
; Anything lower counts as zero, which lets most of the sea skip the work of relief.
DEF ABYSS EQU 20
; In 256ths: a lone island rises from the abyss, so that no sea is empty for long.
DEF STRAY_CHANCE EQU 2

; clobbers: a, bc, hl
Corners_Forget:
    ld hl, wCornerHeights
    ld bc, 256
    ld a, NOT_CACHED
    jp Memory_Fill

; in: b, c = the corner at the north-west of that cell
; out: a = its height and OPEN_WATER
; clobbers: de, hl
Corners_Get:
    ld a, c
    swap a
    ld e, a
    xor b
    ld d, a
    and $0F
    xor e
    ld l, a
    xor d
    ld d, a ; the tag
    ld h, HIGH(wCornerTags)
    cp [hl]
    jr nz, .miss
    dec h
    ld a, [hl]
    cp NOT_CACHED
    ret nz

.miss ; The worker can be dropped anywhere, so the entry is wrong at no point.
    ld h, HIGH(wCornerHeights)
    ld [hl], NOT_CACHED
    inc h
    ld [hl], d
    dec h
    push hl
    call Corners_Compute
    pop hl
    ld [hl], a
    ret

Corners_Compute:
    ld a, b
    add RIM
    cp 2 * RIM + 1
    jr c, .rim
    ld a, c
    add RIM
    cp 2 * RIM + 1
    jr c, .rim
    call Plots_Shape
    ret c

    push de
    call Corners_Natural
    pop de
    ld d, a
    inc e
    dec e
    jr nz, .lane
    call Lanes_Test
    ld a, d
    ret nz
.lane
    ld a, d
    cp LANE_CEILING
    jr c, .open
    ld a, LANE_CEILING
.open
    or OPEN_WATER
    ret
.rim
    ld a, OPEN_WATER
    ret

; in: b, c = a corner
; out: a = its height from noise alone
; clobbers: de, hl
Corners_Natural:
    ; Island chains follow the middle contour of a broad noise, whose grid is turned by 45 degrees.
    push bc
    ld a, b
    average c
    ld d, a
    ld a, c
    cpl
    average b
    ld c, a
    ld b, d
    ld d, 8
    ld a, SALT_RIDGES
    call Noise_Sample
    sub 128
    jr c, .folded
    cpl
.folded ; -1 on the ridge, and lower away from it
    add a
    add a
    jr c, .ridge
    xor a
.ridge
    pop bc
    push af

    ; Finer noises break the chains into islands. Their grids are offset from each other.
    push bc
    inc b
    inc c
    inc c
    ld d, 4
    ld a, SALT_MASSES
    call Noise_Sample
    pop bc
    push af
    push bc
    inc c
    ld d, 2
    ld a, SALT_BAYS
    call Noise_Sample
    pop bc
    ld e, a
    ld a, SALT_GRAIN
    hash
    ld d, a
    average e
    pop hl
    ld e, h
    average e
    pop hl
    ld l, a
    average h
    ld h, a
    average l
    average h ; three eighths of ridge

    sub LAND_THRESHOLD
    jr c, .wet
    cp (256 - SEA_LEVEL - SHORE_GAP - 32) / 2
    jr c, .dry
    ld a, (256 - SEA_LEVEL - SHORE_GAP - 32) / 2 - 1
.dry
    add a
    add SEA_LEVEL + SHORE_GAP
    ld e, a
    ld a, d
    and 30
    add e
    ret

.wet
    cp -(SEA_LEVEL - SHORE_GAP - ABYSS) / 2
    jr c, .abyss
    add a
    add SEA_LEVEL - SHORE_GAP
    ret
.abyss
    ld a, d
    cp STRAY_CHANCE
    ld a, 0
    ret nc
    ld a, e
    or 128
    and ~OPEN_WATER
    ret
