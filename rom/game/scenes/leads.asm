; The landmarks that begin a story. sequels.asm ends each, in the same order.

SECTION "Scenes that lead on", ROMX

Scene_WRECK::
    story "A brig sits on the", "rocks, with her", "table laid for", "six."
    story "Her longboat is", "gone. So is the", "cook's biggest", "pot."
    opened_by_crew
    ask "She will not last.", \
        "Go in for her log", .log, \
        "Strip her", .strip, \
        "Haul her upright", .haul, \
        "Sail on"
.log
    lose_hull 4
    story "The rocks take 4", "hull. The last", "entry is in the", "cook's writing."
.course
    story "It gives a course,", "and says that he", "is very sorry."
    tell_lead LONGBOAT
    end
.strip
    lose_hands 2
    story "She rolls, with", "two hands in her.", "The others come", "back sneezing."
    gain_cargo SPICE, 4
    end
.haul
    lose_days 1
    gain_gold 60
    story "Crake gains a day.", "You find ¤60, and", "a note from the", "cook."
    sjump .course

Scene_SMUGGLERS::
    story "Eleven men in a", "cove are fishing,", "with one rod."
    story "Behind them, the", "rocks clink."
    opened_by_standing OUTLAW
    ask "Lovely day for it.", \
        "Buy a fish: ¤40", .fish, \
        "Shell the rocks", .shell, \
        "Give your name", .name, \
        "Sail on"
.fish
    pay_gold 40
    story "They have to send", "out for it. It", "comes wrapped in a", "chart."
    tell_lead CASKS
    end
.shell
    lose_hull 6
    story "The rocks fire", "back, for 6 hull.", "Then they begin to", "leak rum."
    gain_cargo RUM, 6
    end
.name
    lose_hands 1
    story "They admire your", "work. One of your", "hands stays on, to", "hold the rod."
    story "Between friends,", "there is a drop", "that nobody has", "collected."
    tell_lead CASKS
    end

Scene_PLAGUE_SHIP::
    story "A yellow flag. Her", "surgeon hails you", "through a wet", "cloth."
    story "He has tried", "bleeding, prayer", "and being firm", "with them."
    opened_by_cargo RUM, 2
    ask "He needs nurses.", \
        "Send 2 hands", .nurse, \
        "Take her cashbox", .rob, \
        "Float over 2 rum", .rum, \
        "Keep upwind"
.nurse
    pay_hands 2
    gain_standing 6
    story "The two cannot", "come back. They", "open the ports,", "and wash things."
    story "The surgeon calls", "it a fad. What he", "wants is a certain", "herb."
    tell_lead HERB_ISLE
    end
.rob
    gain_gold 120
    story "Nobody stops you.", "It holds ¤120, and", "the handle is", "damp."
    lose_hands 4
    story "By Sunday you have", "sewn four hands", "into hammocks."
    end
.rum
    pay_cargo RUM, 2
    gain_standing 6
    story "The rum cures no", "one, but there is", "singing. One verse", "has a herb in it."
    tell_lead HERB_ISLE
    end

Scene_WHALES::
    story "Whales, going", "slowly. An old cow", "trails a harpoon", "line."
    story "The rest keep", "finding things to", "look at until she", "catches up."
    opened_by_relic LODESTONE
    ask "She is tiring.", \
        "Cut her free", .free, \
        "Take up the line", .hunt, \
        "Use the lodestone", .draw, \
        "Sail on"
.free
    lose_hull 5
    story "Her tail takes 5", "hull. She means", "nothing by it."
    story "She goes once", "round the others,", "then off alone.", "You note the way."
    tell_lead WHALE_BONES
    end
.hunt
    lose_hands 3
    gain_gold 130
    story "She takes three", "hands with her,", "and boils down to", "¤130."
    story "The others are", "still waiting when", "you leave."
    end
.draw
    tear_sails 1
    gain_standing 6
    story "The iron slides", "out and flies to", "you, through the", "mainsail."
    story "She goes off", "alone, no faster.", "It was never the", "harpoon."
    tell_lead WHALE_BONES
    end

Scene_PRISON_HULK::
    story "A prison hulk. At", "roll call, one man", "answers to forty", "names."
    story "The warder is", "short-sighted, and", "proud of his", "record."
    opened_by_standing HONEST
    ask "The man is hoarse.", \
        "Pay his fine: ¤30", .fine, \
        "Break him out", .free, \
        "Vouch for him", .vouch, \
        "Sail on"
.fine
    pay_gold 30
    story "He tries to thank", "you, gives up, and", "writes down where", "the rest went."
    tell_lead HIDEOUT
    end
.free
    gain_hands 1
    lose_standing 8
    provoke NAVY
    story "You gain one hand,", "and the navy wants", "you for forty."
    story "He whispers where", "the others are."
    tell_lead HIDEOUT
    end
.vouch
    gain_hands 1
    lose_standing 4
    story "Your word frees", "all forty of him,", "and is worth less", "afterwards."
    story "He signs on, once,", "and tells you", "where the others", "are."
    tell_lead HIDEOUT
    end

Scene_WIDOW::
    story "A woman keeps a", "lamp in her", "window. He is", "eleven years late."
    story "She would like to", "be sure. The baker", "has asked her", "twice."
    opened_by_cargo SILK, 1
    ask "The kettle is on.", \
        "Listen: 1 day", .listen, \
        "Say you saw it", .lie, \
        "Give her 1 silk", .silk, \
        "Sail on"
