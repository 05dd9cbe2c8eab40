; The sea's colours on a CGB: in each kind of sea, from noon to night, and in a storm.

EXPORT DEF DAYLIGHT_DUSK EQU 2
EXPORT DEF DAYLIGHT_NIGHT EQU 4
DEF LIGHT_OF_STORM EQU DAYLIGHT_NIGHT + 1
DEF LIGHT_COUNT EQU LIGHT_OF_STORM + 1
; An isle's picture has the colours of stone on sand.
DEF NO_ACCENT EQU ACCENT_COUNT
DEF SIGN_PALETTE EQU 1

; LIT = the colour \1 in the light of LIGHT.
MACRO light_up
    DEF LIT = ((\1) >> 16) * (LIGHT >> 16) / 255 << 16
    DEF LIT += (((\1) >> 8) & 255) * ((LIGHT >> 8) & 255) / 255 << 8
    DEF LIT += ((\1) & 255) * (LIGHT & 255) / 255
ENDM

MACRO lit
    REPT _NARG
        light_up \1
        color LIT
        SHIFT
    ENDR
ENDM

; \1 = the colour \2 of a sea at noon, or \3 of the home waters at this hour, or halfway between them.
MACRO water_color
    light_up \2
    IF IS_HOME
        DEF \1 = \3
    ELSE
        IF LIGHT == $FFFFFF
            DEF \1 = LIT
        ELSE
            DEF \1 = ((LIT >> 1) & $7F7F7F) + (((\3) >> 1) & $7F7F7F)
        ENDC
    ENDC
ENDM

; Calls the macro \1 with each light, and the colours that the home waters have in it.
MACRO each_light
    \1 $FFFFFF, $F0F8F8, $60C8D8, $2878C0, $102858
    \1 $FFE8C8, $F8F0D8, $78C0C0, $3870B0, $182858
    \1 $FFB890, $F8D090, $D89888, $785898, $302050
    \1 $B098B0, $D8B8C8, $8078B0, $404890, $181840
    \1 $7888C0, $B0C8F0, $4870B0, $203878, $081028
    \1 $A8B0C0, $C8D0D8, $487888, $284060, $101828
ENDM

; The bar keeps its own colours, and ships stay brighter than the land.
MACRO sea_palettes
    DEF LIGHT = \1
    water_color SHALLOWS, SEA_SHALLOWS, \3
    water_color DEPTHS, SEA_DEPTHS, \4
    palette \2, SHALLOWS, DEPTHS, \5
    lit $F8E8B0 ; shore
    color SHALLOWS
    lit $B88850, $503018
    lit $F8E8B0, $88D048, $309838, $104020 ; jungle
    lit $F8E8B0, $C0A060, $489038, $203818 ; peak
    lit $F8E8B0, $D8B078, $C84028, $402018 ; town
    lit $F8E8B0, $C0B098, $807068, $281828 ; stone
    palette $F8F0D0, $F0B838, $906840, $201810
    light_up SEA_PATCHES
    palette \2, LIT, DEPTHS, \5
    DEF LIGHT = (((\1) >> 1) & $7F7F7F) + $808080
    lit $000000, $F8F8F0, $C88840, $281008
    lit $000000, $F8F0C8, $E0B048, $202808
    lit $000000, $F8F8F8, $D04838, $100810
    lit $000000, $F0F8E0, $58D878, $082010
ENDM

; A kind of sea at noon: its shallows, its depths and its patches.
MACRO sea_colors
    DEF IS_HOME = \1 == SEA_HOME
    DEF SEA_SHALLOWS = \2
    DEF SEA_DEPTHS = \3
    DEF SEA_PATCHES = \4
    ASSERT @ - Sea_Palettes == \1 * LIGHT_COUNT * PALETTE_SET_SIZE
    each_light sea_palettes
ENDM

MACRO accent_colors
    DEF LIGHT = \1
    lit $C88848, $A8A8B0, $F0D890, $68C048, $E05038, $C8B0F0
ENDM

SECTION "Sea colours", ROMX

Sea_Palettes::
    sea_colors SEA_HOME, $60C8D8, $2878C0, $60C8D8
    sea_colors SEA_TRADES, $68E0E8, $1098D8, $90A0B8
    sea_colors SEA_DOLDRUMS, $A8E0C8, $48A8A0, $D8F8E0
    sea_colors SEA_FOG, $A8B8C0, $708898, $D0D8E0
    sea_colors SEA_CURRENT, $78A8F0, $3850C0, $98C0F8
    sea_colors SEA_ICE, $A8E0F0, $306888, $B8E8F8
    sea_colors SEA_WEED, $80C8A0, $287868, $A0B838
    sea_colors SEA_NAVY, $58A8D8, $184890, $D87838

Sea_Accents:
    each_light accent_colors
    ASSERT @ - Sea_Accents == 2 * LIGHT_COUNT * ACCENT_COUNT

; Works out the palettes for the sea, the weather, the hour and the landmark in view.
; out: wColors
Sea_MixColors::
    ld a, [wStormWaves]
    and a
    ld a, LIGHT_OF_STORM
    jr nz, .light
    ld a, [wDaylight]
.light
    push af
    ld b, a
    ld a, [wSeaKind]
    ld e, LIGHT_COUNT
    call Math_Multiply
    ld a, l
    add b
    ld e, PALETTE_SET_SIZE
    call Math_Multiply
    ld de, Sea_Palettes
    add hl, de
    ld de, wColors
    ld bc, PALETTE_SET_SIZE
    call Memory_Copy
    pop bc
    ld a, [wAccent]
    cp NO_ACCENT
    ret z
    ld c, a
    ld a, b
    ld e, ACCENT_COUNT
    call Math_Multiply
    ld a, l
    add c
    load_entry Sea_Accents
    push hl
    ld hl, wColors + PALETTE_PATCH * PALETTE_SIZE
    ld de, wColors + PALETTE_STONE * PALETTE_SIZE
    ld bc, PALETTE_SIZE
    call Memory_Copy
    pop hl
    store_hl wColors + PALETTE_STONE * PALETTE_SIZE + 2
    ret
