; The sea's memory.

; The cache holds the 3 by 3 cells around the ship. A cell's slot is its place in the world modulo 3.
DEF CACHE_CELLS EQU 3
EXPORT DEF CACHE_COLUMNS EQU CACHE_CELLS * CELL_COLUMNS
EXPORT DEF CACHE_ROWS EQU CACHE_CELLS * CELL_ROWS
EXPORT DEF CACHE_STRIDE EQU 64

RSRESET
DEF SLOT_IS_FILLED RB
DEF SLOT_X RB
DEF SLOT_Y RB
DEF SLOT_KIND RB
DEF SLOT_FACING RB
DEF SLOT_HEIGHT RB ; 0 if all four corners are in the abyss
DEF SLOT_LANDMARK RB
DEF SLOT_SIZE RB 0

; The last is for splinters.
DEF WAKE_COUNT EQU 7
RSRESET
DEF WAKE_LIFE RB
DEF WAKE_X RB ; the low bytes of its place in the world
DEF WAKE_Y RB
DEF WAKE_SIZE RB 0

; The slots of VRAM that pictures take turns in.
RSRESET
DEF ARTWORK_CAPTAIN RB ; at one heading and trim
DEF ARTWORK_PLACE RB ; the landmark or the isle that is near
DEF ARTWORK_MERCHANT RB
DEF ARTWORK_GREAT_SHIP RB ; a galleon, a frigate or a rival
DEF ARTWORK_MONSTER RB
DEF ARTWORK_GUARDIAN RB
DEF ARTWORK_SIGN RB
DEF ARTWORK_FLOTSAM RB
DEF ARTWORK_COUNT RB 0

RSRESET
DEF ARTWORK_PAIRS RB ; of tiles that are still to be sent
DEF ARTWORK_BANK RB
DEF ARTWORK_SOURCE RW
DEF ARTWORK_SIZE RB 0

; The low bytes of its place in the world, and its step across and down.
EXPORT DEF HAZARD_SIZE EQU 4
EXPORT DEF HAZARD_COUNT EQU 6

DEF HUD_ROWS EQU 2

; What A would do.
RSRESET
EXPORT DEF PROMPT_NONE RB
EXPORT DEF PROMPT_DOCK RB
EXPORT DEF PROMPT_HAIL RB
EXPORT DEF PROMPT_LAND RB
EXPORT DEF PROMPT_VISIT RB

; A ship is in sight within these many pixels of the captain's: a little more than the screen.
DEF SIGHT_X EQU SHIP_SCREEN_X + 8
DEF SIGHT_Y EQU SHIP_SCREEN_Y + 8
; The rules look at no tile farther than this beyond that.
DEF SIGHT_MARGIN EQU 7

DEF MESSAGE_LENGTH EQU 18

; A text for Hud_Say.
MACRO message
    ASSERT STRLEN(\1) <= MESSAGE_LENGTH, "the message does not fit the HUD"
    db \1, 0
ENDM

; out: hl = the byte of the ship in hand in the list \1, a = that byte
MACRO fleet_byte
    ld a, [wFleetPlace]
    ld hl, \1
    rst Lookup
ENDM

MACRO say
    ld hl, \1
    call Hud_Say
ENDM

SECTION "The ship in hand", HRAM
    ship_fields hShip
hSoundingPixelX: db
hSoundingTileX: db
hSoundingPixelY: db
hSoundingTileY: db
hShipFittings: db
hIsGuardian: db
; Of the captain's ship, seen from it.
hBearing: db
hRange: db ; the greater of the distances across and down
hIsLinedUp: db ; A shot on that bearing would hit.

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
wWakeFrames: db ; until the last is gone
wWaterPair: db
wWaterPhase: db
wCacheMiddle: ds 2 ; the cell that the worker generates around
wAwaitedCells: ds 4 ; the last block of cells that Cache_Await found whole
wCheckpointWait: db
wEntryFrames: db ; that are left of coming into a cell
wEnteredCell: dw

; Of the ship's cell: its slot's last fields, and the low bytes of its pier or its centre.
wSiteKind: db
wSiteFacing: db
wSiteHeight: db
wSiteLandmark:: db
wSiteX: db
wSiteY: db

wIsLandmarkFresh:: db
wIsLandmarkSpent: db ; by the scene that is playing
wPrompt:: db
wBlockingTile: db ; what Captain_Test last found
wStruckTile: db
wPendingDamage: db
wFleetCount: db
wFleetPlace: db ; of the ship in hand
wNearestRange: db
wNearestOffset: ds 2
wIsMerchantNear: db
wNearLanding: db ; the isle or the home port that the ship is close to

wDaylight:: db
wIsFighting: db
wIsAtPeace: db
wIsBattered: db
wIsInIrons: db
wSeaHeading:: db
wSailingWind:: db ; the row of Sails_Trim's speeds
wSignIsle:: db
wSignHeading:: db
wSignPlace: ds 2
wAccent:: db
wAreColorsStale: db
wArtworks: ds ARTWORK_COUNT * ARTWORK_SIZE
wIsArtworkDue: db
wCaptainPicture: db
wJoltFrames: db
wGuardianEntry: dw
wGuardianPose:: db
wIsGuardianOpen:: db
wHazardCount:: db
wHazards:: ds HAZARD_COUNT * HAZARD_SIZE
wLull: db
wIsFlotsamAfloat:: db
wIsFlotsamBottle:: db
wFlotsamX:: db ; low bytes
wFlotsamY: db

wHudRows:: ds HUD_ROWS * MAP_WIDTH
wHudStale: db
wHudPrompt: db
wMessageWait: db

SECTION "Cache slots", ROM0, ALIGN[8]
Cache_Slots:
    FOR CELL, 256
        db CELL % CACHE_CELLS
    ENDR

SECTION "Strips", WRAM0, ALIGN[7]
; The newest row and column of the map, each followed by its attributes.
wRowStrip: ds 2 * MAP_WIDTH
wColumnStrip: ds 2 * MAP_WIDTH

SECTION UNION "Sea or shore", WRAMX, BANK[1], ALIGN[8]
wCacheTiles: ds CACHE_ROWS * CACHE_STRIDE