.listen
    lose_days 1
    story "Crake gains a day.", "You get all his", "faults, and then", "his last course."
    tell_lead SEA_GRAVE
    end
.lie
    gain_gold 70
    lose_standing 8
    story "You give him a", "brave death, and", "she gives you ¤70."
    story "Brave? Him? By", "morning the whole", "coast knows you", "for a liar."
    end
.silk
    pay_cargo SILK, 1
    gain_chart 6
    story "She holds the silk", "against her for a", "while, and puts", "out the lamp."
    story "You may as well", "have his charts.", "One has a course", "ruled on it."
    tell_lead SEA_GRAVE
    end

Scene_MAIL_BUOY::
    story "A post barrel. One", "letter has been", "here so long it", "has limpets."
    story "To the Man Under", "the Boat.", "Postage due."
    opened_by_standing HONEST
    ask "It says URGENT.", \
        "Pay postage: ¤20", .pay, \
        "Open all the post", .rob, \
        "Do the round", .round, \
        "Sail on"
.pay
    pay_gold 20
    story "Sixty captains", "have pencilled on", "the back where he", "is not."
    story "That leaves only", "one place."
    tell_lead HERMIT
    end
.rob
    gain_gold 65
    lose_standing 8
    story "You find ¤65, in", "small sums, all", "meant for mothers."
    story "Mothers talk."
    end
.round
    lose_days 2
    gain_gold 70
    story "You are sworn in.", "The round pays", "¤70, and Crake", "gains two days."
    story "One letter is left", "in the bag."
    tell_lead HERMIT
    end

Scene_GHOST_SHIP::
    story "A ship comes by,", "against the wind.", "A gull flies", "through her."
    story "She lost her bell", "ninety years ago,", "so the watch has", "never ended."
    opened_by_cargo RUM, 2
    ask "They ask the time.", \
        "Lend them 1 hand", .relieve, \
        "Sail through her", .ram, \
        "Pour them 2 rum", .rum, \
        "Look away"
.relieve
    pay_hands 1
    story "Your man goes", "over, and fades.", "Their lookout lies", "down at once."
    story "In his sleep he", "mutters where a", "bell still rings."
    tell_lead DROWNED_BELL
    end
.ram
    tear_sails 5
    gain_pilot 70
    story "It is like walking", "into wet washing.", "Your sails come", "out rotten."
    story "For a long way", "after, weed, ice", "and squall cannot", "quite touch you."
    end
.rum
    pay_cargo RUM, 2
    story "The rum goes", "straight through", "them. They say it", "is the thought."
    story "Some nights, they", "add, they can hear", "a bell."
    tell_lead DROWNED_BELL
    end

Scene_SURVEYOR::
    story "A surveyor has", "measured this sea", "three times. It is", "a yard out."
    story "She needs someone", "to go a long way", "off and hold a", "pole."
    opened_by_crew
    ask "She has the pole.", \
        "Hold it: 2 days", .hold, \
        "Take her charts", .rob, \
        "Send all hands", .crew, \
        "Sail on"
.hold
    lose_days 2
    story "Crake gains two", "days. You are paid", "with one exact", "figure."
.figure
    tell_clue RING
    story "Still a yard out.", "She suspects the", "stone that she", "started from."
    tell_lead OBELISK
    end
.rob
    gain_chart 7
    lose_standing 6
    story "They go into your", "chart. Her letter", "to the navy has", "footnotes."
    end
.crew
    lose_days 1
    gain_chart 5
    story "With so many poles", "Crake gains only a", "day, and you get a", "fair copy."
    sjump .figure

Scene_GIBBET::
    story "A pirate hangs in", "an iron cage, as a", "lesson to you."
    story "He died pointing", "at his treasure,", "but the cage turns", "in the wind."
    opened_by_standing OUTLAW
    ask "North. Now west.", \
        "Bury him: 1 day", .bury, \
        "Take the cage", .cage, \
        "Salute him", .salute, \
        "Sail on"
.bury
    lose_days 1
    story "Crake gains a day.", "As you lift him", "down, you see he", "thought of that."
    story "It is also written", "in his hat."
    tell_lead CACHE
    end
.cage
    mend_hull 12
    provoke NAVY
    story "Good iron. It", "straps up 12 hull."
    story "It was the", "Crown's, and the", "Crown is coming", "round the point."
    end
.salute
    lose_standing 4
    story "Your guns are", "heard, and noted.", "They also knock", "his hat off."
    story "There is writing", "in it."
    tell_lead CACHE
    end

Scene_CRAKE_CAMP::
    story "Crake camped here.", "The ashes are", "warm, and the sand", "has been raked."
    story "She has left her", "steward behind,", "over a matter of a", "spoon."
    opened_by_cargo SPICE, 1
    ask "He is owed wages.", \
        "Pay them: ¤50", .pay, \
        "Upend him", .upend, \
        "Give him 1 spice", .spice, \
        "Sail on"
.pay
    pay_gold 50
    story "He would never", "tell. He only", "warns you where", "not to smoke."
    tell_lead CRAKE_STORE
    end
.upend
    provoke PIRATE
    story "Out fall the spoon", "and a key, with a", "label. Her picket", "has seen you."
    tell_lead CRAKE_STORE
    end
.spice
    pay_cargo SPICE, 1
    delay_crake 4
    story "She will have him", "back, with that.", "He means to use it", "all in one soup."
    story "Crake will lose", "four days. He", "leaves you his old", "key, with a label."
    tell_lead CRAKE_STORE
    end
