; The last room of every isle, and the two meetings with the rival there.

SECTION "Shrine", ROMX

DEF SHRINE_GOLD EQU 70

Shrine:
    room
    cells "##########"
    cells "#T.F.F..T#"
    cells "#...A....#"
    cells "#,.......#"
    cells "#T......T#"
    cells "#.......d#"
    cells "#T..,...T#"
    cells "####G#####"
    callback OBJECTS, .objects
    door 4, 6, THE_SHIP, 0
    door 8, 5, THE_SHIP, 0
    call_next SHRINE_FRAGMENT
    object 4, 2, FRAGMENT, STILL, .fragment, FLAG_FOR_NOW
    call_next SHRINE_RIVAL
    object 8, 5, RIVAL, FACE + LEFT, Common_Idle, FLAG_FOR_NOW + 1
    end_room

.objects
    setevent FLAG_FOR_NOW + 1
    special HAS_FRAGMENT
    iffalse .untouched
    setevent FLAG_FOR_NOW
.untouched
    endcallback

.fragment
    playsound SOUND_FANFARE
    disappear SHRINE_FRAGMENT
    special TAKE_FRAGMENT
    earthquake 10
    pause 20
    opentext
    readvar VAR_FRAGMENTS
    getnum 0
    tell .taken
    setval SHRINE_GOLD
    special TAKE_HOARD
    playsound SOUND_COIN
    tell .gold
    readvar VAR_FRAGMENTS
    ifequal ISLE_COUNT, .whole
    tell .onward
    setval CLUE_WEDGE
    farscall Scene_TellClue
    closetext
    readvar VAR_FRAGMENTS
    ifequal 3, .firstMeeting
    ifequal 6, .secondMeeting
    end

.whole
    tell .home
    closetext
    end

.firstMeeting
    scall .enter
    narrate .greeting
    loadtrainer FOE_FLEET, DUEL_FIRST_AMBUSH
    sjump .fight
.secondMeeting
    scall .enter
    narrate .threat
    loadtrainer FOE_FLEET, DUEL_SECOND_AMBUSH
.fight
    applymovement SHRINE_RIVAL, .strideOut
    disappear SHRINE_RIVAL
    startbattle
    end

.enter
    playsound SOUND_ALARM
    appear SHRINE_RIVAL
    showemote EMOTE_SHOCK, PLAYER, 12
    applymovement SHRINE_RIVAL, .strideIn
    faceobject PLAYER, SHRINE_RIVAL
    end

.strideIn
    step LEFT
    step UP
    step UP
    turn_head LEFT
    step_end
.strideOut
    step DOWN
    step DOWN
    step RIGHT
    step_end

.taken
    speech "A fragment of the", "great chart! That", "makes <##> of 9."
.gold
    speech "Under it lies", "<##> gold."
.onward
    speech "A line is ruled", "from its edge."
.home
    speech "The nine fit. A", "coast, a pier, a", "cross... You know", "that pier.", "", "It is the port you", \
        "first sailed from!"
.greeting
    speech "Three already? I", "am Captain Crake,", "and that chart was", "my grandmother's.", "", \
        "Do go on finding", "it for me. My", "scouts will take", "it off you", "outside."
.threat
    speech "Six! You are", "becoming", "expensive.", "", "I have sent better", "ships this time.", \
        "Try not to bleed", "on the paper."
