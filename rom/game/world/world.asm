; The generator. Nothing of the world is stored: any cell can be worked out from the seed, in any order.
;
; corners.asm gives each corner of a cell a height. cells.asm tells from those what a cell is. relief.asm refines them
; into a lattice, tiles.asm turns that into tiles, and features.asm builds on them. dressing.asm lays the seas
; and the landmarks over that. docs/cartridge.md has the whole plan.
;
; It is not reentrant. Only the worker runs it, or the game while the worker is stopped.

; Each use of the hash has its own salt.
RSRESET
DEF SALT_RIDGES RB 16
DEF SALT_MASSES RB 16
DEF SALT_BAYS RB 16
DEF SALT_GRAIN RB 16
DEF SALT_LANES_ACROSS RB 3
DEF SALT_LANES_DOWN RB 13
DEF SALT_ISLES RB 16
DEF SALT_FEATURE RB 16
DEF SALT_RARITY RB 16
DEF SALT_TOP_EDGE RB 16
DEF SALT_LEFT_EDGE RB 16
DEF SALT_INTERIOR RB 16
DEF SALT_SCATTER RB 16
DEF SALT_WIND RB
DEF SALT_FIGHT RB
DEF SALT_TAVERN RB
DEF SALT_ENCOUNTER RB 2
DEF SALT_SCOUT RB 6
DEF SALT_NAME RB 6
DEF SALT_PRICES RB GOOD_COUNT
DEF SALT_VARIANT RB
DEF SALT_PLAN RB 4
DEF SALT_SEAS RB 2
DEF SALT_SITE RB
DEF SALT_PATCHES RB 4
DEF SALT_ORDER RB

SECTION "Shuffle", WRAM0, ALIGN[8]
; The numbers 0 to 255 in an order that the seed decides. All of the world's chance is looked up here.
wShuffle: ds 256

; in: b, c = x, y, a = salt
; out: a = a hash of them and the seed, h = HIGH(wShuffle)
; clobbers: l
MACRO hash
    ld h, HIGH(wShuffle)
    add b
    ld l, a
    ld a, [hl]
    add c
    ld l, a
    ld a, [hl]
    xor b
    ld l, a
    ld a, [hl]
ENDM

SECTION "Hash", ROM0

; These only read the shuffle, so the game can use them while the worker runs.

; in: b, c = x, y, a = salt
; out: a
; clobbers: hl
World_Hash::
    hash
    ret

; A stream of chance is a counter, hashed. Each purpose has its own, so that a fight does not change the weather.
; in: hl = the counter, a = salt
; out: a
; clobbers: hl
World_Random::
    push bc
    ld c, [hl]
    inc [hl]
    inc hl
    ld b, [hl]
    jr nz, .hash
    inc [hl]
.hash
    hash
    pop bc
    ret

INCLUDE "world/memory.asm"
INCLUDE "world/tables.asm"
INCLUDE "world/seas.asm"
INCLUDE "world/landmarks.asm"

SECTION "World", ROMX

DEF SHUFFLE_PASSES EQU 3

; Makes the world of wSeed the current one, in a busy spell.
; clobbers: a, bc, de, hl
World_Create::
    ld hl, wShuffle
.number
    ld [hl], l
    inc l
    jr nz, .number

    ; Each swap depends on all before it, so after the first pass every bit of the seed has touched every entry.
    ld d, h
    ld e, l
    ld c, SHUFFLE_PASSES
.swap
    push hl
    ld a, l
    and SEED_SIZE - 1
    ld hl, wSeed
    rst Lookup
    pop hl
    ld b, [hl]
    add b
    add e
    ld e, a
    ld a, [de]
    ld [hl], a
    ld a, b
    ld [de], a
    inc l
    jr nz, .swap
    dec c
    jr nz, .swap

    allow 4
    call Corners_Forget
    call Landmarks_Deal
    jp Plots_Place

; in: b, c = x, y, e = salt
; out: d, e = two hashes of them and the seed
; clobbers: a, hl
World_Key::
    ld a, e
    hash
    ld d, a
    ld a, e
    add 8
    hash
    ld e, a
    ret

INCLUDE "world/noise.asm"
INCLUDE "world/lanes.asm"
INCLUDE "world/plots.asm"
INCLUDE "world/corners.asm"
INCLUDE "world/cells.asm"
INCLUDE "world/relief.asm"
INCLUDE "world/tiles.asm"
INCLUDE "world/features.asm"
INCLUDE "world/dressing.asm"
INCLUDE "world/scout.asm"
