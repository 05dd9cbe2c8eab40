; The ends of the stories that leads.asm begins, in the same order.

SECTION "Scenes that follow", ROMX

Scene_LONGBOAT::
    story "A longboat, a cook", "and a big pot. You", "make yourself", "count heads."
    story "Six. He has fed", "them on their", "belts. He is very", "sorry about it."
    opened_by_cargo SPICE, 1
    ask "Nobody stands up.", \
        "Land them: 2 days", .land, \
        "Take the pot", .rob, \
        "Give him 1 spice", .spice, \
        "Sail on"
.land
    lose_days 2
    gain_gold 190
    gain_standing 6
    gain_hands 1
    story "Crake gains two", "days. The mate", "fishes ¤190 out of", "the soup for you."
    story "The cook signs on,", "and tells you what", "they drifted past."
    tell_clue RING
    end
.rob
    gain_gold 270
    lose_standing 12
    story "Under the soup is", "the brig's pay:", "¤270. You leave", "them the ladle."
    story "They live, and all", "six have a memory", "for faces."
    end
.spice
    pay_cargo SPICE, 1
    gain_gold 200
    story "He weeps, and does", "the last boot", "properly. Now they", "can row."
    story "They insist that", "you have ¤200,", "their news, and", "the tongue."
    tell_clue RING
    end

Scene_CASKS::
    story "The smugglers'", "casks lie awash.", "Each is marked NOT", "SILK."
    story "A navy cutter has", "lain in wait so", "long that she has", "a nest in her."
    opened_by_cargo RUM, 3
    ask "A spyglass glints.", \
        "Pay the duty: ¤40", .duty, \
        "Grab them and run", .grab, \
        "Swap in 3 rum", .swap, \
        "Sail on"
.duty
    pay_gold 40
    gain_standing 6
    story "Nobody has ever", "paid it. The", "officer has to", "look up how."
    gain_cargo SILK, 6
    story "Now he can go", "home. He leaves", "you three years of", "notes."
    tell_clue SEA
    end
.grab
    provoke NAVY
    story "You hook the lot.", "With a long groan,", "the cutter's", "anchor comes up."
    gain_cargo SILK, 7
    end
.swap
    pay_cargo RUM, 3
    story "You refill them by", "night. The labels", "are true at last."
    gain_cargo SILK, 6
    story "In one is a list", "of places where no", "cutter goes."
    tell_clue SEA
    end

Scene_HERB_ISLE::
    story "The fever herb", "grows here, on one", "ledge, behind one", "goat."
    story "It is the", "healthiest goat", "that you have ever", "seen."
    opened_by_relic WAR_DRUM
    ask "It is chewing.", \
        "Climb: 2 days", .climb, \
        "Corner the market", .corner, \
        "Beat the war drum", .drum, \
        "Sail on"
.climb
    lose_days 2
    gain_gold 200
    gain_standing 8
    story "Crake gains two", "days. The goat", "concedes a sprig.", "It is enough."
    story "The yellow flag", "comes down. They", "send ¤200, boiled,", "and some news."
    tell_clue WEDGE
    end
.corner
    gain_gold 290
    lose_standing 12
    story "You strip the", "ledge and name", "your price. The", "sick find ¤290."
    story "They all get", "better, and go", "everywhere, and", "tell everyone."
    end
.drum
    lose_hull 2
    gain_gold 200
    gain_standing 8
    story "The goat charges", "the drum. It costs", "2 hull, and leaves", "the ledge free."
    story "The sick send", "¤200, boiled, and", "some news."
    tell_clue WEDGE
    end

Scene_WHALE_BONES::
    story "This is where", "whales go. The", "ribs run on like", "streets."
    story "In the last lies", "an old cow with a", "rope scar. So she", "got here."
    ask "There's ambergris.", \
        "Go in gently", .gently, \
        "Saw up the ivory", .saw, \
        "Leave them be"
