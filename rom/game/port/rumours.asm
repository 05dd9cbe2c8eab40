; The tavern's rumours: TEMPLATES_PER_SUBJECT for each subject, in the order of the subjects. A league is a cell.

DEF RUMOUR_TEMPLATES = 0

; Each starts with the address of the next.
MACRO rumour
    ASSERT _NARG <= REMARK_ROW - MENU_ROW, "the rumour has too many lines"
    DEF RUMOUR_TEMPLATES += 1
    dw .next\@
    FOR LINE, _NARG
        at 1, MENU_ROW + LINE, \1
        SHIFT
    ENDR
    end_text
.next\@
ENDM

Rumours:

    ; Lairs
    rumour "A serpent ate my", "boat, <#> leagues", "to the <BEARING.>.", "Mind your keel."
    rumour "Ribs like a church", "stand in the sea,", "<#> leagues", "<BEARING.> of", "here."
    rumour "Go <BEARING.> for", "<#> leagues and", "the water starts", "to breathe."
    rumour "My brother lost a", "leg to the beast", "<#> leagues", "<BEARING.>. And", "the peg."
    rumour "No gull will fly", "<#> leagues", "<BEARING.>.", "Something there", "jumps."
    rumour "A coil thick as a", "mast, <#> leagues", "to the <BEARING.>.", "I was sober!"
    rumour "The whalers shun a", "spot <#> leagues", "<BEARING.>. It has", "bitten back."
    rumour "It sleeps on a bed", "of gold, <#>", "leagues to the", "<BEARING.>. So", "they say."

    ; Maelstroms
    rumour "The sea has a", "plughole, <#>", "leagues", "<BEARING.>. Give", "it room."
    rumour "We spun for a day", "and a night, <#>", "leagues to the", "<BEARING.>."
    rumour "Hear that roar? It", "comes from <#>", "leagues", "<BEARING.>. Truly."
    rumour "I dropped my hat", "<#> leagues", "<BEARING.>. It is", "still going round."
    rumour "<#> leagues", "<BEARING.> lies a", "whirl that ate a", "frigate whole."
    rumour "Steer clear of <#>", "leagues", "<BEARING.>, where", "the water digs."
    rumour "The tide ties a", "knot <#> leagues", "to the <BEARING.>.", "Ships go in it."
    rumour "Old charts show a", "spiral <#> leagues", "<BEARING.>. It is", "no doodle."

    ; Ports
    rumour "<FULL NAME.> lies", "<#> leagues to the", "<BEARING.>. Fine", "ale there."
    rumour "I owe money in", "<FULL NAME.>, <#>", "leagues", "<BEARING.>. Don't", "greet them."
    rumour "For fresh trade", "try <FULL NAME.>,", "<#> leagues to the", "<BEARING.>."
    rumour "My heart is in", "<FULL NAME.>, <#>", "leagues", "<BEARING.>. So is", "my other boot."
    rumour "A light burns at", "<FULL NAME.>, <#>", "leagues <BEARING.>", "of this bar."
    rumour "Hull sprung?", "<FULL NAME.> has a", "yard, <#> leagues", "<BEARING.>."
    rumour "They ask no", "questions in", "<FULL NAME.>, <#>", "leagues", "<BEARING.>."
    rumour "I was born in", "<FULL NAME.>, <#>", "leagues to the", "<BEARING.>, in a", "gale."

    ; Reefs
    rumour "Rocks like teeth,", "<#> leagues to the", "<BEARING.>. Go in", "slowly."
    rumour "I left half my", "keel on a reef <#>", "leagues", "<BEARING.>."
    rumour "<#> leagues", "<BEARING.> the sea", "turns pale. That", "is your warning."
    rumour "Lure a pirate to", "the reef <#>", "leagues", "<BEARING.>. I did!"
    rumour "Best crabs alive,", "on the rocks <#>", "leagues to the", "<BEARING.>."
    rumour "A bell rings under", "the reef <#>", "leagues", "<BEARING.>. Don't", "answer."
    rumour "The admiral found", "a reef <#> leagues", "<BEARING.>. With", "his ship."
    rumour "White water, no", "wind: that's the", "reef <#> leagues", "<BEARING.>."

    ; The Nine Isles
    rumour "A skull of stone", "stares out to sea,", "<#> leagues to the", "<BEARING.>."
    rumour "One of the Nine", "lies <#> leagues", "<BEARING.>. You", "never heard me."
    rumour "My gran saw an", "isle of the Nine,", "<#> leagues to the", "<BEARING.>."
    rumour "Sail <#> leagues", "<BEARING.>, and", "the rock grins at", "you."
    rumour "A parrot keeps", "saying: <#>", "leagues", "<BEARING.>! The", "Nine! Awk!"
    rumour "I bled for this:", "one of the Nine is", "<#> leagues", "<BEARING.>."
    rumour "There's a pier", "with no town, <#>", "leagues to the", "<BEARING.>. Why?"
    rumour "The song goes: <#>", "leagues", "<BEARING.>, the", "dead king's door."

ASSERT RUMOUR_TEMPLATES == RUMOUR_SUBJECTS * TEMPLATES_PER_SUBJECT
