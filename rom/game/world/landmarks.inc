; The kinds of landmark. Saves hold them by number, so a new one goes at the end.

; The chart's icons.
RSRESET
DEF ICON_TOWER RB
DEF ICON_SHIP RB
DEF ICON_CREATURE RB
DEF ICON_HUT RB
DEF ICON_WONDER RB
DEF ICON_PERSON RB

; Calls the macro \1 with each one's label, name and icon.
MACRO each_landmark
    ; Every ocean has these.
    \1 LIGHTHOUSE, "Lighthouse", TOWER
    \1 CASTAWAY, "Castaway", PERSON
    \1 SHRINE, "Sea Shrine", WONDER
    ; An ocean has some of these. The first eleven lead on to the sequels.
    \1 WRECK, "Wreck", SHIP
    \1 SMUGGLERS, "Smugglers", HUT
    \1 PLAGUE_SHIP, "Plague Ship", SHIP
    \1 WHALES, "Whales", CREATURE
    \1 PRISON_HULK, "Prison Hulk", SHIP
    \1 WIDOW, "Widow's Lamp", HUT
    \1 MAIL_BUOY, "Mail Buoy", TOWER
    \1 GHOST_SHIP, "Ghost Ship", SHIP
    \1 SURVEYOR, "Surveyor", PERSON
    \1 GIBBET, "Gibbet", TOWER
    \1 CRAKE_CAMP, "Crake Camp", HUT
    \1 FORT, "Sea Fort", TOWER
    \1 PEARL_DIVERS, "Pearl Divers", PERSON
    \1 SIRENS, "Sirens", CREATURE
    \1 KRAKEN, "Kraken", CREATURE
    \1 TURTLE, "Great Turtle", CREATURE
    \1 VOLCANO, "Volcano", WONDER
    \1 SEA_ARCH, "Sea Arch", WONDER
    \1 FISHERS, "Fishers", SHIP
    \1 RAFT_TOWN, "Raft Town", HUT
    \1 GAMBLERS, "Gamblers", SHIP
    \1 MONK, "Pillar Monk", PERSON
    \1 SPRING, "Sweet Spring", WONDER
    \1 SEALS, "Seals", CREATURE
    \1 WATERSPOUT, "Waterspout", WONDER
    \1 COLOSSUS, "Colossus", WONDER
    \1 SALT_PANS, "Salt Pans", HUT
    \1 DISTILLERY, "Distillery", HUT
    \1 DUELLISTS, "Duellists", PERSON
    \1 MUTINEERS, "Mutineers", PERSON
    \1 BURNING_SHIP, "Burning Ship", SHIP
    \1 WEDDING, "Wedding Boat", SHIP
    \1 SHIPWRIGHT, "Shipwright", HUT
    \1 TOLL_CHAIN, "Toll Chain", TOWER
    \1 ALBATROSS, "Albatross", CREATURE
    \1 WIND_WITCH, "Wind Witch", TOWER
    ; The sequels, which are only where a lead has put them.
    \1 LONGBOAT, "Longboat", PERSON
    \1 CASKS, "Cask Raft", SHIP
    \1 HERB_ISLE, "Herb Isle", WONDER
    \1 WHALE_BONES, "Whale Bones", CREATURE
    \1 HIDEOUT, "Hideout", HUT
    \1 SEA_GRAVE, "Sea Grave", SHIP
    \1 HERMIT, "Hermit", PERSON
    \1 DROWNED_BELL, "Drowned Bell", TOWER
    \1 OBELISK, "Obelisk", TOWER
    \1 CACHE, "Crooked Palm", WONDER
    \1 CRAKE_STORE, "Powder Store", HUT
ENDM

MACRO number_landmark
    EXPORT DEF LANDMARK_\1 RB
ENDM

RSRESET
EXPORT DEF LANDMARK_NONE RB
    each_landmark number_landmark
DEF LANDMARK_END RB 0
EXPORT DEF LANDMARK_KINDS EQU LANDMARK_END - 1
DEF FIRST_RARE_LANDMARK EQU LANDMARK_WRECK
EXPORT DEF FIRST_SEQUEL EQU LANDMARK_LONGBOAT
; Mods' kinds are numbered from LANDMARK_END.
EXPORT DEF SPARE_LANDMARKS EQU 8
EXPORT DEF SEQUEL_COUNT EQU LANDMARK_END - FIRST_SEQUEL

; A landmark's picture, like an isle's, takes the shrine's tiles.
DEF LANDMARK_COLUMNS EQU 4
DEF LANDMARK_ROWS EQU 3
DEF LANDMARK_TILES EQU LANDMARK_COLUMNS * LANDMARK_ROWS

; The colour that a landmark has beside white, black and the water's.
RSRESET
DEF ACCENT_WOOD RB
DEF ACCENT_STONE RB
DEF ACCENT_SAND RB
DEF ACCENT_GREEN RB
DEF ACCENT_RED RB
DEF ACCENT_GHOST RB
DEF ACCENT_COUNT RB 0
