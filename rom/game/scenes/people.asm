; The landmarks where somebody is making a living, or a point.

SECTION "Scenes of people", ROMX

Scene_PEARL_DIVERS::
    story "A pearl diver", "comes up, says", "'Good', and goes", "down again."
    story "Three minutes", "pass.", "'Morning.'"
    opened_by_cargo SILK, 1
    ask "She breathes in.", \
        "Buy news: ¤30", .news, \
        "Dive her beds", .dive, \
        "Trade 1 silk", .silk, \
        "Sail on"
.news
    pay_gold 30
    story "It takes all", "afternoon. The", "mate writes it", "down as it comes."
    tell_clue RING
    end
.dive
    gain_gold 100
    story "'Mind', she says.", "Your hands go in.", "'The.' They find", "¤100 in pearls."
    lose_hands 3
    story "Three hands do", "not come up.", "She does.", "'Sharks.'"
    end
.silk
    pay_cargo SILK, 1
    gain_gold 95
    story "¤95 in pearls.", "'Thank', she says,", "but you have a", "tide to catch."
    end

Scene_FISHERS::
    story "Three fishermen", "have just lost one", "the size of your", "ship."
    story "They show you the", "one they kept. It", "would go in a", "pipe."
    opened_by_cargo RUM, 1
    ask "It is for sale.", \
        "Buy it: ¤20", .buy, \
        "Take their nets", .rob, \
        "Pass down 1 rum", .rum, \
        "Sail on"
.buy
    pay_gold 20
    story "They tell you how", "far off an isle", "is. You divide by", "three."
    tell_clue RING
    end
.rob
    mend_sails
    gain_gold 45
    lose_standing 8
    story "The twine mends", "your sails, and", "the rest fetches", "¤45."
    story "By the time they", "reach port, you", "were six ships and", "ate a boy."
    end
.rum
    pay_cargo RUM, 1
    gain_pilot 40
    story "In drink they are", "exact. You learn", "every hazard for", "40 leagues."
    tell_clue RING
    end

Scene_MONK::
    story "A monk has stood", "on this pillar for", "thirty years,", "wanting nothing."
    story "He lowers a", "basket. In it is", "quite a long list."
    opened_by_cargo SILK, 1
    ask "Item: one cushion.", \
        "Fill it: ¤30", .fill, \
        "Shake the pillar", .shake, \
        "Send up 1 silk", .silk, \
        "Sail on"
.fill
    pay_gold 30
    story "He has renounced", "the world, but he", "does keep an eye", "on it."
    tell_clue WEDGE
    end
.shake
    lose_hull 5
    gain_gold 90
    lose_standing 4
    story "It costs 5 hull.", "Down come ¤90,", "nine cushions and", "a lasting curse."
    end
.silk
    pay_cargo SILK, 1
    gain_pilot 80
    story "He will wear it as", "a penance. Your", "keel is blessed", "against hazards."
    story "Also, he says, he", "could not help", "noticing this."
    tell_clue WEDGE
    end

Scene_DUELLISTS::
    story "Two men, back to", "back, on a sandbar", "nineteen paces", "long."
    story "They need twenty.", "They have been", "here since", "Tuesday."
    opened_by_standing HONEST
    ask "Neither will wade.", \
        "Give 3 planks", .build, \
        "Insult them both", .insult, \
        "Judge it: 1 day", .judge, \
        "Sail on"
.build
    pay_planks 3
    story "You build them one", "more pace. Both", "miss, and embrace."
.quarrel
    story "It was about how", "far off an isle", "is. You split the", "difference."
    tell_clue RING
    end
.insult
    lose_hands 2
    gain_gold 80
    story "Agreed at last,", "they turn and", "fire. You lose two", "hands."
    story "They now have two", "empty pistols and", "¤80. You leave", "them the pistols."
    end
.judge
    lose_days 1
    gain_gold 60
    story "Crake gains a day.", "Each takes you", "aside, and slips", "you ¤30."
    sjump .quarrel

