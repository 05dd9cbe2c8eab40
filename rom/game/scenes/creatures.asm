; The landmarks that are alive.

SECTION "Scenes of creatures", ROMX

Scene_SIRENS::
    story "They sing of what", "each man wants", "most. The bosun", "hears dry socks."
    story "For you they have", "a song with a", "chart in it."
    opened_by_cargo SILK, 1
    ask "Rocks all round.", \
        "Listen, tied up", .listen, \
        "Sing back", .sing, \
        "Earplugs: 1 silk", .silk, \
        "Hum, and sail on"
.listen
    lose_hull 6
    story "Nobody tied up the", "helmsman. It costs", "6 hull, but you", "get the chorus."
    tell_clue SEA
    end
.sing
    lose_hands 2
    gain_morale 120
    story "Your crew gives", "them all thirty", "verses of The", "Mate's Aunt."
    story "The sirens leave,", "with both your", "tenors. The rest", "work like heroes."
    end
.silk
    pay_cargo SILK, 1
    gain_pilot 60
    story "You alone hear it", "out. Verse two", "lists every hazard", "for 60 leagues."
    tell_clue SEA
    end

Scene_KRAKEN::
    story "The reef is", "breathing. It has", "a ship tucked", "under one arm."
    story "The ship is worn", "smooth, and has", "been sucked at one", "corner."
    opened_by_cargo RUM, 3
    ask "Everyone whispers.", \
        "Tiptoe aboard her", .tiptoe, \
        "Pull her away", .pull, \
        "Pour in 3 rum", .rum, \
        "Let it sleep"
.tiptoe
    pay_hands 2
    story "It rolls on two of", "your hands. They", "are very good, and", "make no noise."
    story "You come away with", "the ship's log."
    tell_clue RING
    end
.pull
    gain_gold 150
    story "You find ¤150 in", "her. An arm pats", "the sea, feeling", "for its ship."
    provoke MONSTER
    story "It finds yours."
    end
.rum
    pay_cargo RUM, 3
    gain_gold 100
    story "It snores. You", "take ¤100 and the", "log, and tuck the", "ship back in."
    tell_clue RING
    end

Scene_TURTLE::
    story "The island raises", "its head. It is", "trying to eat its", "own palm tree."
    story "It has been going", "round after it for", "a hundred years."
    opened_by_relic GRAPNEL
    ask "It comes by again.", \
        "Bend the palm", .feed, \
        "Fell the palm", .fell, \
        "Use the grapnel", .hook, \
        "Sail on"
.feed
    tear_sails 3
    story "You haul the top", "down, and tear", "your rigging. It", "chews for an hour."
    story "Then it remembers", "where it was", "going. You take", "the bearing."
    tell_clue WEDGE
    end
.fell
    mend_hull 15
    lose_hands 1
    story "The timber mends", "15 hull. With all", "hope gone, the", "turtle dives."
    story "One hand had gone", "back for the axe."
    end
.hook
    lose_days 1
    gain_pilot 80
    story "One cast brings", "the palm down.", "Lunch takes a day.", "Crake gains it."
    story "It swims ahead of", "you after that,", "showing the safe", "water."
    tell_clue WEDGE
    end

Scene_SEALS::
    story "Seals on a ledge.", "The fourth from", "the left has a", "beard and a hat."
    story "He was a navigator", "once. He has never", "been so well", "liked."
    opened_by_crew
    ask "He barks, shyly.", \
        "Stand lunch: ¤15", .lunch, \
        "Take the pelts", .hunt, \
        "Give shore leave", .leave, \
        "Sail on"
.lunch
    pay_gold 15
    story "He catches his", "herring neatly,", "and does one last", "sum for you."
    tell_clue RING
    end
.hunt
    gain_gold 90
    lose_standing 8
    story "¤90 in skins, and", "a bite from a", "navigator. He can", "still write, too."
    end
.leave
    lose_hands 2
    gain_morale 120
    story "Two hands stay.", "The rest come back", "sleek and keen,", "with directions."
    tell_clue RING
    end

Scene_ALBATROSS::
    story "An albatross lands", "on the wheel. The", "crew take off", "their hats."
    story "The gunner says", "that it is only a", "poem."
    opened_by_relic PARROT
    ask "It looks at you.", \
        "Let it steer", .follow, \
        "Shoot it", .shoot, \
        "Ask the parrot", .interpret, \
        "Shoo it off"
.follow
    lose_days 1
    gain_fair_wind 12
    story "Crake gains a day.", "It finds a fair", "wind, and plainly", "knows the way."
    tell_clue WEDGE
    end
.shoot
    gain_gold 70
    gain_fair_wind 20
    story "Nothing happens.", "The wind turns", "fair. It had", "swallowed ¤70."
    lose_hands 3
    story "Nothing goes on", "happening. Three", "hands cannot bear", "it, and desert."
    end
.interpret
    lose_hands 1
    gain_fair_wind 25
    story "They talk for an", "hour. The parrot", "passes it on, with", "additions."
    story "The wind turns", "fair. One hand", "hears his name in", "it, and resigns."
    tell_clue RING
    end
