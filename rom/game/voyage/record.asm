; The voyage: all that a battery save or a checkpoint holds, beside the fog. It has no pointers.
; A change to its layout needs a new VOYAGE_VERSION.

EXPORT DEF VOYAGE_VERSION EQU 1
EXPORT DEF VOYAGE_SLOTS EQU 3

; wStatus
RSRESET
EXPORT DEF STATUS_EMPTY RB
EXPORT DEF STATUS_CLEARING RB ; The chart of the slot's last voyage has not been wiped yet.
EXPORT DEF STATUS_UNDER_WAY RB
EXPORT DEF STATUS_ENDED RB ; It has not been written in the logbook yet.

EXPORT DEF DOODLE_COUNT EQU 16
EXPORT DEF DOODLE_SIZE EQU 3 ; x, y, subject
DEF COOLDOWN_COUNT EQU 16
DEF CELLS_PER_DAY EQU 16
DEF SCENE_COUNT EQU 6

; What is remembered of a market that the captain has traded at.
DEF MARKET_COUNT EQU 12
RSRESET
DEF MARKET_CELL RB 2
DEF MARKET_DAY RB
DEF MARKET_DELTAS RB GOOD_COUNT
DEF MARKET_SIZE RB 0

; A ship's fields, with \1 before each name.
MACRO ship_fields
\1Kind:: db
\1X:: dw ; of its centre, in pixels
\1Y:: dw
\1VelocityX:: db ; signed
\1FractionX: db
\1VelocityY:: db
\1FractionY: db
\1TargetX: db ; the velocity that it tends to
\1TargetY: db
\1Heading:: db
\1TurnWait: db
\1Hull:: db
\1Tatters:: db ; damage to its sails
\1Crew:: db
\1Flash: db
\1Guns: db
\1Rig: db ; 32nds of the full speed
\1Reload:: db
\1Mood:: db
\1MoodWait: db
\1OffsetX: db ; from the captain's ship, as far as a byte reaches
\1OffsetY: db
\1Style: db ; its favourite shot, plus four times the frames that it saves on reloading
\1ShotLife:: db
\1ShotKind: db
\1ShotHeading: db
\1ShotX: db ; low bytes
\1ShotY: db
\1ShotStepX: db
\1ShotStepY: db
\1End:
ENDM

SECTION "Voyage", WRAM0
wVoyage::
wStatus:: db

; The summary, which is also an entry of the logbook.
wSummary:
wSeed:: ds SEED_SIZE ; in the order that it is written
wClockHours:: db
wClockMinutes:: db
wClockSeconds:: db
wGold:: dw
wShipsBeaten:: db
wFragments:: db
wSinkings:: db
wIsWon:: db
wSummaryEnd:

wClockFraction: dw
wClockFrames:: ds 4
wCargo:: ds GOOD_COUNT
wUpgrades:: ds UPGRADE_COUNT
wMorale:: db ; cells for which the rum still works
wChosenShot:: db
wHints: db ; a bit for each that has been given
wIsMusicOff:: db

wShipCellX:: db
wShipCellY:: db
wLastPort:: ds 2
wLastPortFacing: db
wCellsSailed: dw ; It wraps, and serves as the calendar.
wSeaTicks:: db

wWind:: db ; where it blows to
wWindStrength:: db
wWindWait: dw
wWindStream: dw
wFightStream: dw
wTavernStream: dw

wDanger: db ; the ring of the last encounter
wCalmCells:: db ; until the next can come
wStormWaves:: db
wStormWait:: db
wStormHits: db
wMerchantCell: ds 2

; Cells are x, y. An x of 0 is none: that is beyond the edge.
wMapScraps:: db
wTreasureCell:: ds 2
wBountyCell:: ds 2
wBountyReward:: dw
wDoodles:: ds DOODLE_COUNT * DOODLE_SIZE ; newest first
wCooldowns: ds COOLDOWN_COUNT * 2 ; cells of encounters, newest first
wMarkets: ds MARKET_COUNT * MARKET_SIZE ; last visited first

