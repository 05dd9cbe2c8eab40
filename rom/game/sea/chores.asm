; What need not be done in every frame. Each chore comes round once in 64, and none in a crowded fight.

Chores_Do:
    ld a, [wSeaTicks]
    and 15
    cp 5
    ret nz
    call Fleet_IsCrowded
    jr c, .choose
    call Guide_Hide
    ld a, SONG_BATTLE
    jp Music_Play
.choose
    ld a, [wSeaTicks]
    swap a
    and 3
    load_entry .chores
    jp hl

.chores
    dw Ambience_Tune, Guide_Aim, Guide_Hint, Flotsam_Await
