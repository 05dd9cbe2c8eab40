; The scripts that give a clue or a lead, and say so, in an open box. Then each landmark's picture, doubled.

SETCHARMAP dialogue
CHARMAP "<COMPASS POINT.>", TEXT_END, TEXT_BUFFER, 0, TEXT_RUN
CHARMAP "<BEARING.>", TEXT_END, TEXT_BUFFER, 1, TEXT_RUN
CHARMAP "<THE PLACE.>", TEXT_END, TEXT_BUFFER, 2, TEXT_RUN
SETCHARMAP main

SECTION "Clues and leads", ROMX

; V = the shape of clue.
Scene_TellClue::
    special GIVE_CLUE
    iffalse .known
    playsound SOUND_HIGH_BELL
    ifequal CLUE_RING, .ring
    ifequal CLUE_SEA, .sea
    tell .wedgeText
    end
.ring
    tell .ringText
    end
.sea
    tell .seaText
    end
.known
    tell .knownText
    end
.wedgeText
    speech "<THE ISLE> lies", "<COMPASS POINT.>", "of here. It goes", "on your chart."
.ringText
    speech "<THE ISLE> lies", "<##> leagues from", "here. It goes on", "your chart."
.seaText
    speech "<THE ISLE> lies in", "the <THE PLACE.>.", "It goes on your", "chart."
.knownText
    speech "Of the Nine Isles", "you learn nothing", "that you did not", "know."

; V = the sequel.
Scene_TellLead::
    special GIVE_LEAD
    iffalse .clue
    playsound SOUND_HIGH_BELL
    tell .text
    end
.clue
    setval CLUE_RING
    sjump Scene_TellClue
.text
    speech "You mark the", "<THE PLACE.>:", "<##> leagues to", "the <BEARING.>."

MACRO doubled_picture
    SECTION "Picture \1", ROMX
Picture_\1:
    INCBIN "art/LANDMARK_\1.doubled"
ENDM
    each_landmark doubled_picture
