; Scripts and texts that rooms share. They are in bank 0, where a room in any bank can point to them.

SECTION "Common scripts", ROM0

Common_Idle:
    end

Common_Key:
    playsound SOUND_COIN
    disappear LAST_TALKED
    inscription "A heavy brass key.", "It must fit the", "gate in this room."

Common_EmptyChest:
    inscription "Empty."

Common_Boulder:
    inscription "It would roll, if", "you leaned on it.", "SELECT starts the", "room over."

Common_Lever:
    playsound SOUND_BUMP
    special SWAP_BLOCKS
    earthquake 4
    end

Common_Brazier:
    setval BLOCK_BRAZIER
    special COUNT_BLOCKS
    iffalse Common_Idle
    playsound SOUND_FLAME
    special STIR_BRAZIERS
    pause 4
    end

Common_Snare:
    jumpstd STD_SNARE

Common_Watchword:
    setevent FLAG_WATCHWORD
    inscription "Scratched here:", "WATCHWORD THIS", "WEEK IS PICKLE.", "DO NOT WRITE DOWN."

Common_Leave:
    playsound SOUND_DIG
    disappear LAST_TALKED
    end

Common_Challenge:
    speech "Halt! Nobody comes", "through here. What", "have you to say?"
Common_Yield:
    speech "That will do. I", "never saw you, and", "it's my supper."
Common_Rebuff:
    speech "Not good enough.", "Back you go!"
Common_Snap:
    speech "Snip! Snap!"
Common_Pinch:
    speech "You hop back to", "the door on your", "good foot."
