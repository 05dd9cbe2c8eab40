; The three landmarks that recur, one for each shape of clue. Each is short, and has four sets of words.

SECTION "Scenes of waymarks", ROMX

Scene_LIGHTHOUSE::
    by_variant .chair, .stairs, .candle, .diary
.chair
    story "The keeper is out", "of oil, and down", "to his last chair."
    sjump .question
.stairs
    story "The keeper has", "burnt the stairs.", "He hails you from", "the top."
    sjump .question
.candle
    story "The light is one", "candle. The keeper", "asks you not to", "cough."
    sjump .question
.diary
    story "The keeper burns", "his diary for a", "light. He is up to", "June."
.question
    opened_by_cargo RUM, 1
    ask "Any firewood?", \
        "Give 3 planks", .feed, \
        "Douse the light", .douse, \
        "Burn 1 rum", .rum, \
        "Sail on"
.feed
    pay_planks 3
    by_variant .chairSaved, .stairsFed, .candleFed, .diarySaved
.chairSaved
    story "The planks catch.", "He sits down, and", "points with his", "pipe."
    sjump .clue
.stairsFed
    story "He hauls the", "planks up, and", "lets a bearing", "down."
    sjump .clue
.candleFed
    story "The planks blaze.", "Far off, the beam", "trips over", "something."
    sjump .clue
.diarySaved
    story "Your planks save", "July. He reads you", "its one event."
.clue
    tell_clue WEDGE
    end
.douse
    gain_gold 70
    lose_standing 8
    story "By dawn a trader", "is aground. You", "get ¤70, and a", "wrecker's name."
    end
.rum
    pay_cargo RUM, 1
    gain_chart 6
    story "The rum burns", "blue, and twice as", "far. You chart all", "it shows."
    sjump .clue

Scene_CASTAWAY::
    by_variant .feet, .shells, .shirt, .doubt
.feet
    story "A man on a sandbar", "asks you to wipe", "your feet."
    sjump .question
.shells
    story "A man has spelt", "HEL in shells, and", "run out of shells."
    sjump .question
.shirt
    story "A man waves his", "shirt, then puts", "it on to receive", "you."
    sjump .question
.doubt
    story "A man asks if you", "are real. The last", "two ships were", "not."
.question
    opened_by_cargo RUM, 1
    ask "He wants a lift.", \
        "Ferry him: 1 day", .ferry, \
        "Press him", .press, \
        "Leave him 1 rum", .rum, \
        "Sail on"
.ferry
    lose_days 1
    by_variant .locksUp, .drifted, .fare, .pinches
.locksUp
    story "Crake gains a day.", "He locks up, and", "tells you about", "the neighbours."
    sjump .clue
.drifted
    story "Crake gains a day.", "He tells you what", "he can, in very", "short words."
    sjump .clue
.fare
    story "Crake gains a day.", "He has no fare,", "but he knows how", "far he swam."
    sjump .clue
.pinches
    story "Crake gains a day.", "He pinches the", "mate until sure,", "and then talks."
.clue
    tell_clue RING
    end
.press
    gain_hands 1
    gain_gold 30
    lose_standing 4
    story "You gain a hand", "and his ¤30. He", "tells every port", "he was happier."
    end
.rum
    pay_cargo RUM, 1
    story "With rum, he says,", "it is not a bad", "spot. He stays,", "and grows chatty."
    sjump .clue

Scene_SHRINE::
    by_variant .saint, .god, .returned, .goddess
.saint
    story "A sea saint, hung", "with rags of sail.", "One of them is a", "sock."
    sjump .question
.god
    story "A small god in a", "niche, with the", "tide up to his", "chin."
    sjump .question
.returned
    story "A shrine to Those", "Who Came Back. It", "is not a large", "one."
    sjump .question
.goddess
    story "A stone goddess", "hears prayers,", "with a gull on her", "head."
.question
    opened_by_cargo SPICE, 1
    ask "Canvas is usual.", \
        "Cut up a topsail", .offer, \
        "Rob the alms box", .rob, \
        "Burn 1 spice", .spice, \
        "Sail on"
.offer
    tear_sails 2
    by_variant .sock, .gurgle, .carved, .gull
.sock
    story "You tie on a yard", "of sail. There is", "a note in the", "sock."
    sjump .clue
.gurgle
    story "You wrap him in", "sailcloth. He", "gurgles the name", "of a sea."
    sjump .clue
.carved
    story "You hang up your", "canvas. Both who", "came back have", "carved this:"
    sjump .clue
.gull
    story "You hang up your", "canvas and pray.", "It is the gull", "that answers."
.clue
    tell_clue SEA
    end
.rob
    gain_gold 45
    lose_standing 6
    story "¤45 and a button.", "The story is in", "port before you", "are."
    end
.spice
    pay_cargo SPICE, 1
    gain_fair_wind 15
    story "The smoke leans", "your way, and the", "wind follows it.", "You dream."
    sjump .clue
