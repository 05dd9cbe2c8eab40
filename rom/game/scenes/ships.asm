; The landmarks that float.

SECTION "Scenes of ships", ROMX

Scene_RAFT_TOWN::
    story "A town on rafts.", "There has been a", "row, and the High", "Street has left."
    story "The church is", "adrift, and the", "gaol keeps bumping", "the school."
    opened_by_cargo SPICE, 9
    ask "They need timber.", \
        "Give 5 planks", .nail, \
        "Tow off the bank", .rob, \
        "Buy inn: 9 spice", .inn, \
        "Sail on"
.nail
    pay_planks 5
    gain_standing 4
    story "You nail it all", "back. The High", "Street is full of", "its travels."
    tell_clue SEA
    end
.rob
    gain_gold 110
    lose_standing 10
    story "It holds ¤110. The", "manager opens at", "ten as usual, and", "reports you."
    end
.inn
    gain_upgrade CREW, .best
    pay_cargo SPICE, 9
    lose_days 2
    story "They bolt it to", "your stern, while", "Crake gains two", "days."
    story "You have berths", "for more crew now,", "some with", "curtains."
    end
.best
    story "They measure your", "stern. It will not", "take one more bed."
    farsjump Story_Leave

Scene_GAMBLERS::
    story "A card barge. The", "oars were lost on", "a pair of nines,", "so play goes on."
    story "A pilot in his", "shirt has nothing", "left to bet but", "what he knows."
    opened_by_standing OUTLAW
    ask "There is a chair.", \
        "Stake ¤40", .stake, \
        "Stake 3 hands", .hands, \
        "Just look at them", .glare, \
        "Sail on"
.stake
    pay_gold 40
    readvar VAR_VARIANT
    ifless 2, .lost
    gain_gold 80
    story "You rake in ¤80,", "his secret and the", "shirt. You return", "the shirt."
    sjump .clue
.lost
    story "He wins your ¤40,", "and is so overcome", "that he tells you", "anyway."
.clue
    tell_clue RING
    end
.hands
    need_hands 3
    readvar VAR_VARIANT
    ifequal 0, .forfeit
    ifequal 3, .forfeit
    gain_gold 120
    lose_standing 4
    story "Four kings each,", "but you have guns.", "You get ¤120, and", "a bad name."
    end
.forfeit
    lose_hands 3
    story "You lose. Your", "three climb onto", "the barge, and are", "dealt in."
    end
.glare
    gain_gold 90
    lose_standing 4
    story "Everyone folds.", "You win ¤90 still", "standing. Word", "gets about."
    end

Scene_MUTINEERS::
    story "Five mutineers in", "a boat. They have", "had four captains", "since noon."
    story "The fifth is", "bailing, and", "trying not to show", "promise."
    opened_by_crew
    ask "They vote to wave.", \
        "Sign them: ¤30", .sign, \
        "Hand them over", .betray, \
        "Outvote them", .outvote, \
        "Sail on"
.sign
    pay_gold 30
    gain_hands 3
    story "Three join you,", "and two abstain.", "They have kept", "very full minutes."
    tell_clue SEA
    end
.betray
    gain_gold 90
    lose_hands 3
    story "The navy pays ¤90.", "They talk on the", "way, and three of", "your hands resign."
    end
.outvote
    gain_gold 60
    lose_hands 1
    story "The motion that", "they give you ¤60", "and their chart is", "carried."
    story "One of your hands", "speaks so well", "that they make him", "captain."
    tell_clue SEA
    end

Scene_BURNING_SHIP::
    story "A trader, well", "alight. Her master", "is on deck,", "writing the claim."
    story "He asks you not to", "hurry. His crew", "take another view."
    opened_by_crew
    ask "Sparks drift over.", \
        "Take off her crew", .rescue, \
        "Take off her silk", .rob, \
        "Put her out", .pump, \
        "Sail on"
.rescue
    tear_sails 4
    gain_hands 2
    gain_standing 6
    story "Your sails scorch.", "Two sign on, and", "their mate brings", "the charts."
    story "He has had them", "packed since", "Monday."
    tell_clue WEDGE
    end
.rob
    lose_hull 7
    lose_standing 4
    story "It costs 7 hull.", "The master takes", "your name, and", "adds a nought."
    gain_cargo SILK, 3
    end
.pump
    lose_hands 1
    gain_gold 120
    gain_standing 8
    story "You lose a hand to", "the smoke, but", "save her. The", "master is ruined."
    story "The insurers send", "¤120, and speak", "well of you."
    end

Scene_WEDDING::
    story "A wedding boat.", "The priest is at", "the rail, and may", "be some time."
    story "The bride says any", "captain will do.", "For the service,", "says the groom."
    opened_by_cargo RUM, 3
    ask "They have a ring.", \
        "Wed them: 1 day", .wed, \
        "Take the presents", .rob, \
        "Give them 3 rum", .rum, \
        "Sail on"
.wed
    lose_days 1
    gain_standing 4
    story "You only know the", "burial service. It", "goes down well."
    story "Crake gains a day.", "An uncle corners", "you, and for once", "is worth it."
    tell_clue SEA
    end
.rob
    gain_gold 85
    lose_standing 10
    story "¤85 and five toast", "racks. Two houses", "are united,", "against you."
    end
.rum
    pay_cargo RUM, 3
    gain_hands 3
    gain_morale 100
    story "You wake to a keen", "crew, and three", "more of it. They", "call you Cousin."
    end
