; What need not be done in every frame. Each chore comes round once in 64, and none in a crowded fight.

Chores_Do:
    ld a, [wEntryFrames]
    and a
    ret nz
    call Chores_Recolor
    ld a, [wSeaTicks]
    and 7
    cp 5
    ret nz
    call Fleet_IsCrowded
    jr c, .choose
    call Guide_Hide
    ld a, SONG_BATTLE
    ld [wIsFighting], a
    jp Music_Play
.choose
    ld a, [wSeaTicks]
    rra
    rra
    rra
    and 7
    load_entry .chores
    jp hl
.chores
    dw Ambience_Tune, Guide_Aim, Lookout_CallClue, Guide_Hint
    dw Encounters_Answer, Guide_Aim, Flotsam_Await, .lookAbout
.lookAbout
    call Lookout_Listen
    jp Relics_Await

Chores_Recolor:
    ld hl, wAreColorsStale
    ld a, [hl]
    and a
    ret z
    ld [hl], 0
    ldh a, [hIsColor]
    and a
    ret z
    farcall Sea_MixColors
    jp Fade_Recolor
