; The index of all rooms, and then the rooms. Saves hold a map by its numbers, so a new one goes at the end of its group.
; The size of a dungeon's group is also a part of every seed's world, and so is PUZZLE_LAYOUTS.

DEF GROUP_NUMBER = 0

MACRO map_group
    DEF GROUP_NUMBER += 1
    DEF MAP_NUMBER = 0
Maps_\1:
ENDM

; Its label, its tileset, its lighting and its puzzle.
MACRO map_bytes
    db BANK(\1), \2, \4
    dw \1
    db 0, 0, \3, 0
ENDM

; The same. MAP_ and the label is its name in scripts.
MACRO map_record
    DEF MAP_NUMBER += 1
    DEF MAP_\1 EQU GROUP_NUMBER << 8 | MAP_NUMBER
    map_bytes \#
ENDM

; Its label, its tileset and its lighting.
MACRO map
    map_record \1, TILESET_\2, LIGHT_\3, 0
ENDM

; Records after a dungeon's group, for mods to fill. A save that is in one without its mod finds this room there.
EXPORT DEF SPARE_ROOMS EQU 8
MACRO spare_maps
    REPT SPARE_ROOMS
        map_bytes \1, TILESET_\2, LIGHT_\3, 0
    ENDR
ENDM

DEF PUZZLE_NUMBER = 0

; The same, for a room that has other layouts. An isle's come one after the other.
MACRO puzzle_map
    DEF PUZZLE_NUMBER += 1
    DEF PUZZLE_\1 EQU PUZZLE_NUMBER
    map_record \1, TILESET_\2, LIGHT_\3, PUZZLE_NUMBER
ENDM

; The other layouts of some rooms. They look as their room does.
MACRO layouts
    REPT _NARG
        ASSERT MAP_NUMBER == (PUZZLE_\1 - 1) * (PUZZLE_LAYOUTS - 1), "these layouts are out of order"
        layout_records \12, \13, \14, \15, \16
        SHIFT
    ENDR
ENDM

MACRO layout_records
    REPT _NARG
        map_record \1, 0, 0, 0
        SHIFT
    ENDR
ENDM

    map_group Isles
    EXPORT DEF ISLE_GROUP EQU GROUP_NUMBER
    map_record Shrine, TILESET_OF_ISLE, 0, 0
    map GullLanding, GULL, GULL
    puzzle_map GullTerraces, GULL, GULL
    puzzle_map GullSummit, GULL, GULL
    map BellLanding, BELL, BELL
    puzzle_map BellPorch, BELL, BELL
    puzzle_map BellLoft, BELL, BELL
    map QuarryLanding, QUARRY, QUARRY
    puzzle_map QuarryYard, QUARRY, QUARRY
    puzzle_map QuarryDeep, QUARRY, QUARRY
    map ThiefLanding, THIEF, THIEF
    puzzle_map ThiefStores, THIEF, THIEF
    puzzle_map ThiefHall, THIEF, THIEF
    map SlipLanding, SLIP, SLIP
    puzzle_map SlipLedge, SLIP, SLIP
    puzzle_map SlipGrotto, SLIP, SLIP
    map EbbLanding, EBB, EBB
    puzzle_map EbbFlats, EBB, EBB
    puzzle_map EbbLagoon, EBB, EBB
    map CinderLanding, CINDER, ASH
    puzzle_map CinderCrust, CINDER, CINDER
    puzzle_map CinderCrater, CINDER, CINDER
    map BeaconLanding, BEACON, BEACON
    puzzle_map BeaconStair, BEACON, BEACON
    puzzle_map BeaconLantern, BEACON, BEACON
    map GhostLanding, GHOST, GHOST
    puzzle_map GhostGallery, GHOST, GHOST
    puzzle_map GhostThrone, GHOST, GHOST
    map HomeQuay, RUIN, DAY
    map HomeCellar, CAVE, CAVE
    map HomeTreasury, RUIN, EMBER

    map_group Islets
    EXPORT DEF FIRST_DUNGEON_GROUP EQU GROUP_NUMBER
    map IsletStrand, SHORE, DAY
    map IsletSpit, SHORE, DAY
    map IsletBluff, SHORE, DAY
    spare_maps IsletStrand, SHORE, DAY

    map_group Uppers
    map UpperWatch, CAVE, CAVE
    map UpperBallast, CAVE, CAVE
    map UpperWeed, CAVE, DAMP
    map UpperRace, CAVE, DAMP
    map UpperSnares, RUIN, RUIN
    map UpperCrabs, CAVE, CAVE
    map UpperDrop, CAVE, CAVE
    map UpperStockade, RUIN, CAVE
    map UpperMaroon, CAVE, CAVE
    spare_maps UpperWatch, CAVE, CAVE

    map_group Lowers
    map LowerBarracks, RUIN, CAVE
    map LowerQuarry, CAVE, CAVE
    map LowerGlaze, CAVE, DAMP
    map LowerRapids, CAVE, DAMP
    map LowerLanes, RUIN, RUIN
    map LowerSteps, CAVE, CAVE
    map LowerSluice, RUIN, RUIN
    map LowerCrust, CAVE, EMBER
    map LowerChasm, CAVE, GLOOM
    spare_maps LowerBarracks, RUIN, CAVE

    map_group Vaults
    map VaultGuarded, RUIN, CAVE
    map VaultMoated, CAVE, DAMP
    map VaultRiddle, RUIN, RUIN
    map VaultLamps, RUIN, GLOOM
    map VaultPitted, CAVE, CAVE
    map VaultGlazed, CAVE, DAMP
    spare_maps VaultGuarded, RUIN, CAVE

    ; In the order of the puzzles.
    map_group Layouts
    EXPORT DEF LAYOUT_GROUP EQU GROUP_NUMBER
    layouts GullTerraces, GullSummit
    layouts BellPorch, BellLoft
    layouts QuarryYard, QuarryDeep
    layouts ThiefStores, ThiefHall
    layouts SlipLedge, SlipGrotto
    layouts EbbFlats, EbbLagoon
    layouts CinderCrust, CinderCrater
    layouts BeaconStair, BeaconLantern
    layouts GhostGallery, GhostThrone
    ASSERT MAP_NUMBER == PUZZLE_NUMBER * (PUZZLE_LAYOUTS - 1)

