; Plays the scene of a landmark.

MACRO scene_specials
ENDM
