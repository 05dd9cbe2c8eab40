; The std scripts. The engine starts the first six itself.

DEF BRIBE EQU 40

SECTION "Std scripts", ROMX

Std_Parley:
    faceplayer
    opentext
    trainertext 0
    promptbutton
    readvar VAR_FOE_CLASS
    ifequal FOE_BEAST, .lost
    loadmenu .offers
    verticalmenu
    closewindow
    ifequal 1, .bribe
    ifequal 2, .rum
    ifequal 3, .bluff
.lost
    playsound SOUND_REFUSAL
    trainertext 2
    waitbutton
    closetext
    warp THIS_ROOM, 0, 0
    end

.bribe
    checkmoney 0, BRIBE
    ifequal HAS_LESS, .lost
    takemoney 0, BRIBE
    playsound SOUND_COIN
    sjump .won
.rum
    takeitem ITEM_RUM, 1
    iffalse .lost
    sjump .won
.bluff
    checkevent FLAG_WATCHWORD
    iffalse .lost
.won
    trainertext 1
    waitbutton
    closetext
    trainerflagaction 1
    scripttalkafter

.offers
    ASSERT BRIBE == 40
    menu "Bribe him: ¤40", "Offer him rum", "Try a watchword", "Back away"

Std_Chest:
    opentext
    callstd STD_GIFT
    iffalse .stays
    special OPEN_CHEST
.stays
    closetext
    end

Std_Cache:
    playsound SOUND_DIG
    opentext
    callstd STD_GIFT
    iffalse .stays
    special EMPTY_CACHE
.stays
    closetext
    end

; In an open box. V = whether it fitted.
Std_Gift:
    special TAKE_FIND
    iffalse .noRoom
    playsound SOUND_COIN
    tell .got
    end
.noRoom
    playsound SOUND_REFUSAL
    tell .full
    end
.got
    speech "You get", "<##> <GOODS..>!"
.full
    speech "<##> <GOODS..>!", "But you have no", "room for that now."

Std_Fall:
    playsound SOUND_FALL
    applymovement PLAYER, .drop
    warp THIS_ROOM, 0, 0
    end
.drop
    hide_object
    sleep_8
    sleep_8
    step_end

Std_Snare:
    special RAISE_SPIKES
    playsound SOUND_BUMP
    showemote EMOTE_SHOCK, PLAYER, 16
    warp THIS_ROOM, 0, 0
    end

Std_OpenGates:
    playsound SOUND_RUMBLE
    earthquake 14
    special OPEN_GATES
    playsound SOUND_FANFARE
    end

Std_Locked:
    playsound SOUND_REFUSAL
    inscription "Locked. The key", "cannot be far."

; At a landmark. V = whether the way down has been found.
Std_Dig:
    opentext
    writetext .ask
    yesorno
    closetext
    iffalse .done
    playsound SOUND_DIG
    pause 10
    playsound SOUND_DIG
    pause 10
    special IS_RIGHT_LANDMARK
    iftrue .done
    narrate .nothing
.done
    end
.ask
    speech "Dig at the foot", "of this?"
.nothing
    speech "Only sand. The log", "has what the map", "says: press START."
