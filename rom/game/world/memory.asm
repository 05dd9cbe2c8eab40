; The generator's memory.

DEF LATTICE_SIDE EQU 9
DEF LATTICE_SIZE EQU LATTICE_SIDE * LATTICE_SIDE
DEF VERTICES_ACROSS EQU CELL_COLUMNS + 1

; A corner's height is even. Its low bit marks water that is known to be joined to the whole ocean.
DEF OPEN_WATER EQU 1

SECTION "Corner cache", WRAM0, ALIGN[8]
; Indexed by the low nibbles of y and x. The tags are their high nibbles.
wCornerHeights: ds 256
wCornerTags: ds 256

SECTION "Generator scratch", WRAM0, ALIGN[8]
wLattice: ds LATTICE_SIZE
wEdge: ds LATTICE_SIDE
wUpperHeights: ds VERTICES_ACROSS
wLowerHeights: ds VERTICES_ACROSS
wBlendedHeights: ds VERTICES_ACROSS
wVertexCodes: ds VERTICES_ACROSS
ASSERT HIGH(@) == HIGH(wLattice)

SECTION "Generator results", WRAM0
wPlots:: ds PLOT_COUNT * PLOT_SIZE

; From World_Describe.
wCellKind:: db
wCellDryCorners:: db
wCellFacing:: db ; of a port or an isle
wCellCorners:: ; heights
wCornerNW: db
wCornerNE: db
wCornerSW: db
wCornerSE: db

wScoutKind: db
wScoutFrom: ds 2
wScoutSurveys: db

; From World_Dress.
wCellLandmark:: db
wPatchKind: db

SECTION UNION "Cell or page", WRAMX, BANK[1]
; From World_Draw.
wCellTiles:: ds CELL_COLUMNS * CELL_ROWS

SECTION "Generator registers", HRAM
hCellX: db
hCellY: db
hNoiseSalt: db
hFractionX: db
hFractionY: db
hKeyFirst: db
hKeySecond: db
hCeiling: db
