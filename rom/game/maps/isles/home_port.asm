; The home port, once the chart is whole: the rival, her fleet and the treasure.

SECTION "Home port", ROMX

RSRESET
DEF QUAY_BLOCKADED RB
DEF QUAY_WON RB
DEF QUAY_OPEN RB

HomeQuay:
    room
    cells "####G#####"
    cells "#bT...T.b#"
    cells "#b.......#"
    cells "#....,...#"
    cells "~=======b~"
    cells "~~~~=~~~~~"
    cells "~~~~=~~~~~"
    cells "~~~~X~~~~~"
    scene Common_Idle
    scene .return
    scene Common_Idle
    callback NEWMAP, .arrive
    callback TILES, .tiles
    door 4, 7, THE_SHIP, 0
    door 4, 0, MAP_HomeCellar, 1
    trigger 4, 4, .hail, QUAY_BLOCKADED
    call_next QUAY_RIVAL
    object 4, 1, RIVAL, FACE + DOWN, .parley, FLAG_HOME_GIFT
    object 7, 3, CASTAWAY, FACE + DOWN, .shipwright, NO_FLAG
    end_room

.arrive
    checkscene
    ifnotequal QUAY_BLOCKADED, .known
    checkevent FLAG_DUELS_WON + DUEL_FLAGSHIP
    iffalse .known
    setscene QUAY_WON
.known
    endcallback

.tiles
    checkscene
    ifnotequal QUAY_OPEN, .known
    special OPEN_GATES
    endcallback

.hail
    checkevent FLAG_FOR_NOW
    iftrue Common_Idle
    setevent FLAG_FOR_NOW
    showemote EMOTE_SHOCK, QUAY_RIVAL, 12
    narrate .welcome
    end

.parley
    faceplayer
    opentext
    writetext .question
    yesorno
    iffalse .later
    tell .toSea
    closetext
    loadtrainer FOE_FLEET, DUEL_VANGUARD
    startbattle
    end
.later
    tell .patience
    closetext
    end

.shipwright
    faceplayer
    special REFIT_SHIP
    playsound SOUND_COIN
    jumptext .refitted

.return
    sdefer .surrender
    end
.surrender
    applymovement PLAYER, .upThePier
    narrate .concession
    applymovement QUAY_RIVAL, .standAside
    disappear QUAY_RIVAL
    setscene QUAY_OPEN
    jumpstd STD_OPEN_GATES

.upThePier
    step UP
    step UP
    step UP
    step UP
    step_end
.standAside
    step DOWN
    step RIGHT
    step DOWN
    step DOWN
    step LEFT
    step DOWN
    step DOWN
    step_end

.welcome
    speech "Under our feet all", "along! I have the", "gate, and you have", "the chart.", "", "See to your ship.", \
        "Then come here,", "and we will settle", "it."
.question
    speech "My fleet against", "your ship. Ready?"
.toSea
    speech "Three squadrons,", "and I sail with", "the last. To sea!"
.patience
    speech "Take your time. It", "has waited three", "hundred years."
.refitted
    speech "Hull, sails and", "crew, all seen to.", "No charge. Just", "sink her."
.concession
    speech "Nine ships. I had", "that wheel gilded.", "", "Well, it was", "fairly won. The", "gate is yours. I", \
        "am taking your", "boat."

HomeCellar:
    room
    cells "######G###"
    cells "#..oo_..o#"
    cells "#o.......#"
    cells "#....oo..#"
    cells "#.oo..o..#"
    cells "#...o..k.#"
    cells "#.._.....#"
    cells "##U#######"
    scene .watch
    callback TILES, .tiles
    door 2, 7, MAP_HomeQuay, 2
    door 6, 0, MAP_HomeTreasury, 1
    boulders CELLAR_GATE, 1, 3, 3, 3
    end_room

    plates_puzzle CELLAR

HomeTreasury:
    room
    cells "##########"
    cells "#$$F$$F$$#"
    cells "#$$....$$#"
    cells "#T......T#"
    cells "#$......$#"
    cells "#T..,...T#"
    cells "#$......$#"
    cells "####U#####"
    door 4, 7, MAP_HomeCellar, 2
    object 5, 2, CHEST, STILL, .treasure, NO_FLAG
    end_room

.treasure
    playsound SOUND_FANFARE
    narrate .found
    credits
.found
    speech "Nine crowns, on", "more gold than a", "ship can carry.", "", "The Treasure of", "the Nine Isles is", \
        "yours!"