wDuel: db ; the last one that was joined
wDuelBeaten: db ; a bit for each of its places in the fleet
wIsDuelling: db ; The fleet is that duel's.
wDuelPatience: db
wChallenge:: db ; a duel that a script has called for
wChallengeLanding:: db

wAshore::
wLanding:: db
wMapGroup:: db
wMapNumber:: db
wDepth:: db ; in a dungeon
wEntrySpot:: db
wScenes: ds SCENE_COUNT
wEventFlags:: ds FLAG_COUNT / 8
wAshoreEnd:

    ship_fields wShip
EXPORT DEF SHIP_SIZE EQU wShipEnd - wShipKind
wFleet:: ds FLEET_SIZE * SHIP_SIZE
wVoyageEnd:

DEF SUMMARY_SIZE EQU wSummaryEnd - wSummary

; Where the host finds things.
EXPORT DEF VOYAGE_SIZE EQU wVoyageEnd - wVoyage
MACRO export_offset
    EXPORT DEF \1 EQU \2 - \3
ENDM
    export_offset VOYAGE_STATUS, wStatus, wVoyage
    export_offset VOYAGE_SEED, wSeed, wVoyage
    export_offset VOYAGE_GOLD, wGold, wVoyage
    export_offset VOYAGE_SHIPS_BEATEN, wShipsBeaten, wVoyage
    export_offset VOYAGE_FRAGMENTS, wFragments, wVoyage
    export_offset VOYAGE_SINKINGS, wSinkings, wVoyage
    export_offset VOYAGE_IS_WON, wIsWon, wVoyage
    export_offset VOYAGE_LANDING, wLanding, wVoyage
    export_offset VOYAGE_MAP, wMapGroup, wVoyage
    export_offset VOYAGE_FLAGS, wEventFlags, wVoyage
    export_offset VOYAGE_CHALLENGE, wChallenge, wVoyage
    export_offset ASHORE_SIZE, wAshoreEnd, wAshore
    export_offset VOYAGE_FRAMES, wClockFrames, wVoyage
    export_offset VOYAGE_CARGO, wCargo, wVoyage
    export_offset VOYAGE_UPGRADES, wUpgrades, wVoyage
    export_offset VOYAGE_LAST_PORT, wLastPort, wVoyage
    export_offset VOYAGE_CELL, wShipCellX, wVoyage
    export_offset VOYAGE_MORALE, wMorale, wVoyage
    export_offset VOYAGE_WIND, wWind, wVoyage
    export_offset VOYAGE_STORM_WAVES, wStormWaves, wVoyage
    export_offset VOYAGE_TREASURE, wTreasureCell, wVoyage
    export_offset VOYAGE_BOUNTY, wBountyCell, wVoyage
    export_offset VOYAGE_DOODLES, wDoodles, wVoyage
    export_offset VOYAGE_SHIPS, wShipKind, wVoyage
    export_offset SHIP_AT_X, wShipX, wShipKind
    export_offset SHIP_AT_Y, wShipY, wShipKind
    export_offset SHIP_AT_VELOCITY_X, wShipVelocityX, wShipKind
    export_offset SHIP_AT_VELOCITY_Y, wShipVelocityY, wShipKind
    export_offset SHIP_AT_HEADING, wShipHeading, wShipKind
    export_offset SHIP_AT_HULL, wShipHull, wShipKind
    export_offset SHIP_AT_TATTERS, wShipTatters, wShipKind
    export_offset SHIP_AT_CREW, wShipCrew, wShipKind
    export_offset SHIP_AT_GUNS, wShipGuns, wShipKind
    export_offset SHIP_AT_RELOAD, wShipReload, wShipKind
    export_offset SHIP_AT_SHOT_LIFE, wShipShotLife, wShipKind
    export_offset SHIP_AT_SHOT, wShipShotX, wShipKind
    export_offset SHIP_AT_MOOD, wShipMood, wShipKind

SECTION "Voyage in play", WRAM0
wIsUnderWay:: db ; wVoyage is being played, and its clock runs
