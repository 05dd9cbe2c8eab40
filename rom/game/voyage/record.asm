; The voyage: all that a battery save or a checkpoint holds, beside the fog. It has no pointers.
; A change to its layout needs a new VOYAGE_VERSION. Version 1 ended where the journal starts.

EXPORT DEF VOYAGE_VERSION EQU 2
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

EXPORT DEF CLUES_PER_ISLE EQU 4
RSRESET
DEF CLUE_KIND RB
EXPORT DEF CLUE_CELL RB 2 ; where it was had
EXPORT DEF CLUE_VALUE RB ; the point of the compass, the leagues or the sea
EXPORT DEF CLUE_SIZE RB 0

EXPORT DEF VISITED_COUNT EQU 48

; The bit of wHints that tells the player to look at the clues.
DEF CLUES_HINT EQU 2

; The bits of an isle's news.
EXPORT DEF ISLE_SEEN EQU 0
EXPORT DEF ISLE_ROBBED EQU 1 ; by Crake
EXPORT DEF ISLE_REPORTED EQU 2 ; The captain has heard of that.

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

wJournal::
wIsJournalBegun:: db
wIsNavigator:: db
wReputation:: db
wWaypoint:: ds 2
wSoughtIsle:: db ; the one whose clues the chart shows, or 0
wIsleNews:: ds ISLE_COUNT
wCrakeGoal:: db ; an isle, or 0
wCrakeLeagues:: db ; until she is there
wReportedGoal:: db ; The same, as the captain last heard them.
wReportedLeagues:: db
wReportedCell:: ds 2
wDuelLanding: db ; where the last duel was joined
wSea:: db
wSeaKind:: db
wPatch:: db ; the kind of sea whose patch the ship is in, or 0
wBreezeFrames:: db
wPendingClue: db ; a shape and source that the lookout has yet to call
wCalledShip:: db ; a kind that a scene has brought on
wMarque:: db ; pirates for which the navy will pay
wSales:: db ; It wraps.
wMoreHints: db
wSeaHints: db ; a bit for each kind whose rule has been told
wHasOpenedChart:: db
wShipClass:: db
wBerths:: ds RELIC_BERTHS ; relics
wGuardianHoard:: db ; the isle whose guardian's relics are waiting to be offered
wRelicsFound:: db
wRelicsTried:: db ; Those that have been found and not offered yet are the difference.
wSilence:: db ; frames since the captain last fired
wShipBurning:: db ; planks that a fire has yet to take
; By place in the fleet.
wFleetFittings:: ds FLEET_SIZE ; a bit for each
wFleetBurning:: ds FLEET_SIZE
wFleetBlocked: ds FLEET_SIZE ; turns to think for which it feels its way, after touching land
wGuardian:: db ; in the first place of the fleet, or 0
wGuardianHull:: db ; It is kept while the guardian is out of sight.
wGuardianPhase:: db
wGuardianRule:: db
wGuardianStepAt: db
wGuardianStep:: db
wGuardianWait:: db
wGuardianTell:: db ; frames of its warning that are left
wGuardianDaze:: db
wIsGuardianWary:: db ; It has been dazed, and has not attacked since.
wGuardianBearing: db ; of the captain from it
wIsGuardianMirrored:: db ; It faces west.
wWasGuardianOpen: db ; when the guns were last fired
; These count down in each new cell.
wLeagueCounters:
wClueWait:: db
wPilotLeagues:: db
wFairWindLeagues:: db
wLeagueCountersEnd:
; The lists seldom change, and most checkpoints leave them as they were.
wLists:
wClues:: ds ISLE_COUNT * CLUES_PER_ISLE * CLUE_SIZE
wLeads:: ds SEQUEL_COUNT * 2 ; the cell of each sequel
wVisited:: ds VISITED_COUNT * 2 ; cells, newest first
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
    export_offset VOYAGE_JOURNAL, wJournal, wVoyage
    export_offset JOURNAL_IS_NAVIGATOR, wIsNavigator, wJournal
    export_offset JOURNAL_REPUTATION, wReputation, wJournal
    export_offset JOURNAL_WAYPOINT, wWaypoint, wJournal
    export_offset JOURNAL_SOUGHT, wSoughtIsle, wJournal
    export_offset JOURNAL_ISLES, wIsleNews, wJournal
    export_offset JOURNAL_CRAKE_GOAL, wReportedGoal, wJournal
    export_offset JOURNAL_CRAKE_LEAGUES, wReportedLeagues, wJournal
    export_offset JOURNAL_CRAKE_CELL, wReportedCell, wJournal
    export_offset JOURNAL_SEA, wSea, wJournal
    export_offset JOURNAL_SEA_KIND, wSeaKind, wJournal
    export_offset JOURNAL_CLASS, wShipClass, wJournal
    export_offset JOURNAL_BERTHS, wBerths, wJournal
    export_offset JOURNAL_FITTINGS, wFleetFittings, wJournal
    export_offset JOURNAL_GUARDIAN, wGuardian, wJournal
    export_offset JOURNAL_GUARDIAN_PHASE, wGuardianPhase, wJournal
    export_offset JOURNAL_CLUES, wClues, wJournal
    export_offset JOURNAL_LEADS, wLeads, wJournal
    export_offset JOURNAL_VISITED, wVisited, wJournal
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
wRelics:: ds RELIC_COUNT / 8 ; a bit for each that is in a berth
wAreListsStale:: db ; in the checkpoint
wIsUnderWay:: db ; wVoyage is being played, and its clock runs
