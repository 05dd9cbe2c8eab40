; The tavern's rumours: TEMPLATES_PER_SUBJECT for each subject, in the order of the subjects. A league is a cell.

Rumours:

    ; Lairs
    paragraph "A serpent ate my boat, <#> leagues to the <BEARING.>. Mind your keel."
    paragraph "Ribs like a church stand in the sea, <#> leagues <BEARING.> of here."
    paragraph "Go <BEARING.> for <#> leagues and the water starts to breathe."
    paragraph "My brother lost a leg to the beast <#> leagues <BEARING.>. And the peg."
    paragraph "No gull will fly <#> leagues <BEARING.>. Something there jumps."
    paragraph "A coil thick as a mast, <#> leagues to the <BEARING.>. I was sober!"
    paragraph "The whalers shun a spot <#> leagues <BEARING.>. It has bitten back."
    paragraph "It sleeps on a bed of gold, <#> leagues to the <BEARING.>. So they say."

    ; Maelstroms
    paragraph "The sea has a plughole, <#> leagues <BEARING.>. Give it room."
    paragraph "We spun for a day and a night, <#> leagues to the <BEARING.>."
    paragraph "Hear that roar? It comes from <#> leagues <BEARING.>. Truly."
    paragraph "I dropped my hat <#> leagues <BEARING.>. It is still going round."
    paragraph "<#> leagues <BEARING.> lies a whirl that ate a frigate whole."
    paragraph "Steer clear of <#> leagues <BEARING.>, where the water digs."
    paragraph "The tide ties a knot <#> leagues to the <BEARING.>. Ships go in it."
    paragraph "Old charts show a spiral <#> leagues <BEARING.>. It is no doodle."

    ; Ports
    paragraph "<FULL NAME.> lies <#> leagues to the <BEARING.>. Fine ale there."
    paragraph "I owe money in <FULL NAME.>, <#> leagues <BEARING.>. Don't greet them."
    paragraph "For fresh trade try <FULL NAME.>, <#> leagues to the <BEARING.>."
    paragraph "My heart is in <FULL NAME.>, <#> leagues <BEARING.>. So is my other boot."
    paragraph "A light burns at <FULL NAME.>, <#> leagues <BEARING.> of this bar."
    paragraph "Hull sprung? <FULL NAME.> has a yard, <#> leagues <BEARING.>."
    paragraph "They ask no questions in <FULL NAME.>, <#> leagues <BEARING.>."
    paragraph "I was born in <FULL NAME.>, <#> leagues to the <BEARING.>, in a gale."

    ; Reefs
    paragraph "Rocks like teeth, <#> leagues to the <BEARING.>. Go in slowly."
    paragraph "I left half my keel on a reef <#> leagues <BEARING.>."
    paragraph "<#> leagues <BEARING.> the sea turns pale. That is your warning."
    paragraph "Lure a pirate to the reef <#> leagues <BEARING.>. I did!"
    paragraph "Best crabs alive, on the rocks <#> leagues to the <BEARING.>."
    paragraph "A bell rings under the reef <#> leagues <BEARING.>. Don't answer."
    paragraph "The admiral found a reef <#> leagues <BEARING.>. With his ship."
    paragraph "White water, no wind: that's the reef <#> leagues <BEARING.>."

    ; Landmarks
    paragraph "Something stands in the sea, <#> leagues to the <BEARING.>."
    paragraph "I saw a light <#> leagues to the <BEARING.>, where there's no land."
    paragraph "Go <#> leagues to the <BEARING.>. I can't tell it. You must see it."
    paragraph "Our mate went <#> leagues to the <BEARING.>, and came back polite."
    paragraph "The parrot says: <#> leagues to the <BEARING.>! Go and look! Awk!"
    paragraph "We dip our flag <#> leagues to the <BEARING.>. Nobody recalls why."
    paragraph "My gran's chart has a blot, <#> leagues to the <BEARING.>. It's no blot."
    paragraph "Somebody waved at us, <#> leagues to the <BEARING.>. Or some thing."
; What is said of each guardian, and of Crake.
Rumours_Guardians:
    paragraph "No gun can reach the Gull Queen aloft. But she dives badly, and sits after."
    paragraph "The serpent lifts its bell to ring. One shot then will daze it, and the next hurt."
    paragraph "That barge is all granite, but the masons ran short before they got aft."
    paragraph "Nothing holes the Magpie while she has her sails. I'd load chain, myself."
    paragraph "Shot slides off the Eel, unless you are near enough to smell its breath."
    paragraph "The crab hides from any wake. Lie still as a rock, and it comes out to look."
    paragraph "The fire ship's smoke blinds all to leeward. Get the wind at your back."
    paragraph "None can aim close to the Wrecker's lamp. Stand well off, and it shutters."
    paragraph "The dead king feeds on noise. Rest your guns, and he turns solid to listen."
    paragraph "Rake Crake's stern. If she sets sail, tear it. When she charges, step aside."

; For mods to fill: a place beside each of the Rumours, which is free while it starts with 0.
Rumours_Added:
    ds RUMOUR_SUBJECTS * TEMPLATES_PER_SUBJECT * (FLOW_LENGTH + 1), 0

; in: a = one of the Rumours, c = a random number whose top bit is unused
; out: de = it, or half of the time a mod's that is beside it
; clobbers: a, b, hl
Rumours_Choose:
    ld b, a
    ld e, FLOW_LENGTH + 1
    call Math_Multiply
    ld de, Rumours_Added
    add hl, de
    ld d, h
    ld e, l
    ld a, [hl]
    and a
    jr z, .own
    bit 7, c
    ret nz
.own
    ld a, b
    ld hl, Rumours
    ; fallthrough

; in: hl = paragraphs, a = which
; out: de = that one
; clobbers: a, b, hl
Rumours_Find:
    ld b, a
    inc b
.paragraph
    ld d, h
    ld e, l
    dec b
    ret z
.letter
    ld a, [hli]
    and a
    jr nz, .letter
    jr .paragraph
