; The macros that the landmarks' scenes are written in. A scene is an arrival, an `ask`, and a branch for each answer.
; A branch pays first, so that one which the captain cannot afford ends before anything has changed.

; How far Crake sails in what the scenes call a day.
DEF CRAKE_LEAGUES_PER_DAY EQU 8
DEF LARGE_CREW EQU 25

; Writes one box of text, and waits.
MACRO story
    ASSERT _NARG <= BOX_LINES, "a story has at most four lines"
    tell .words\@
    sjump .told\@
.words\@
    speech \#
.told\@
ENDM

; Takes a line to stand over the menu, two answers each with its label, and the answer that leaves.
; A third answer and its label may come before the last. It is shown only if the `opened_by_` macro before `ask` allows,
; and the menu then fills the box.
MACRO ask
    ASSERT _NARG == 6 || _NARG == 8, "a question has two or three answers, and a way to leave"
    IF _NARG == 8
        iffalse .plain\@
        offer_menu .openedMenu\@
        ifequal 3, \7
        sjump .answered\@
.openedMenu\@
        menu \2, \4, \6, \8
.plainMenu\@
        menu \2, \4, \8
    ELSE
        sjump .plain\@
.plainMenu\@
        menu \2, \4, \6
    ENDC
.heading\@
    speech \1
.plain\@
    writetext .heading\@
    offer_menu .plainMenu\@
.answered\@
    ifequal 1, \3
    ifequal 2, \5
    farsjump Story_Leave
ENDM

MACRO offer_menu
    loadmenu \1
    verticalmenu
    closewindow
ENDM

; What opens a third answer. Each leaves V = whether it is open.

; The good and how much. `checkitem` cannot count, so more than one is taken and put back.
MACRO opened_by_cargo
    IF \2 == 1
        checkitem ITEM_\1
    ELSE
        takeitem ITEM_\1, \2
        iffalse .counted\@
        giveitem ITEM_\1, \2
.counted\@
    ENDC
ENDM

MACRO opened_by_crew
    opened_by_variable VAR_CREW, ifgreater, LARGE_CREW - 1
ENDM

; OUTLAW or HONEST.
MACRO opened_by_standing
    opened_by_variable VAR_STANDING, ifequal, STANDING_\1
ENDM

MACRO opened_by_relic
    setval RELIC_\1
    special HAS_RELIC
ENDM

; The variable, the branch command and its operand.
MACRO opened_by_variable
    readvar \1
    \2 \3, .open\@
    setval 0
    sjump .tested\@
.open\@
    setval 1
.tested\@
ENDM

; Prices. A captain who is short of gold, hands or planks is told so, and may come back.

MACRO pay_gold
    checkmoney 0, \1
    ifnotequal HAS_LESS, .enough\@
    farsjump Story_ShortOfGold
.enough\@
    takemoney 0, \1
    playsound SOUND_COIN
ENDM

; The good and how much, which `opened_by_cargo` has counted.
MACRO pay_cargo
    takeitem ITEM_\1, \2
ENDM

MACRO pay_hands
    need_hands \1
    lose_hands \1
ENDM

MACRO pay_planks
    need_more_than VAR_HULL, \1, Story_ShortOfPlanks
    scene_effect CHANGE_HULL, -(\1)
ENDM

MACRO need_hands
    need_more_than VAR_CREW, \1, Story_ShortOfHands
ENDM

; The variable, the number, and the script that refuses.
MACRO need_more_than
    readvar \1
    ifgreater \2, .enough\@
    farsjump \3
.enough\@
ENDM

; The special and its signed operand.
MACRO scene_effect
    ASSERT (\2) >= -128 && (\2) < 128, "the effect does not fit a signed byte"
    setval LOW(\2)
    special \1
ENDM

; Losses, which befall any ship.

MACRO lose_hands
    scene_effect CHANGE_CREW, -(\1)
ENDM

MACRO lose_hull
    playsound SOUND_BUMP
    scene_effect CHANGE_HULL, -(\1)
ENDM

MACRO tear_sails
    scene_effect CHANGE_TATTERS, \1
ENDM

MACRO lose_days
    scene_effect DELAY_CRAKE, -(\1) * CRAKE_LEAGUES_PER_DAY
ENDM

MACRO lose_standing
    scene_effect CHANGE_REPUTATION, -(\1)
ENDM

; PIRATE, MONSTER or NAVY, which appears when the scene ends.
MACRO provoke
    playsound SOUND_ALARM
    setval SHIP_\1
    special CALL_SHIP
ENDM

; Rewards.

MACRO gain_gold
    givemoney 0, \1
    playsound SOUND_COIN
ENDM

; The good and how much. Stows as much of it as fits, and says so in a box of its own.
MACRO gain_cargo
    stow_or_fewer ITEM_\1, \2, .stowed\@
.stowed\@
    farscall Story_TellStowed
ENDM

; The item, the most to try, and where to go once some fit.
MACRO stow_or_fewer
    FOR LEFT_BEHIND, \2
        giveitem \1, \2 - LEFT_BEHIND
        iftrue \3
    ENDR
ENDM

MACRO gain_hands
    scene_effect CHANGE_CREW, \1
ENDM

MACRO mend_hull
    scene_effect CHANGE_HULL, \1
ENDM

MACRO mend_sails
    scene_effect CHANGE_TATTERS, -MOST_TATTERS
ENDM

MACRO gain_standing
    scene_effect CHANGE_REPUTATION, \1
ENDM

; In days.
MACRO delay_crake
    scene_effect DELAY_CRAKE, (\1) * CRAKE_LEAGUES_PER_DAY
ENDM

; This and the next three are in leagues.
MACRO gain_morale
    scene_effect GIVE_MORALE, \1
ENDM

MACRO gain_pilot
    scene_effect GIVE_PILOT, \1
ENDM

MACRO gain_fair_wind
    scene_effect GIVE_FAIR_WIND, \1
ENDM

MACRO gain_chart
    scene_effect CHART_AROUND, \1
ENDM

; HULL, SAILS, CANNONS or CREW, and where to go if the ship has the best already.
MACRO gain_upgrade
    setval UPGRADE_\1
    special GIVE_UPGRADE
    iffalse \2
    playsound SOUND_FANFARE
ENDM

; It is offered once the ship is at sea again.
MACRO gain_relic
    special FIND_RELIC
ENDM

; WEDGE, RING or SEA.
MACRO tell_clue
    setval CLUE_\1
    farscall Scene_TellClue
ENDM

; The sequel's landmark.
MACRO tell_lead
    setval LANDMARK_\1
    farscall Scene_TellLead
ENDM