Scene_SHIPWRIGHT::
    story "A shipwright sucks", "his teeth, and", "asks what fool", "built your ship."
    story "Then he finds his", "own mark on her,", "and goes quiet."
    opened_by_cargo SILK, 6
    ask "He offers terms.", \
        "Repairs: ¤25", .repair, \
        "Threaten to tell", .threaten, \
        "Sails for 6 silk", .sails, \
        "Sail on"
.repair
    pay_gold 25
    mend_hull 30
    mend_sails
    story "He sees to your", "sails and up to 30", "hull, and planes", "off the mark."
    end
.threaten
    mend_hull 25
    lose_standing 6
    story "He mends up to 25", "hull for nothing.", "Every yard will", "hear what you are."
    end
.sails
    gain_upgrade SAILS, .best
    pay_cargo SILK, 6
    lose_days 3
    mend_sails
    story "Crake gains three", "days. He cuts you", "faster sails, and", "signs every one."
    end
.best
    story "He can find no", "fault with your", "sails. It spoils", "his day."
    farsjump Story_Leave

Scene_WIND_WITCH::
    story "The wind does not", "turn this mill. It", "is the other way", "about."
    story "The miller sells", "her surplus,", "knotted up in", "string."
    opened_by_cargo SPICE, 2
    ask "Freshly milled.", \
        "Buy a knot: ¤25", .buy, \
        "Snatch a string", .snatch, \
        "Give her 2 spice", .spice, \
        "Sail on"
.buy
    pay_gold 25
    gain_fair_wind 25
    story "You undo it. Out", "comes a fair wind,", "smelling of her", "kitchen."
    end
.snatch
    readvar VAR_VARIANT
    ifequal 0, .washing
    gain_fair_wind 25
    gain_pilot 40
    tear_sails 4
    playsound SOUND_FLAME
    story "One knot is a fair", "wind. One is a", "charm against", "hazards."
    story "The third she was", "saving for her", "sister. It splits", "your sails."
    end
.washing
    lose_days 2
    story "It is her washing", "line. She stops", "the mill, and", "folds her arms."
    story "Crake gains two", "days before you", "apologise."
    end
.spice
    pay_cargo SPICE, 2
    delay_crake 7
    playsound SOUND_FLAME
    story "She takes a pinch,", "faces north,", "thinks, faces", "east, and sneezes."
    story "It will take Crake", "a week to get back", "to where she was."
    end

Scene_TOLL_CHAIN::
    story "A chain hangs", "between two rocks,", "with open sea on", "either side."
    story "Most people go", "round, says the", "clerk. He says it", "bravely."
    opened_by_standing OUTLAW
    ask "He has tickets.", \
        "Pay the toll: ¤20", .pay, \
        "Ram the chain", .ram, \
        "Lurk alongside", .lurk, \
        "Go round"
.pay
    pay_gold 20
    gain_standing 4
    story "Your ticket is", "No. 2. He still", "talks of No. 1,", "and what she saw."
    tell_clue WEDGE
    end
.ram
    lose_hull 7
    gain_gold 70
    story "It costs 7 hull.", "You take his ¤70", "of change."
    story "He waves until you", "are out of sight.", "Nobody has cared", "so much before."
    end
.lurk
    lose_days 2
    gain_gold 120
    story "You anchor in the", "way round, with", "your flag up. A", "queue forms."
    story "Your half comes to", "¤120. Crake gains", "two days."
    end

Scene_SALT_PANS::
    story "The old woman at", "the pans can tell", "any sea by its", "salt."
    story "She licks your", "anchor, and knows", "where you have", "been."
    opened_by_cargo SPICE, 1
    ask "She disapproves.", \
        "Consult her: ¤25", .consult, \
        "Load up and run", .rob, \
        "Give her 1 spice", .spice, \
        "Sail on"
.consult
    pay_gold 25
    story "She once tried a", "dead king's oar.", "Flinty, with a", "long finish."
    tell_clue SEA
    end
.rob
    gain_gold 90
    lose_hull 4
    lose_standing 4
    story "The salt makes", "¤90, and eats 4", "hull. She will", "know you anywhere."
    end
.spice
    pay_cargo SPICE, 1
    gain_gold 50
    story "Seventy years, and", "nobody told her", "about pepper. She", "sits down."
    story "You may have ¤50,", "she says, and", "anything she", "knows."
    tell_clue SEA
    end