Maps_End:

Maps_Groups:
    dw Maps_Isles, Maps_Islets, Maps_Uppers, Maps_Lowers, Maps_Vaults, Maps_Layouts

; The first room of each landing but an islet.
Maps_Landings:
MACRO landings
    REPT _NARG
        db HIGH(MAP_\1), LOW(MAP_\1)
        SHIFT
    ENDR
ENDM
    landings GullLanding, BellLanding, QuarryLanding, ThiefLanding, SlipLanding, EbbLanding
    landings CinderLanding, BeaconLanding, GhostLanding, HomeQuay
    ASSERT @ - Maps_Landings == 2 * LANDING_HOME

; The rooms that have a scene variable.
Maps_Scenes:
    DEF SCENE_NUMBER = 0
MACRO scene_variables
    REPT _NARG
        landings \1
        dw wScenes + SCENE_NUMBER
        DEF SCENE_NUMBER += 1
        SHIFT
    ENDR
ENDM
    scene_variables GullLanding, BellPorch, BellLoft, HomeQuay
    db $FF
    ASSERT SCENE_NUMBER <= SCENE_COUNT

Maps_StdScripts:
MACRO std_script
    ASSERT @ - Maps_StdScripts == 3 * \1
    far_pointer \2
ENDM
    std_script STD_PARLEY, Std_Parley
    std_script STD_CHEST, Std_Chest
    std_script STD_CACHE, Std_Cache
    std_script STD_GIFT, Std_Gift
    std_script STD_FALL, Std_Fall
    std_script STD_SNARE, Std_Snare
    std_script STD_OPEN_GATES, Std_OpenGates
    std_script STD_LOCKED, Std_Locked
    std_script STD_DIG, Std_Dig
    ASSERT @ - Maps_StdScripts == 3 * STD_COUNT

; For tools that read the maps from the ROM alone.
SECTION "Map directory", ROM0[MAP_DIRECTORY]
    db "MAPS", 1
    far_pointer Maps_StdScripts
    db STD_COUNT
    far_pointer Maps_Groups
    db GROUP_NUMBER
Maps_GroupSizes:
    db (Maps_Islets - Maps_Isles) / MAP_RECORD_SIZE
    db (Maps_Uppers - Maps_Islets) / MAP_RECORD_SIZE - SPARE_ROOMS
    db (Maps_Lowers - Maps_Uppers) / MAP_RECORD_SIZE - SPARE_ROOMS
    db (Maps_Vaults - Maps_Lowers) / MAP_RECORD_SIZE - SPARE_ROOMS
    db (Maps_Layouts - Maps_Vaults) / MAP_RECORD_SIZE - SPARE_ROOMS
    db (Maps_End - Maps_Layouts) / MAP_RECORD_SIZE

INCLUDE "maps/puzzles.inc"
INCLUDE "maps/std.asm"
INCLUDE "maps/common.asm"

INCLUDE "maps/isles/shrine.asm"
INCLUDE "maps/isles/gull_rock.asm"
INCLUDE "maps/isles/bell_key.asm"
INCLUDE "maps/isles/quarry_cay.asm"
INCLUDE "maps/isles/thief_isle.asm"
INCLUDE "maps/isles/slipstone.asm"
INCLUDE "maps/isles/ebb_isle.asm"
INCLUDE "maps/isles/cinder_cay.asm"
INCLUDE "maps/isles/beacon_key.asm"
INCLUDE "maps/isles/ghost_isle.asm"
INCLUDE "maps/isles/home_port.asm"

INCLUDE "maps/dungeons/islets.asm"
INCLUDE "maps/dungeons/upper.asm"
INCLUDE "maps/dungeons/lower.asm"
INCLUDE "maps/dungeons/vaults.asm"
