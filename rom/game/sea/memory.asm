; The sea's memory.

; The cache holds the 3 by 3 cells around the ship. A cell's slot is its place in the world modulo 3.
DEF CACHE_CELLS EQU 3
DEF CACHE_COLUMNS EQU CACHE_CELLS * CELL_COLUMNS
DEF CACHE_ROWS EQU CACHE_CELLS * CELL_ROWS
DEF CACHE_STRIDE EQU 64

RSRESET
DEF SLOT_IS_FILLED RB
DEF SLOT_X RB
DEF SLOT_Y RB
DEF SLOT_SIZE RB 0

DEF WAKE_COUNT EQU 6
RSRESET
DEF WAKE_LIFE RB
DEF WAKE_X RB ; the low bytes of its place in the world
DEF WAKE_Y RB
DEF WAKE_SIZE RB 0

DEF HUD_ROWS EQU 2

SECTION "Voyage", WRAM0
wVoyage:
wShipX:: dw ; of its centre, in pixels
wShipY:: dw
wShipCellX:: db
wShipCellY:: db
wVelocityX:: db ; signed
wShipFractionX: db
wVelocityY:: db
wShipFractionY: db
wHeading:: db
wTurnWait: db
wWind:: db ; where it blows to
wWindStrength:: db
wWindWait: dw
wWindRandom: dw
wHull:: db
wGold:: dw
wFragments:: db
wSeaTicks: db
wVoyageEnd:

SECTION "Sea state", WRAM0
wCacheSlots: ds CACHE_CELLS * CACHE_CELLS * SLOT_SIZE
; Tiles of the world are known by the low byte of their column and row, which is unique within the cache.
wCellTileX: db ; the first of the ship's cell
wCellTileY: db
wCacheBiasX: db ; from a tile to its place in the cache
wCacheBiasY: db
wCameraTileX: db
wCameraTileY: db
wWakes: ds WAKE_COUNT * WAKE_SIZE
wWaterPair: db
wWaterPhase: db
wHudUploadsLeft: db

SECTION "Strips", WRAM0, ALIGN[7]
; The newest row and column of the map, each followed by its attributes.
wRowStrip: ds 2 * MAP_WIDTH
wColumnStrip: ds 2 * MAP_WIDTH

SECTION "Tile cache", WRAMX, BANK[1], ALIGN[8]
wCacheTiles: ds CACHE_ROWS * CACHE_STRIDE
