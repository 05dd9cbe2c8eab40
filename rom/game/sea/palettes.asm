; The sea's colours on a CGB, from noon to night, and in a storm.

EXPORT DEF DAYLIGHT_DUSK EQU 2
EXPORT DEF DAYLIGHT_NIGHT EQU 4

; Colours in the light of LIGHT.
MACRO lit
    REPT _NARG
        DEF LIT_RED = ((\1) >> 16) * (LIGHT >> 16) / 255
        DEF LIT_GREEN = (((\1) >> 8) & 255) * ((LIGHT >> 8) & 255) / 255
        color (LIT_RED << 16) | (LIT_GREEN << 8) | (((\1) & 255) * (LIGHT & 255) / 255)
        SHIFT
    ENDR
ENDM

; \1 = the light, and then the water's colours. The bar keeps its own, and ships stay brighter than the land.
MACRO sea_palettes
    palette \2, \3, \4, \5
    DEF LIGHT = \1
    lit $F8E8B0 ; shore
    color \3
    lit $B88850, $503018
    lit $F8E8B0, $88D048, $309838, $104020 ; jungle
    lit $F8E8B0, $C0A060, $489038, $203818 ; peak
    lit $F8E8B0, $D8B078, $C84028, $402018 ; town
    lit $F8E8B0, $C0B098, $807068, $281828 ; stone
    REPT BACKGROUND_PALETTES - PALETTE_HUD
        palette $F8F0D0, $F0B838, $906840, $201810
    ENDR
    DEF LIGHT = (((\1) >> 1) & $7F7F7F) + $808080
    lit $000000, $F8F8F0, $C88840, $281008
    lit $000000, $F8F0C8, $E0B048, $305820
    lit $000000, $F8F8F8, $D04838, $100810
    lit $000000, $F0F8E0, $A060C8, $201038
ENDM

Sea_Palettes::
    sea_palettes $FFFFFF, $F0F8F8, $60C8D8, $2878C0, $102858
    sea_palettes $FFE8C8, $F8F0D8, $78C0C0, $3870B0, $182858
    sea_palettes $FFB890, $F8D090, $D89888, $785898, $302050
    sea_palettes $B098B0, $D8B8C8, $8078B0, $404890, $181840
    sea_palettes $7888C0, $B0C8F0, $4870B0, $203878, $081028
Sea_StormPalettes:
    sea_palettes $A8B0C0, $C8D0D8, $487888, $284060, $101828
