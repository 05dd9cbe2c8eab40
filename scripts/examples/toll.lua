-- Adds a toll-keeper to the ocean, a rumour of her, and her cellar to the dungeons.
-- title: The toll
-- game: Nine Isles
-- default: off

game.add_landmark("Toll House", "Lighthouse", [[
    story "A chain hangs", "across eleven feet", "of the ocean. A", "woman guards it."
    ask "'Toll,' she says.", \
        "Pay her ¤20", .pay, \
        "Cut the chain", .cut, \
        "Sail round it"
.pay
    pay_gold 20
    story "Nobody has ever", "paid. She tells", "you all she knows."
    tell_clue WEDGE
    end
.cut
    lose_standing 10
    gain_cargo CANNON, 1
    end
]])

game.add_rumour("landmark", "Somebody asked us for a toll, {leagues} leagues to the {bearing}. Or tried to.")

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
    inscription "TOLLS TAKEN, ALL", "YEARS: one rum."
.takings
    contents RUM, 1
]])
