; The landmarks of stone, fire and water.

SECTION "Scenes of places", ROMX

Scene_FORT::
    story "The fort fires a", "warning shot. A", "man rows out to", "ask for it back."
    story "They have had no", "pay since the war,", "and wonder how it", "is going."
    opened_by_standing HONEST
    ask "It's the only one.", \
        "Add ¤40 to it", .pay, \
        "Keep the ball", .keep, \
        "Say that they won", .lie, \
        "Toss it back"
.pay
    pay_gold 40
    gain_standing 4
    story "The garrison gives", "you a cheer each,", "and the lookout's", "report."
    tell_clue WEDGE
    end
.keep
    lose_standing 6
    provoke NAVY
    story "They surrender,", "with their guns.", "The navy remembers", "them at last."
    gain_cargo CANNON, 2
    end
.lie
    lose_standing 4
    story "The lie will be", "traced to you.", "They go home, and", "leave the keys."
    gain_cargo CANNON, 1
    tell_clue WEDGE
    end

Scene_VOLCANO::
    story "A smith has set up", "on the volcano, to", "save on coal."
    story "It is his fifth", "forge. The anvil", "is on wheels."
    opened_by_cargo CANNON, 3
    ask "The ground ticks.", \
        "Climb for a look", .climb, \
        "Dig for brimstone", .dig, \
        "Recast 3 cannon", .recast, \
        "Sail on"
.climb
    tear_sails 3
    gain_chart 5
    story "Cinders hole your", "sails. You chart", "the view from the", "rim, hopping."
    tell_clue WEDGE
    end
.dig
    gain_gold 100
    playsound SOUND_RUMBLE
    story "You have ¤100 of", "it dug when the", "smith goes by,", "riding the anvil."
    lose_hull 8
    story "The first rock", "takes 8 hull. You", "do not stay for", "the second."
    end
.recast
    gain_upgrade CANNONS, .best
    pay_cargo CANNON, 3
    lose_days 3
    story "Three days go to", "Crake. Your guns", "hit harder, and", "never quite cool."
    end
.best
    story "He sees your guns,", "and takes off his", "cap. They cannot", "be bettered."
    farsjump Story_Leave

Scene_SEA_ARCH::
    story "Sail through, they", "say, and the echo", "will answer one", "question."
    story "The arch is forty", "feet high. Your", "mast is forty-one."
    opened_by_crew
    ask "It is high water.", \
        "Wait a day", .wait, \
        "Take it at a run", .run, \
        "All hands to port", .heel, \
        "Sail on"
.wait
    lose_days 1
    story "Crake gains a day.", "You ask at low", "tide. The echo", "clears its throat."
    tell_clue SEA
    end
.run
    tear_sails 6
    gain_morale 120
    story "Your mast is now", "forty feet. Sails", "torn, crew", "delighted."
    story "The echo has had", "its question. It", "was: Are you mad?"
    end
.heel
    lose_hands 1
    gain_morale 60
    story "She heels, and", "slips under, to", "cheers. One hand", "leans too well."
    story "The echo says", "'Splash', and then", "gets to your", "question."
    tell_clue SEA
    end

Scene_SPRING::
    story "Sweet water wells", "up in the open", "sea, more than you", "could ever drink."
    story "The mate remarks", "that one could", "wash in it."
    opened_by_cargo RUM, 2
    ask "The crew go quiet.", \
        "Wash them: 1 day", .wash, \
        "Sell it as a cure", .sell, \
        "Water down 2 rum", .rum, \
        "Sail on"
.wash
    lose_days 1
    gain_morale 100
    gain_hands 1
    story "Crake gains a day.", "The crew work", "faster without the", "weight."
    story "One man turns out", "to be two."
    end
.sell
    gain_gold 80
    lose_standing 6
    story "You bottle it as", "the Fountain of", "Youth, and clear", "¤80."
    story "Your customers", "grow old and", "bitter."
    end
.rum
    pay_cargo RUM, 2
    lose_standing 4
    story "The rum goes a", "long way. So does", "the name you get", "for it."
    gain_cargo RUM, 7
    end

Scene_WATERSPOUT::
    story "A waterspout walks", "by. Round in it go", "a door, a desk and", "a hen."
    story "It has been", "through a harbour", "office somewhere."
    opened_by_cargo CANNON, 1
    ask "The desk is open.", \
        "Snatch the papers", .snatch, \
        "Ride its skirts", .ride, \
        "Burst 1 cannon", .burst, \
        "Sail on"
.snatch
    tear_sails 4
    story "You get a page. It", "gets a topsail.", "The hen eyes you", "each time round."
    tell_clue SEA
    end
.ride
    lose_hull 5
    gain_fair_wind 25
    story "It wrings 5 hull", "out of you, and", "flings you off", "with a fair wind."
    story "At dusk an egg", "lands on the deck."
    end
.burst
    pay_cargo CANNON, 1
    gain_gold 130
    playsound SOUND_RUMBLE
    story "A triple charge", "does for both gun", "and spout. It", "begins to rain."
    story "First ¤130, then a", "chart, and last,", "in her own time,", "the hen."
    tell_clue SEA
    end

Scene_COLOSSUS::
    story "A stone king, sunk", "to the nose. One", "of the nine, by", "his crown."
    story "The sculptor has", "caught him trying", "not to look at", "something."
    opened_by_crew
    ask "One eye is a ruby.", \
        "Study him: 1 day", .study, \
        "Prise out the eye", .prise, \
        "Scrub his crown", .scrub, \
        "Sail on"
.study
    lose_days 1
    story "Crake gains a day.", "You work out where", "he is most firmly", "not looking."
    tell_clue WEDGE
    end
.prise
    gain_gold 120
    lose_hull 8
    story "It is worth ¤120.", "The eyelid comes", "down on your bow,", "for 8 hull."
    story "From astern, he", "seems to know", "something that you", "do not."
    end
.scrub
    lose_days 1
    gain_chart 7
    story "Crake gains a day.", "Under the weed is", "a map of all he", "had on his mind."
    tell_clue WEDGE
    end

Scene_DISTILLERY::
    story "The still is", "ticking, and the", "men work it with", "long poles."
    story "They need a", "taster. The last", "one has a very", "nice plaque."
    opened_by_cargo SPICE, 2
    ask "It eats the spoon.", \
        "Lend 1 hand", .taste, \
        "Seize the batch", .rob, \
        "Stir in 2 spice", .spice, \
        "Sail on"
.taste
    pay_hands 1
    story "He drinks, speaks", "once in a dead", "pilot's voice, and", "retires."
    tell_clue RING
    end
.rob
    lose_hull 6
    story "You get it aboard.", "One cask drips,", "and goes on", "through 6 hull."
    gain_cargo RUM, 7
    end
.spice
    pay_cargo SPICE, 2
    gain_morale 60
    story "It turns gold and", "stops smoking. The", "fumes alone cheer", "your gunners."
    gain_cargo RUM, 7
    end