.gently
    lose_hull 4
    gain_gold 220
    story "The ribs take 4", "hull. You gather", "¤220 of it, with", "your hats off."
    story "An old harpoon has", "its owner's best", "secret cut in the", "shaft."
    tell_clue SEA
    gain_relic
    story "One of them had", "swallowed more", "than squid."
    end
.saw
    gain_gold 300
    story "You cut ¤300 of", "it. The noise of", "the saw carries a", "long way down."
    provoke MONSTER
    story "You had not asked", "what keeps the", "bones so clean."
    end

Scene_HIDEOUT::
    story "The thirty-nine", "who escaped live", "in a cave. They", "have dug cells."
    story "They take turns as", "warder. It is the", "only way they can", "sleep."
    opened_by_standing OUTLAW
    ask "They lack a door.", \
        "Give 6 planks", .door, \
        "Turn them in", .betray, \
        "Set them on Crake", .crake, \
        "Sail on"
.door
    pay_planks 6
    gain_gold 170
    gain_hands 3
    story "They slam it a few", "times, happily,", "and give you ¤170", "of old loot."
    story "Three get parole,", "and sign on. One", "was sent down for", "knowing this:"
    tell_clue WEDGE
    end
.betray
    lose_days 4
    gain_gold 280
    story "They form a line", "unasked. You get", "¤280, and Crake", "gains four days."
    story "The warder cannot", "see where he will", "put them all."
    end
.crake
    pay_hands 2
    delay_crake 12
    story "Two hands go as", "guides. They steal", "her rudder, and", "then the spare."
    story "Crake loses twelve", "days. A page of", "her log comes in", "the post."
    tell_clue WEDGE
    end

Scene_SEA_GRAVE::
    story "A masthead stands", "out of the sea.", "Under it is the", "widow's husband."
    story "His bow is towards", "her window. He was", "on his way."
    ask "Six fathoms down.", \
        "Dive: 2 days", .dive, \
        "Grapple her up", .grapple, \
        "Leave him be"
.dive
    lose_days 2
    gain_gold 190
    gain_standing 6
    story "Crake gains two", "days. You raise", "¤190, his log, and", "a present."
    story "It is a new lamp.", "You send it on,", "and keep the log."
    tell_clue RING
    gain_relic
    story "He had brought", "something for", "himself, too."
    end
.grapple
    lose_hull 8
    gain_gold 290
    story "The wreck comes up", "in pieces. It", "costs 8 hull, and", "yields ¤290."
    story "There is nothing", "to show her now.", "The baker will", "have to wait."
    end

Scene_HERMIT::
    story "A man has lain", "under this boat", "for twenty years,", "avoiding a letter."
    story "He asks if it", "looks like a bill.", "He has mislaid his", "spectacles."
    ask "One eye shows.", \
        "Coax him: 1 day", .read, \
        "Say it is a bill", .lie, \
        "Sail on"
.read
    lose_days 1
    gain_gold 200
    story "Crake gains a day.", "You read it out.", "The debt was a", "clerk's mistake."
    story "He gives you the", "¤200, and a thing", "he overheard, and", "goes back under."
    tell_clue SEA
    gain_relic
    story "His arm comes out", "once more. 'Take", "this. I have been", "lying on it.'"
    end
.lie
    gain_gold 280
    lose_standing 8
    story "He counts out", "¤280, and stands", "up straight, a", "free man."
    story "His spectacles", "drop out of his", "beard. You are", "soon well known."
    end

Scene_DROWNED_BELL::
    story "A belfry stands in", "the sea. The swell", "rings seven bells,", "and stops."
    story "The ghost ship", "lies off, with all", "her people at the", "rail."
    opened_by_relic RAM
    ask "A watch is eight.", \
        "Ring the eighth", .ring, \
        "Take the bell", .rob, \
        "Use the ram", .ram, \
        "Sail on"
.ring
    lose_hull 5
    playsound SOUND_DEEP_BELL
    story "Your bow rings it,", "for 5 hull. The", "watch goes below.", "So does the ship."
    gain_gold 240
    story "Their back pay", "floats up, ¤240,", "with the last line", "of the log."
    tell_clue WEDGE
    end
