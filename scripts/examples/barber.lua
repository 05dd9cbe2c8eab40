-- Adds a barber to the ocean, a rumour for the taverns, and his cellar to the dungeons.
-- title: The barber
-- game: Nine Isles
-- default: off

game.add_landmark("Barber", "Hermit", [[
    story "A barber waits on", "a rock. He has not", "spoken to anyone", "in three years."
    ask "'Next,' he says.", \
        "A shave: ¤20", .pay, \
        "Rob the shop", .rob, \
        "Keep the beard"
.pay
    pay_gold 20
    story "It all comes out.", "Some of it is", "about an isle."
    tell_clue WEDGE
    end
.rob
    lose_standing 10
    gain_cargo SILK, 1
    end
]])

game.add_rumour("landmark", "We had a close shave, {leagues} leagues to the {bearing}. Ask no more.")

game.add_room("UpperWatch", [[
    room
    cells "####D#####"
    cells "#b......b#"
    cells "#........#"
    cells "#.i......#"
    cells "#........#"
    cells "#b......b#"
    cells "#bb....bb#"
    cells "####U#####"
    door 4, 7, ROOM_ABOVE, 2
    door 4, 0, ROOM_BELOW, 1
    sign 2, 3, .ledger
    chest 7, 3, .takings, UPPER_CHEST
    end_room

.ledger
    inscription "TAKINGS, ALL", "YEARS: one rum."
.takings
    contents RUM, 1
]])
