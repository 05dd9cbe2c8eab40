; The title screen.

DEF TITLE_SEA_ROW EQU 13
DEF TITLE_PROMPT_ROW EQU SCREEN_ROWS - 1
DEF TITLE_BLINK EQU 1 << 5
; One round of its song.
DEF TITLE_FRAMES EQU 1152

SECTION "Title", ROMX

Title::
    music TITLE
    ld a, BANK(TitleTiles)
    ld hl, TitleTiles
    ld de, vLowTiles
    ld bc, 128 * TILE_SIZE
    call Video_Load
    ld a, BANK(TitleTiles)
    ld de, vHighTiles
    ld bc, (TITLE_PICTURE - 128) * TILE_SIZE
    call Video_Load

    ld hl, .map
    ld de, wPage
    ld bc, PAGE_SIZE
    call Memory_Copy
    call Page_UploadAll
    ld hl, vMap + TITLE_SEA_ROW * MAP_WIDTH
    ld bc, (SCREEN_ROWS - TITLE_SEA_ROW) * MAP_WIDTH
    ld a, 1
    call Video_FillAttributes
    call Frame_Wait ; for the page's last rows to be taken
    ld hl, wPage
    ld bc, SCREEN_COLUMNS
    ld a, [.mapEnd - 1]
    call Memory_Fill
    ld hl, .palettes
    ldpair bc, MODE_TITLE, 0
    call Video_Enter
    ld bc, TITLE_FRAMES

.frame
    push bc
    ld a, [wFrames]
    and TITLE_BLINK
    ld hl, wPage
    jr nz, .blink
    ld hl, .mapEnd - SCREEN_COLUMNS
.blink
    ld de, vMap + TITLE_PROMPT_ROW * MAP_WIDTH
    ldpair bc, BANK(@), UPLOAD_ACROSS
    call Uploads_Add
    call Frame_Wait
    call Entropy_Stir
    ldh a, [hPressed]
    and PAD_SELECT
    call nz, Music_Toggle
    pop bc
    ldh a, [hPressed]
    and PAD_START | PAD_A
    jr nz, .begin
    dec bc
    ld a, b
    or c
    jr nz, .frame
    call Video_Leave
    farjump Attract

.begin
    play Sound_Bell
    call Video_Leave
    farjump Voyages

.map
    INCBIN "art/title_picture.map"
.mapEnd

.palettes
    palette $F8F0D0, $F8B060, $B04858, $201030
    REPT BACKGROUND_PALETTES - 1 + OBJECT_PALETTES
        palette $F8F0D0, $E8A868, $305890, $201030
    ENDR
