; The CGB's colours ashore. A map's record picks one set.

; \1 = its name, \2 = the ground, \3 and \4 = the walls' light and shade, \5 and \6 = the water's, \7 = the outlines.
MACRO lighting
    DEF LIGHT_\1 RB
    DEF GROUND_SHADE = ((\2) >> 1 & $7F7F7F) + ((\3) >> 1 & $7F7F7F)
    palette \2, GROUND_SHADE, \4, \7 ; ground
    palette \2, \3, \4, \7 ; walls
    palette $F0F8F8, \5, \6, \7 ; water
    palette \2, $88D048, $309838, $104020 ; plants
    palette \2, $D8A860, $986030, $382010 ; wood
    palette \2, $F8C830, $D05820, $381810 ; fire and gold
    palette $F8F0D0, $E0C898, $A88850, $382010 ; the bar
    palette \2, $B8B8B0, $707078, $202028 ; stone
    palette $000000, $F8E8D0, $E04030, $201010
    palette $000000, $F8F8F8, $8098C0, $182030
    palette $000000, $F8F0B8, $D89830, $382010
    palette $000000, $F8E8E0, $A058C8, $180820
ENDM

Lightings:
    RSRESET
    lighting DAY, $F8E8B0, $D0A868, $906040, $60C8D8, $2878C0, $302018
    lighting CAVE, $D8C8A8, $A08068, $604848, $58A8C0, $285898, $201820
    lighting RUIN, $E0E0C0, $A0B088, $587060, $60C0C0, $287898, $182820
    lighting DAMP, $C8E0D8, $70A8A0, $386870, $98E0E8, $3890C0, $102030
    lighting EMBER, $E0C0A0, $B06850, $683038, $F8B038, $D84818, $281018
    lighting GLOOM, $C0B8D8, $8878B0, $504070, $7888D0, $384090, $181028
    ; Each isle has its own. Cinder Cay's water is lava, but for the sea at its landing.
    lighting GULL, $F0F8D8, $C8D8B0, $688890, $80D0F0, $3080D0, $203040
    lighting BELL, $F8E8D0, $E8A078, $A84838, $68C8C8, $287898, $381818
    lighting QUARRY, $F8E8B8, $E0B860, $987038, $70C0C0, $307898, $382810
    lighting THIEF, $E0C898, $B08048, $684028, $58A098, $205868, $201008
    lighting SLIP, $E0D8B8, $68A0A8, $305868, $A0E8F0, $3890C0, $102030
    lighting EBB, $F8F0C8, $F8A0A0, $B85078, $78E8D0, $20A0B0, $382040
    lighting CINDER, $C8B8B0, $C07858, $584048, $F8C840, $E05010, $200810
    lighting ASH, $C8B8B0, $C07858, $584048, $6898B0, $284878, $200810
    lighting BEACON, $F0F0F8, $B0C0D8, $C83838, $7098E0, $283890, $181830
    lighting GHOST, $C0C0E0, $8880B8, $484070, $70C8A8, $286068, $100820
