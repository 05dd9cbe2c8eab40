; Plays the scene of a landmark: its picture on the water, its name, the ship's stores, and a script in the dialogue box.
;
; It uses the stage as a room with nobody in it.

DEF SCENE_WATER_ROWS EQU 8
DEF SCENE_NAME_ROW EQU 9
DEF SCENE_STORES_ROW EQU BOX_ROW - 1
DEF SCENE_PICTURE_AT EQU SCREEN_COLUMNS + (SCREEN_COLUMNS - 2 * LANDMARK_COLUMNS) / 2
; The sea's tiles before this one are deep water.
DEF SCENE_PICTURE_TILE EQU TILE_SHALLOW

; In a busy spell, on leaving the sea.
; in: wSiteLandmark
Scene_Play::
    allow 2
    ld hl, wBlocks
    ld bc, wIsAwaitingChoice + 1 - wBlocks
    xor a
    call Memory_Fill
    call Places_ShipCell
    call Quest_Variant
    ld [wVariant], a
    ld a, [wSiteLandmark]
    ld [wIsLandmarkSpent], a
    announce EVENT_LANDMARK
    call Text_LoadPage
    call Scene_DrawPicture
    call Scene_DrawStores
    call Page_UploadAll
    ld hl, vWindowMap
    ld bc, (SCREEN_ROWS - BOX_ROW) * MAP_WIDTH
    ld a, PALETTE_HUD
    call Video_FillAttributes
    ld hl, vWindowMap - BOX_ROW * MAP_WIDTH
    ld a, BOX_ROW
    call Page_Place
    call Dialogue_DrawBox
    ld a, BOX_RISE
    ld [wBoxRise], a
    ld [wBoxTarget], a
    allow 4
    REPT (SCREEN_ROWS - BOX_ROW) / 2
        call Frame_Wait
        call Page_UploadRow
        call Page_UploadRow
    ENDR
    call Scene_MixColors
    ldpair bc, MODE_LANDMARK, SCREEN_ROWS - BOX_ROW
    call Video_Enter

    ld a, [wSiteLandmark]
    ld hl, Scene_Scripts
    call Scene_Entry
    call Script_Run
    call Video_Leave
    ld a, [wIsLandmarkSpent]
    and a
    call Places_ShipCell
    call nz, Journal_NoteVisit
    xor a
    ld [wBoxTarget], a
    call Places_Slacken
    farjump Sea_Start

; in: a = a kind of landmark, hl = a table of far pointers by kind
; out: b, hl = that of this one
Scene_Entry:
    dec a
    ld b, a
    add a
    add b
    rst Lookup
    jp Script_ReadFar

Scene_DrawPicture:
    ld a, [wSiteLandmark]
    call Landmarks_Look
    ld hl, Scene_Pictures
    call Scene_Entry
    ld a, b
    ld de, vLowTiles + SCENE_PICTURE_TILE * TILE_SIZE
    ld bc, 4 * LANDMARK_TILES * TILE_SIZE
    call Video_Load
    allow 2
    call Page_Clear
    ld hl, wPage
    ld de, wShuffle
    ld b, SCENE_WATER_ROWS * SCREEN_COLUMNS
.water
    ld a, [de]
    inc e
    and 15
    cp SCENE_PICTURE_TILE
    jr c, .wave
    xor a
.wave
    ld [hli], a
    dec b
    jr nz, .water
    ld hl, wPage + SCENE_PICTURE_AT
    ld de, SCREEN_COLUMNS - 2 * LANDMARK_COLUMNS
    ld a, SCENE_PICTURE_TILE
.row
    REPT 2 * LANDMARK_COLUMNS
        ld [hli], a
        inc a
    ENDR
    add hl, de
    cp SCENE_PICTURE_TILE + 4 * LANDMARK_TILES
    jr nz, .row

    ld hl, vMap
    ld bc, SCENE_WATER_ROWS * MAP_WIDTH
    ld a, PALETTE_WATER
    call Video_FillAttributes
    ld bc, (BOX_ROW - SCENE_WATER_ROWS) * MAP_WIDTH
    ld a, PALETTE_HUD
    call Video_FillAttributes
    FOR ROW, 2 * LANDMARK_ROWS
        ld hl, vMap + (1 + ROW) * MAP_WIDTH + SCENE_PICTURE_AT % SCREEN_COLUMNS
        ld bc, 2 * LANDMARK_COLUMNS
        ld a, PALETTE_STONE
        call Video_FillAttributes
    ENDR
    ld a, [wSiteLandmark]
    call Landmarks_Entry
    ld de, wTextName
    call Text_Append
    ld de, .name
    jp Text_Print
.name
    at 1, SCENE_NAME_ROW, "The <FULL NAME.>"
    end_text

; The sea's colours, with parchment for the text.
; out: hl = the palettes
Scene_MixColors:
    farcall Sea_MixColors
    ld hl, Palettes_Parchment
    ld de, wColors + PALETTE_HUD * PALETTE_SIZE
    ld bc, PALETTE_SIZE
    call Memory_Copy
    ld hl, wColors
    ret

; Before each text, so that the player sees what an answer has cost.
; clobbers: a, de
Scene_ShowStores:
    ld a, [wMode]
    cp MODE_LANDMARK
    ret nz
    push bc
    push hl
    call Scene_DrawStores
    ld hl, wPage + SCENE_STORES_ROW * SCREEN_COLUMNS
    ld de, vMap + SCENE_STORES_ROW * MAP_WIDTH
    call Uploads_AddRow
    pop hl
    pop bc
    ret

Scene_DrawStores:
    ld hl, wPage + SCENE_STORES_ROW * SCREEN_COLUMNS
    ld bc, SCREEN_COLUMNS
    ld a, TEXT | ' '
    call Memory_Fill
    load_hl wGold
    store_hl wTextNumber
    print_text .gold
    ld a, [wShipHull]
    print_byte 10, SCENE_STORES_ROW
    ld [hl], '⛵'
    ld a, [wShipCrew]
    print_byte 14, SCENE_STORES_ROW
    ld [hl], TILE_PAGE_CREW
    call Stores_CargoTotal
    print_byte 18, SCENE_STORES_ROW
    ld [hl], '▤'
    ret
.gold
    at 1, SCENE_STORES_ROW, "¤<###>"
    end_text

MACRO scene_pointer
    far_pointer Scene_\1
ENDM
Scene_Scripts:
    each_landmark scene_pointer
    REPT SPARE_LANDMARKS
        far_pointer Story_Leave
    ENDR

MACRO picture_pointer
    far_pointer Picture_\1
ENDM
Scene_Pictures:
    each_landmark picture_pointer

INCLUDE "scenes/specials.asm"
