; The macros that rooms are written in. Those of the commands and movements are made by the build.
;
; A room is its label, `room`, then its rows in the order of the macros below, and `end_room`.

MACRO room
    db BLOCK_NOWHERE, ROOM_ROWS, ROOM_COLUMNS
    far_pointer .grid
    far_pointer .sceneList
    dw .eventBlock
    db 0 ; no connections
.grid
    DEF ROOM_LIST = LIST_SCENES - 1
    DEF NEXT_OBJECT = FIRST_OBJECT
ENDM

; A row of the grid. ashore/blocks.asm has the letters.
MACRO cells
    ASSERT STRLEN(\1) == ROOM_COLUMNS, "a room has ten columns"
    SETCHARMAP blocks
    db \1
    SETCHARMAP main
ENDM

; Closes the lists before \1. Each starts with its count.
MACRO room_list
    ASSERT ROOM_LIST <= \1, "this row comes too late in its room"
    room_list_start \1, LIST_SCENES, .sceneList, .callbackList, SCENE_SIZE
    room_list_start \1, LIST_CALLBACKS, .callbackList, .eventBlock, CALLBACK_SIZE
    IF ROOM_LIST < LIST_WARPS && \1 >= LIST_WARPS
.eventBlock
        db 0, 0
    ENDC
    room_list_start \1, LIST_WARPS, .warpList, .triggerList, WARP_SIZE
    room_list_start \1, LIST_TRIGGERS, .triggerList, .signList, TRIGGER_SIZE
    room_list_start \1, LIST_SIGNS, .signList, .propList, SIGN_SIZE
    room_list_start \1, LIST_PROPS, .propList, .roomEnd, PROP_SIZE
    DEF ROOM_LIST = \1
ENDM

MACRO room_list_start
    IF ROOM_LIST < \2 && \1 >= \2
\3
        db (\4 - \3) / \5
    ENDC
ENDM

MACRO scene
    room_list LIST_SCENES
    near_pointer \1
    dw 0
ENDM

; The type and the script.
MACRO callback
    room_list LIST_CALLBACKS
    db CALLBACK_\1
    near_pointer \2
ENDM

MACRO on_the_grid
    ASSERT (\1) >= 0 && (\1) < ROOM_COLUMNS && (\2) >= 0 && (\2) < ROOM_ROWS, "x is from 0 to 9, and y from 0 to 7"
ENDM

; x, y, the map and its warp.
MACRO door
    room_list LIST_WARPS
    on_the_grid \1, \2
    db \2, \1, \4, HIGH(\3), LOW(\3)
ENDM

; x, y, the script, and the scene unless it is any.
MACRO trigger
    room_list LIST_TRIGGERS
    on_the_grid \1, \2
    IF _NARG > 3
        db \4
    ELSE
        db ANY_SCENE
    ENDC
    db \2, \1, 0
    near_pointer \3
    dw 0
ENDM

; x, y, the script or record, and the type unless it is SIGN_ANY_SIDE.
MACRO sign
    room_list LIST_SIGNS
    on_the_grid \1, \2
    db \2, \1
    IF _NARG > 3
        db SIGN_\4
    ELSE
        db SIGN_ANY_SIDE
    ENDC
    near_pointer \3
ENDM

; x, y, the sprite, the habit, the radius, the kind, the sight, the pointer and the flag.
MACRO prop
    room_list LIST_PROPS
    on_the_grid \1, \2
    ASSERT NEXT_OBJECT < MOST_ACTORS, "a room has at most 14 objects"
    DEF NEXT_OBJECT += 1
    db SPRITE_\3, (\2) + PROP_BIAS, (\1) + PROP_BIAS, HABIT_\4
    IF HABIT_\4 == HABIT_PACE_DOWN
        db (\5) << 4
    ELSE
        db \5
    ENDC
    db $FF, $FF, KIND_\6, \7
    near_pointer \8
    dw \9
ENDM

; Names the object that follows.
MACRO call_next
    DEF \1 EQU NEXT_OBJECT
