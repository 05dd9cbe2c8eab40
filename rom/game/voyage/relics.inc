; The relics. Saves hold them by number, so a new one goes at the end.

DEF RELIC_TEXT_LENGTH EQU 14
EXPORT DEF RELIC_BERTHS EQU 4

; Calls the macro \1 with each one's label, its name, and two lines that give its rule.
MACRO each_relic
    ; The first eight are fittings, which any ship can have.
    \1 BOW_CHASER, "Bow chaser", "Fires dead", "ahead, too."
    \1 STERN_CHASER, "Stern chaser", "Fires dead", "astern, too."
    \1 SWEEPS, "Sweeps", "Row in a calm", "or a headwind."
    \1 LONG_NINES, "Long nines", "Shot flies", "much farther."
    \1 DOUBLE_SHOT, "Double shot", "Close hits are", "far heavier."
    \1 BURNING_SHOT, "Burning shot", "What you hit", "goes on fire."
    \1 IRON_SIDES, "Iron sides", "Every blow", "does 2 less."
    \1 QUICK_MATCH, "Quick match", "The guns load", "sooner."
    \1 RAM, "Bronze ram", "Hole a foe by", "running at it."
    \1 SPYGLASS, "Spyglass", "Chart and see", "twice as far."
    \1 FALSE_COLOURS, "False colours", "Foes pass you", "till you fire."
    \1 ADZE, "Old adze", "The hull mends", "as you sail."
    \1 NEEDLE, "Bone needle", "The sails mend", "as you sail."
    \1 STORM_GLASS, "Storm glass", "Ride out every", "storm unhurt."
    \1 COPPER, "Copper keel", "No ice, weed", "or rock hurts."
    \1 WIND_KNOT, "Wind knot", "The wind is", "always strong."
    \1 LODESTONE, "Lodestone", "Flotsam comes", "to you, often."
    \1 PARROT, "Grey parrot", "Repeats clues", "heard in port."
    \1 DEEP_HOLD, "False bottom", "The hold takes", "15 more."
    \1 BLACK_FLAG, "Black flag", "Battered ships", "give in."
    \1 GRAPNEL, "Grapnel", "A prize mends", "hull and crew."
    \1 PHOENIX, "Phoenix prow", "Rise once from", "a sinking."
    \1 HARPOON, "Harpoon", "Hit monsters", "under water."
    \1 WAR_DRUM, "War drum", "A hit halves", "the reloading."
ENDM

MACRO number_relic
    EXPORT DEF RELIC_\1 RB
ENDM

RSRESET
DEF RELIC_NONE RB
    each_relic number_relic
DEF RELIC_END RB 0
EXPORT DEF RELIC_COUNT EQU RELIC_END - 1
EXPORT DEF FITTING_COUNT EQU 8

; out: nz if the captain has the relic \1
; clobbers: a
MACRO has_relic
    ld a, [wRelics + (RELIC_\1 - 1) / 8]
    and 1 << (RELIC_\1 - 1) % 8
ENDM

; The same for the fitting \1, in the byte \2.
MACRO has_fitting
    ASSERT RELIC_\1 <= FITTING_COUNT
    ld a, [\2]
    and 1 << (RELIC_\1 - 1)
ENDM
