; The sheets of art/, and the tile numbers that each is loaded at.

DEF FIRST_TILE = 0
INCLUDE "art/sea_tiles.inc"
INCLUDE "art/chart_tiles.inc"
INCLUDE "art/title_picture.inc"
INCLUDE "art/harbour_picture.inc"
INCLUDE "art/tavern_picture.inc"
INCLUDE "art/hail_picture.inc"
INCLUDE "art/wreck_picture.inc"
INCLUDE "art/treasure_picture.inc"
INCLUDE "art/fort_picture.inc"
INCLUDE "art/haven_picture.inc"
INCLUDE "art/village_picture.inc"
INCLUDE "art/mission_picture.inc"
INCLUDE "art/waters_tiles.inc"
INCLUDE "art/landmarks_tiles.inc"
INCLUDE "art/isles_tiles.inc"
INCLUDE "art/signs_sprites.inc"
INCLUDE "art/guardians_sprites.inc"
INCLUDE "art/captain_sprites.inc"
INCLUDE "art/relics_tiles.inc"
INCLUDE "art/ashore_tiles.inc"
INCLUDE "art/ashore_sprites.inc"
INCLUDE "art/ship_sprites.inc"
INCLUDE "art/chart_sprites.inc"
ASSERT SEA_TILES <= 128 && CHART_TILES <= 128 && TITLE_PICTURE <= 256 && SHIP_SPRITES <= 128 && ASHORE_SPRITES <= 128

DEF FIRST_TILE = SHIP_SPRITES
INCLUDE "art/effects_sprites.inc"
ASSERT SHIP_SPRITES + EFFECTS_SPRITES <= 128

DEF FIRST_TILE = 128
INCLUDE "art/hud_tiles.inc"
INCLUDE "art/page_tiles.inc"

; A character's tile is its ASCII code with the top bit set.
DEF TEXT EQU $80
DEF FIRST_TILE = TEXT | ' '
INCLUDE "art/font_tiles.inc"
ASSERT HUD_TILES <= ' ' && PAGE_TILES <= ' '
DEF vFont EQU vHighTiles + ' ' * TILE_SIZE

CHARMAP "Ⓐ", TILE_PAGE_A
CHARMAP "Ⓑ", TILE_PAGE_B
CHARMAP "≈", TILE_PAGE_RULE
CHARMAP "◀", TILE_PAGE_LEFT
CHARMAP "▶", TILE_PAGE_RIGHT
CHARMAP "▲", TILE_PAGE_UP
CHARMAP "▼", TILE_PAGE_DOWN
CHARMAP "☠", TILE_PAGE_ICON
CHARMAP "¤", TILE_PAGE_ICON + 3
CHARMAP "⛵", TILE_PAGE_HULL
CHARMAP "▤", TILE_PAGE_HOLD
CHARMAP "🅐", TILE_HUD_A

MACRO sheet
SECTION "\1", ROMX
\1::
    INCBIN \2
.end
ENDM

    sheet SeaTiles, "art/sea_tiles.2bpp"
    sheet SeaPhases, "art/sea_tiles.phases"
    sheet ShipSprites, "art/ship_sprites.2bpp"
    sheet WaterPhases, "art/waters_tiles.phases"
    sheet LandmarkTiles, "art/landmarks_tiles.2bpp"
    sheet IsleTiles, "art/isles_tiles.2bpp"
    sheet SignSprites, "art/signs_sprites.2bpp"
    sheet NavySprites, "art/navy_sprites.2bpp"
    sheet CaptainSprites, "art/captain_sprites.2bpp"
    sheet GuardianSprites, "art/guardians_sprites.2bpp"
    sheet RelicTiles, "art/relics_tiles.2bpp"
    sheet EffectSprites, "art/effects_sprites.2bpp"
    sheet BottleSprites, "art/bottle_sprites.2bpp"
    sheet HudTiles, "art/hud_tiles.2bpp"
    sheet VaneTiles, "art/vane_tiles.2bpp"
    sheet ChartTiles, "art/chart_tiles.2bpp"
    sheet ChartSprites, "art/chart_sprites.2bpp"
    sheet AshoreTiles, "art/ashore_tiles.2bpp"
    sheet AshoreSprites, "art/ashore_sprites.2bpp"
    sheet PageTiles, "art/page_tiles.2bpp"
    sheet FontTiles, "art/font_tiles.2bpp"
    sheet TitleTiles, "art/title_picture.2bpp"

; A picture for the top of a page: the number of its tiles, its map, and the tiles.
MACRO picture
SECTION "\1", ROMX
\1::
    ASSERT \2 <= 128
    db \2
    INCBIN \3
    INCBIN \4
ENDM

    picture HarbourPicture, HARBOUR_PICTURE, "art/harbour_picture.map", "art/harbour_picture.2bpp"
    picture FortPicture, FORT_PICTURE, "art/fort_picture.map", "art/fort_picture.2bpp"
    picture HavenPicture, HAVEN_PICTURE, "art/haven_picture.map", "art/haven_picture.2bpp"
    picture VillagePicture, VILLAGE_PICTURE, "art/village_picture.map", "art/village_picture.2bpp"
    picture MissionPicture, MISSION_PICTURE, "art/mission_picture.map", "art/mission_picture.2bpp"
    picture TavernPicture, TAVERN_PICTURE, "art/tavern_picture.map", "art/tavern_picture.2bpp"
    picture HailPicture, HAIL_PICTURE, "art/hail_picture.map", "art/hail_picture.2bpp"
    picture WreckPicture, WRECK_PICTURE, "art/wreck_picture.map", "art/wreck_picture.2bpp"
    picture TreasurePicture, TREASURE_PICTURE, "art/treasure_picture.map", "art/treasure_picture.2bpp"

; The sea's own tiles leave no room for the patches, so most take the places of characters that its bar never shows.
; Calls the macro \1 with each kind of sea, and the first of the two upper and of the two lower tiles of its patch.
MACRO each_patch
    \1 SEA_TRADES, SEA_TILES, SEA_TILES + 2
    \1 SEA_DOLDRUMS, 128 + HUD_TILES, 128 + HUD_TILES + 2
    \1 SEA_FOG, TEXT | $22, TEXT | $24
    \1 SEA_CURRENT, TEXT | $3B, TEXT | $3D
    \1 SEA_ICE, TEXT | $5B, TEXT | $5D
    \1 SEA_WEED, TEXT | $7B, TEXT | $7D
    \1 SEA_NAVY, TEXT | $28, TEXT | $5F
ENDM
ASSERT SEA_TILES + 4 <= 128 && HUD_TILES + 4 <= ' '

MACRO patch_pairs
    db \2, \3
ENDM

MACRO patch_traits
    IF TILE == (\2) || TILE == (\2) + 1 || TILE == (\3) || TILE == (\3) + 1
        DEF TRAITS = \1 << PATCH_SHIFT | PALETTE_PATCH
    ENDC
ENDM

SECTION "Tile traits", ROM0, ALIGN[8]
TileTraits::
    sea_tiles_traits
    FOR PAST_SEA, 256 - SEA_TILES
        DEF TILE = SEA_TILES + PAST_SEA
        DEF TRAITS = 0
        each_patch patch_traits
        db TRAITS
    ENDR

Patch_Pairs::
    each_patch patch_pairs
