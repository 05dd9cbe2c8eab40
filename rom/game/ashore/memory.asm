; The memory of a landing. It lies over the sea's tile cache.

EXPORT DEF ROOM_COLUMNS EQU 10
EXPORT DEF ROOM_ROWS EQU 8
; A spot is a cell's place in a byte: its row in the high nibble and its column in the low one.
EXPORT DEF SPOT_ROW EQU 16
EXPORT DEF ROOM_SPOTS EQU ROOM_ROWS * SPOT_ROW

EXPORT DEF PLAN_ROOMS EQU 4
EXPORT DEF ISLE_PUZZLES EQU 2
EXPORT DEF PUZZLE_LAYOUTS EQU 6
DEF MOST_ACTORS EQU 16
DEF TEXT_BUFFERS EQU 3
DEF TEXT_BUFFER_SIZE EQU 19
DEF ART_SLOTS EQU 128 / 4

; An actor is an object in play. It is kept at its number, which is 0 for the captain and from 2 for a room's.
RSRESET
EXPORT DEF ACTOR_SPRITE RB ; 0 if there is none, and with ACTOR_HIDDEN while it is not there
EXPORT DEF ACTOR_SPOT RB
EXPORT DEF ACTOR_FACING RB
DEF ACTOR_HABIT RB
DEF ACTOR_BEATS RB
DEF ACTOR_STRAYED RB ; steps from where it began, down or to the right
DEF ACTOR_RADIUS RB
DEF ACTOR_SIGHT RB
EXPORT DEF ACTOR_SIZE RB 0
EXPORT DEF ACTOR_HIDDEN EQU $80
EXPORT DEF ACTORS_SIZE EQU MOST_ACTORS * ACTOR_SIZE
DEF FIRST_OBJECT EQU 2

; A figure is an actor's picture, which glides after it. It is ACTORS_SIZE further on.
RSRESET
DEF FIGURE_X RB
DEF FIGURE_Y RB
DEF FIGURE_HOP RB ; the frames left of one

; The ways that a turn can end the landing.
RSRESET
EXPORT DEF LEAVING_NOT RB
EXPORT DEF LEAVING_FOR_SEA RB
EXPORT DEF LEAVING_IN_TRIUMPH RB

; The rows of a room's lists.
RSRESET
DEF WARP_Y RB
DEF WARP_X RB
DEF WARP_TARGET RB
DEF WARP_MAP RB 2
DEF WARP_SIZE RB 0

RSRESET
DEF TRIGGER_SCENE RB
DEF TRIGGER_Y RB
DEF TRIGGER_X RB 2
DEF TRIGGER_SCRIPT RB 4
DEF TRIGGER_SIZE RB 0

RSRESET
DEF SIGN_Y RB
DEF SIGN_X RB
DEF SIGN_TYPE RB
DEF SIGN_POINTER RW
DEF SIGN_SIZE RB 0

RSRESET
DEF PROP_SPRITE RB
DEF PROP_Y RB
DEF PROP_X RB
DEF PROP_HABIT RB
DEF PROP_RADIUS RB 3 ; and the hours, which are always all day
DEF PROP_KIND RB
DEF PROP_SIGHT RB
DEF PROP_POINTER RW
DEF PROP_FLAG RW
DEF PROP_SIZE RB 0
DEF PROP_BIAS EQU 4

DEF SCENE_SIZE EQU 4
DEF CALLBACK_SIZE EQU 3

SECTION UNION "Sea or shore", WRAMX, BANK[1], ALIGN[8]
; By spot. All round the room is void.
wBlocks:: ds 256
wActors::
    ds ACTOR_SPOT
wPlayerSpot:: db
wPlayerFacing:: db
    ds ACTORS_SIZE - ACTOR_HABIT
wFigures: ds ACTORS_SIZE
wShownArt: ds ROOM_SPOTS

; The blocks, the actors, the voyage and these are all that one turn hands to the next.
wRoom::
wRoomAttributes: ds 3
wRoomBlocks:: ds 3
wRoomBank: db
wRoomScripts: dw
wRoomEvents: dw
wRoomFirstArt: db ; of its tileset
wRoomLighting: db
wRoomLayout:: ds 2 ; the map that it is built from
wRoomPuzzle:: db ; from 1, or 0 if it has only the one layout
wIsMirrored:: db ; Only the picture and the pad are: the rules never read this.
wPlan:: ds PLAN_ROOMS * 2 ; a dungeon's maps, from the shore down
wVariant:: db ; from 0 to 3: the landmark of a dig, and the answer to a riddle
wDraws:: ds ISLE_PUZZLES ; for each of an isle's puzzles: twice its layout, plus 1 if it is mirrored
wLeaving:: db
wRoomEnd:
    export_offset ROOM_STATE_SIZE, wRoomEnd, wRoom

wRowAt: dw
wRowsLeft: db
wRowSize: db
wRow: ds PROP_SIZE
wStepDirection: db ; of the captain in this beat, or NO_STEP
wIsCarried: db

wScriptBank: db
wScriptAt: dw
wScriptDepth: db
wScriptEnd: db
wScriptValue: db
wHasScriptActed: db
wDeferredScript: dw
wOpcode: db
wOperands: ds LONGEST_COMMAND - 1
wScratchVariable: db
wHasAskedVariant:: db
wLastTalked: db
wMover: db
wFindItem: db
wFindQuantity: db
wFindFlag: dw
wLoadedDuel: db
wMenuHeader: dw
wMenuChoices:: db ; in the last menu
wMenuAnswer:: db ; from 1, or 0 for B
wTextBuffers: ds TEXT_BUFFERS * TEXT_BUFFER_SIZE

wFoe:
wFoeFlag: dw
wFoeClass: db
wFoeNumber: db
wFoeTexts: ds 3 * 2
wFoeScript: dw
wFoeEnd:

; Only the stage reads these.
wIsRoomStale: db
wArtCount: db
wLoadedArt: ds ART_SLOTS
wStageTicks: db
wBeats:: db ; It counts the turns taken, and wraps.
wIdleFrames: db
wIsAwaitingTurn:: db
wQueuedButtons: db
wIsGliding: db
wBoxRise: db
wBoxTarget: db
wEmoteActor: db
wEmote: db ; from 1
wShakeFrames: db
wPen: dw
wPenRow: db
wIsHurried: db
wIsAwaitingButton:: db
wIsAwaitingChoice:: db
