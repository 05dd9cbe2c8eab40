; The scenes of the landmarks, and the scripts that they share.
;
; A scene's first answer is the decent or curious one, and costs gold, hull, sails, hands or time. Its second is the
; bold or ruthless one, and never costs gold. A third is opened by cargo, crew or standing. The last leaves.

INCLUDE "scenes/macros.inc"

SECTION "Shared scene scripts", ROMX

Story_ShortOfGold:
    playsound SOUND_REFUSAL
    story "You count your", "gold twice. It is", "not enough either", "time."
    sjump Story_Leave

Story_ShortOfHands:
    playsound SOUND_REFUSAL
    story "You have too few", "hands. Somebody", "has to sail her."
    sjump Story_Leave

Story_ShortOfPlanks:
    playsound SOUND_REFUSAL
    story "Every plank you", "have left is busy", "keeping the sea", "out."
    ; fallthrough

; Ends a scene, and leaves its landmark for another visit.
Story_Leave:
    special LEAVE_UNTOUCHED
    end

; After `giveitem`. V = whether any fitted.
Story_TellStowed:
    iffalse .full
    playsound SOUND_COIN
    story "You stow", "<##> <GOODS..>."
    end
.full
    playsound SOUND_REFUSAL
    story "Your hold is full.", "The <GOODS..>", "stays behind."
    end

INCLUDE "scenes/waymarks.asm"
INCLUDE "scenes/leads.asm"
INCLUDE "scenes/sequels.asm"
INCLUDE "scenes/people.asm"
INCLUDE "scenes/ships.asm"
INCLUDE "scenes/creatures.asm"
INCLUDE "scenes/places.asm"
