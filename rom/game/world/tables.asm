; The tables of marching squares.

RSRESET
DEF LEVEL_DEEP RB
DEF LEVEL_SHALLOW RB
DEF LEVEL_SAND RB
DEF LEVEL_JUNGLE RB

; MARKED = the corners of a tile with the vertices CODE that are at level \1 or above.
MACRO mark_corners
    DEF MARKED = CORNER_NW * (((CODE >> 6) & 3) >= \1) + CORNER_SW * (((CODE >> 4) & 3) >= \1)
    DEF MARKED += CORNER_NE * (((CODE >> 2) & 3) >= \1) + CORNER_SE * ((CODE & 3) >= \1)
ENDM

; The tile for a border at level \1: \2 below it, \4 above it, and the set \3 on it.
MACRO border_tile
    mark_corners \1
    db (MARKED == 0) * \2 + (MARKED % ALL_CORNERS != 0) * (\3 + MARKED - 1) + (MARKED == ALL_CORNERS) * \4
ENDM

SECTION "Marching squares", ROM0, ALIGN[8]

Tiles_Levels:
    FOR HEIGHT, 256
        db (HEIGHT >= SHALLOW_LEVEL) + (HEIGHT >= SEA_LEVEL) + (HEIGHT >= JUNGLE_LEVEL)
    ENDR

; By the levels at north-west, south-west, north-east and south-east. Where borders crowd, the coast wins.
Tiles_ByVertices:
    FOR CODE, 256
        mark_corners LEVEL_SAND
        IF MARKED == 0
            border_tile LEVEL_SHALLOW, TILE_DEEP, TILE_SHOAL, TILE_SHALLOW
        ELSE
            IF MARKED == ALL_CORNERS
                border_tile LEVEL_JUNGLE, TILE_SAND, TILE_CANOPY, TILE_JUNGLE
            ELSE
                db TILE_COAST + MARKED - 1
            ENDC
        ENDC
    ENDR
