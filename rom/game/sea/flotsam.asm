; A barrel bobs up ahead whenever the sea has been empty for a while. It is a bottle with a clue, if there has
; been no clue for long, so that a captain with no gold is never stuck.

DEF LULL_CHORES EQU 16
DEF FLOTSAM_AHEAD EQU 54
DEF FLOTSAM_ASIDE EQU 18
DEF FLOTSAM_LOST EQU 96
DEF FLOTSAM_LEAST_GOLD EQU 5

Flotsam_Clear:
    xor a
    ld [wLull], a
    ld [wIsFlotsamAfloat], a
    ld [wObjects + FLOTSAM_OBJECT * OBJECT_SIZE], a
    ret

; A chore.
Flotsam_Await:
    ld hl, wLull
    ld a, [wFleetCount]
    ld b, a
    ld a, [wStormWaves]
    or b
    jr nz, Flotsam_Clear
    ld a, [wIsFlotsamAfloat]
    and a
    ret nz
    ld a, [hl]
    cp LULL_CHORES
    adc 0
    ld [hl], a
    has_relic LODESTONE
    ld a, [hl]
    jr z, .lull
    add a
.lull
    cp LULL_CHORES
    ret c
    ld a, [wShipVelocityX]
    ld hl, wShipVelocityY
    or [hl]
    ret z

    ld hl, wShipKind
    call Ship_Load
    ld a, [wSeaTicks]
    swap a
    and HEADING_SOUTH
    add HEADING_EAST
    ld hl, hShipHeading
    add [hl]
    and HEADING_COUNT - 1
    ld e, FLOTSAM_ASIDE
    call Ship_Resolve
    push bc
    ldh a, [hShipHeading]
    ld e, FLOTSAM_AHEAD
    call Ship_Resolve
    pop hl
    ld a, b
    add h
    ld b, a
    ldh a, [hShipX]
    add b
    ld [wFlotsamX], a
    ld a, c
    add l
    ld c, a
    ldh a, [hShipY]
    add c
    ld [wFlotsamY], a
    call Captain_Test
    ret c
    xor a
    ld [wLull], a
    inc a
    ld [wIsFlotsamAfloat], a
    call Flotsam_Choose
    ld hl, Sound_Splash
    jp Sound_Play

Flotsam_Choose:
    call Quest_FirstUnseen
    jr z, .barrel
    ld a, [wClueWait]
    and a
    ld hl, BottleSprites
    ld b, BANK(BottleSprites)
    ld a, 1
    jr z, .show
.barrel
    ld hl, ShipSprites + TILE_FLOTSAM * TILE_SIZE
    ld b, BANK(ShipSprites)
    xor a
.show
    ld [wIsFlotsamBottle], a
    ld c, ARTWORK_FLOTSAM
    jp Artwork_Request

; \2 = the barrel's offset from the ship on axis \1. It is lost if that is too far.
MACRO flotsam_offset
    ld hl, wShip\1
    ld a, [wFlotsam\1]
    sub [hl]
    ld \2, a
    add FLOTSAM_LOST
    cp 2 * FLOTSAM_LOST
    jp nc, Flotsam_Clear
ENDM

; The lodestone draws it a pixel nearer on each axis.
Flotsam_Attract:
    ld a, [wShipX]
    ld hl, wFlotsamX
    call .axis
    ld a, [wShipY]
    inc hl
.axis
    sub [hl]
    ret z
    add a
    sbc a
    or 1
    add [hl]
    ld [hl], a
    ret

Flotsam_Drift:
    ld a, [wIsFlotsamAfloat]
    and a
    ret z
    has_relic LODESTONE
    call nz, Flotsam_Attract
    flotsam_offset X, b
    flotsam_offset Y, c
    ld a, b
    call .isAlongside
    ld a, c
    call c, .isAlongside
    jr c, .haul
    ld a, b
    add SHIP_SCREEN_X - 4
    ld b, a
    ld a, [wSeaTicks]
    swap a
    and 1
    add c
    add SHIP_SCREEN_Y - 8
    ld c, a
    ld hl, wObjects + FLOTSAM_OBJECT * OBJECT_SIZE
    ldpair de, TILE_FLOTSAM, 0
    jp Video_PutObject

.isAlongside
    add HULL_SIZE
    cp 2 * HULL_SIZE + 1
    ret

.haul
    call Flotsam_Clear
    ld a, [wIsFlotsamBottle]
    and a
    jr z, .barrel
    ld a, CLUE_SEA | SOURCE_BOTTLE
    ld [wPendingClue], a
    ld hl, .bottle
    jp Hud_Say
.bottle
    message "A bottle! A paper!"
.barrel
    ld a, [wCellsSailed]
    and 15
    add FLOTSAM_LEAST_GOLD
    ld e, a
    ld d, 0
    call Purse_Gain
    ld hl, .found
    call Hud_Say
    ld hl, Sound_Coin
    jp Sound_Play

.found
    message "Salvage! +<#> gold"