ENDM

; x, y, the sprite, the habit, the script, and the flag that hides it.
MACRO object
    prop \1, \2, \3, \4, 0, SCRIPT, 0, \5, \6
ENDM

; x, y, the `contents`, and the flag.
MACRO chest
    prop \1, \2, CHEST, STILL, 0, CHEST, 0, \3, \4
ENDM

; x, y, the sprite, the habit, how far it paces, how far it sees, the `foe` and its flag.
MACRO watcher
    prop \1, \2, \3, \4, \5, FOE, \6, \7, \8
ENDM

MACRO end_room
    room_list LIST_PROPS
.roomEnd
    ASSERT .sceneList - .grid == ROOM_ROWS * ROOM_COLUMNS, "a room has eight rows"
ENDM

; What a chest holds: an item and how many.
MACRO contents
    db ITEM_\1, \2
ENDM

; What a SIGN_CACHE holds: its flag and an item.
MACRO cache
    dw \1
    db ITEM_\2
ENDM

; A SIGN_IF_SET or SIGN_IF_CLEAR: its flag and its script.
MACRO condition
    dw \1
    near_pointer \2
ENDM

; Its flag and class, its challenge, what it says when it gives way and when it does not, and its script from then on.
MACRO foe
    dw \1
    db FOE_\2, 0
    REPT 4
        near_pointer \3
        SHIFT
    ENDR
ENDM

DEF BOX_LINES EQU SCREEN_ROWS - BOX_ROW - 2
DEF BOX_COLUMNS EQU SCREEN_COLUMNS - 2

; A placeholder is as long as the most that it stands for.
SETCHARMAP dialogue
CHARMAP "<##>", TEXT_END, TEXT_BUFFER, 0, TEXT_RUN
CHARMAP "<GOODS..>", TEXT_END, TEXT_BUFFER, 1, TEXT_RUN
CHARMAP "<THE ISLE>", TEXT_END, TEXT_BUFFER, 1, TEXT_RUN
SETCHARMAP main

; A text, line by line. A page ends after four lines, or at an empty one.
MACRO speech
    SETCHARMAP dialogue
    db TEXT_RUN
    DEF SPOKEN_LINES = 0
    REPT _NARG
        ASSERT STRLEN(\1) <= BOX_COLUMNS, "a line has at most 18 letters"
        IF STRLEN(\1) == 0
            DEF SPOKEN_LINES = BOX_LINES
        ELSE
            IF SPOKEN_LINES == BOX_LINES
                db MARK_PAGE
                DEF SPOKEN_LINES = 0
            ENDC
            IF SPOKEN_LINES > 0
                db MARK_NEXT
            ENDC
            db \1
            DEF SPOKEN_LINES += 1
        ENDC
        SHIFT
    ENDR
    db MARK_DONE
    SETCHARMAP main
ENDM

; A whole script that says one thing.
MACRO inscription
    jumptext .words\@
.words\@
    speech \#
ENDM

; A whole script in which an object turns to the captain and says one thing.
MACRO chat
    jumptextfaceplayer .words\@
.words\@
    speech \#
ENDM

; Writes a text in the open box, and waits.
MACRO tell
    writetext \1
    waitbutton
ENDM

; Opens the box for one text.
MACRO narrate
    opentext
    tell \1
    closetext
ENDM

; The header and body of a menu, which takes the lowest lines of the box.
MACRO menu
    ASSERT _NARG <= BOX_LINES, "a menu has at most four choices"
    db 0, SCREEN_ROWS - 2 - _NARG, 0, SCREEN_ROWS - 1, SCREEN_COLUMNS - 1
    dw .body\@
    db 1
.body\@
    db $A0, _NARG
    SETCHARMAP dialogue
    REPT _NARG
        ASSERT STRLEN(\1) < BOX_COLUMNS, "a choice has at most 17 letters"
        db \1, TEXT_END
        SHIFT
    ENDR
    SETCHARMAP main
ENDM