.rob
    gain_gold 300
    lose_hands 4
    story "The bronze is", "worth ¤300. At", "dawn you are four", "hands short."
    story "The ghost ship's", "watch has been", "relieved."
    end
.ram
    tear_sails 2
    playsound SOUND_DEEP_BELL
    gain_gold 300
    story "It is heard in", "three seas, and", "splits a sail. All", "hands go below."
    story "They leave you", "¤300, their log,", "and a thing they", "no longer need."
    gain_relic
    tell_clue WEDGE
    end

Scene_OBELISK::
    story "All charts are", "measured from this", "stone. There are", "drag marks."
    story "Somebody has", "shifted it a yard,", "to cover a hole."
    opened_by_crew
    ask "It is six tons.", \
        "Haul it back", .haul, \
        "Move it further", .tow, \
        "Carry it back", .carry, \
        "Sail on"
.haul
    tear_sails 4
    gain_gold 210
    story "It ruins your", "rigging. In the", "hole is ¤210."
.restored
    story "The ocean is back", "where it belongs,", "and the carving", "makes sense."
    tell_clue RING
    gain_relic
    story "Something else was", "in the hole, in", "oilcloth."
    end
.tow
    lose_hull 7
    gain_gold 100
    delay_crake 10
    story "You take ¤100 from", "the hole, and tow", "the stone a mile.", "It costs 7 hull."
    story "Crake navigates by", "the book. She", "loses ten days."
    end
.carry
    lose_hands 1
    gain_gold 210
    gain_chart 7
    story "You find ¤210, and", "a good chart. One", "hand is slow to", "move his foot."
    sjump .restored

Scene_CACHE::
    story "A crooked palm.", "Round it are fifty", "holes, dug by", "fifty hopefuls."
    story "None of them has", "asked what is", "bending the palm."
    opened_by_relic ADZE
    ask "It creaks.", \
        "Send 1 hand up", .climb, \
        "Shoot it down", .shoot, \
        "Fell it: the adze", .fell, \
        "Sail on"
.climb
    pay_hands 1
    gain_gold 230
    story "He cuts loose the", "hanged man's", "chest: ¤230. The", "palm straightens."
    playsound SOUND_FALL
    story "A good seaman to", "the last, he calls", "out what he can", "see."
    tell_clue WEDGE
    end
.shoot
    gain_gold 280
    story "The hanged man's", "chest bursts, and", "¤280 rains on the", "beach."
    provoke PIRATE
    story "The noise brings", "hopeful number", "fifty-one."
    end
.fell
    lose_days 1
    gain_gold 280
    story "It is quiet work.", "Crake gains a day,", "and you a chest", "with ¤280 in it."
    story "The lid has a", "bearing cut in it,", "and a rude word", "for the fifty."
    tell_clue WEDGE
    end

Scene_CRAKE_STORE::
    story "Crake's powder:", "two hundred kegs,", "with the labels", "facing front."
    story "A notice says:", "Whoever you are,", "DO NOT."
    opened_by_cargo CANNON, 1
    ask "It is initialled.", \
        "Let the sea in", .flood, \
        "Light it", .light, \
        "Rig 1 cannon", .trap, \
        "Do not"
.flood
    lose_hull 5
    delay_crake 12
    story "You nudge the sea", "wall, for 5 hull.", "The tide does the", "rest, quietly."
.labels
    story "Crake loses twelve", "days. The labels", "say where it was", "all to go."
    tell_clue SEA
    end
.light
    lose_hull 8
    tear_sails 4
    delay_crake 15
    playsound SOUND_RUMBLE
    story "Three seas hear", "it. You lose 8", "hull, some sail", "and both eyebrows."
    story "Crake loses", "fifteen days. A", "little later, her", "guns come down."
    gain_cargo CANNON, 2
    end
.trap
    pay_cargo CANNON, 1
    gain_gold 150
    delay_crake 12
    story "You tie the gun to", "the door, take her", "¤150, and scrape", "off the NOT."
    sjump .labels
