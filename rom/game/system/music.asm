; Music. The build has turned each score into rows of register values, so a frame costs at most two lines of the LCD.
;
; The melody has the second channel and the bass the third. An effect borrows the harmony's or the drums', and the music
; takes that back with its next note.

DEF CHANNEL_REGISTERS EQU 5
DEF END_OF_SONG EQU $FF

SECTION "Music state", HRAM
hSong:: db ; the one that repeats
hIsMusicOff:: db
hIsInJingle: db
hCue: db ; a song to start in the next frame
hMusicWait: db
hMusicBank: db
hMusicRow: dw
; The frames for which an effect has the channel.
hPulseLoan:: db
hNoiseLoan:: db

; \1 = its name, \2 = its rows.
MACRO song
    EXPORT DEF SONG_\1 EQU SONG_COUNT + 1
    DEF SONG_COUNT += 1
SECTION "Song \1", ROMX
Song_\1:
    INCBIN \2
ENDM

DEF SONG_COUNT = 0
    song SILENCE, "music/silence.rows"
    song TITLE, "music/title.rows"
    song SAILING, "music/sailing.rows"
    song PORT, "music/port.rows"
    song BATTLE, "music/battle.rows"
    song ASHORE, "music/ashore.rows"
    song FANFARE, "music/fanfare.rows"
    song FRAGMENT, "music/fragment.rows"
    song LAMENT, "music/lament.rows"
    ; The turns of the sailing tune, in the order of the seas.
    song TRADES, "music/trades.rows"
    song DOLDRUMS, "music/doldrums.rows"
    song FOG, "music/fog.rows"
    song CURRENT, "music/current.rows"
    song ICE, "music/ice.rows"
    song WEED, "music/weed.rows"
    song NAVY, "music/navy.rows"

MACRO song_entries
    REPT _NARG
        ASSERT @ - Music_Songs == 3 * (SONG_\1 - 1)
        db BANK(Song_\1)
        dw Song_\1
        SHIFT
    ENDR
ENDM

MACRO music
    ld a, SONG_\1
    call Music_Play
ENDM

MACRO jingle
    ld a, SONG_\1
    call Music_Jingle
ENDM

SECTION "Music", ROM0

Music_Songs:
    song_entries SILENCE, TITLE, SAILING, PORT, BATTLE, ASHORE, FANFARE, FRAGMENT, LAMENT
    song_entries TRADES, DOLDRUMS, FOG, CURRENT, ICE, WEED, NAVY

; The bass's wave: a triangle with a little edge, for small speakers.
Music_Wave:
    db $02, $46, $8A, $CD, $EE, $FF, $FF, $EE, $DC, $BA, $98, $76, $54, $32, $11, $00

; clobbers: a, bc, de, hl
Music_Start::
    xor a
    ldh [rNR30], a
    ld hl, Music_Wave
    ld de, WAVE_RAM
    ld bc, WAVE_RAM_SIZE
    call Memory_Copy
    ld a, SONG_SILENCE
    ; fallthrough

; Starts a song, unless it is the one that plays. It waits for the end of a jingle.
; in: a = the song
; clobbers: a, hl
Music_Play::
    ld hl, hSong
    cp [hl]
    ret z
    ld [hl], a
    ldh a, [hIsInJingle]
    and a
    ret nz
    ld a, [hl]
    ldh [hCue], a
    ret

; Interrupts the song with a short one, unless another has.
; in: a = that
; clobbers: a, hl
Music_Jingle::
    ld hl, hIsInJingle
    bit 0, [hl]
    ret nz
    di
    inc [hl]
    ldh [hCue], a
    reti

; clobbers: a, hl
Music_Toggle::
    ldh a, [hIsMusicOff]
    xor 1
    ; fallthrough

; in: a = 1 for off
; clobbers: a, hl
Music_Switch::
    ld hl, hIsMusicOff
    cp [hl]
    ret z
    ld [hl], a
    ldh a, [hSong]
    ldh [hCue], a
    ret

; Plays one channel of a row, if bit \1 of b says so. \2 = its first register, \3 = its loan if it can be lent.
MACRO play_channel
    bit \1, b
    jr z, .next\@
    IF _NARG == 3
        ldh a, [\3]
        and a
        jr z, .free\@
        add hl, de
        jr .next\@
    ENDC
.free\@
    FOR REGISTER, CHANNEL_REGISTERS
        ld a, [hli]
        ldh [\2 + REGISTER], a
    ENDR
.next\@
ENDM

; Called by VBlank. It leaves any bank switched in.
; clobbers: a, bc, de, hl
Music_Tick::
    ld hl, hPulseLoan
    REPT 2
        ld a, [hl]
        count_down
        ld [hli], a
    ENDR
    ldh a, [hCue]
    and a
    jp nz, .start
    ld hl, hMusicWait
    dec [hl]
    ret nz
    inc l
    ld a, [hli]
.open
    rst SwitchBank
    ld a, [hli]
    ld h, [hl]
    ld l, a
    ld a, [hli]
    cp END_OF_SONG
    jr z, .repeat
    ld b, a
    ld de, CHANNEL_REGISTERS
    play_channel 0, rNR10, hPulseLoan
    play_channel 1, rNR10 + CHANNEL_REGISTERS
    bit 2, b
    jr z, .drums
    xor a ; A DMG garbles the wave if it is restarted while it plays.
    ldh [rNR30], a
    play_channel 2, rNR30
.drums
    play_channel 3, rNR30 + CHANNEL_REGISTERS, hNoiseLoan
    ld a, [hli]
    ldh [hMusicWait], a
    ld a, l
    ldh [hMusicRow], a
    ld a, h
    ldh [hMusicRow + 1], a
    ret

.repeat
    xor a
    ldh [hIsInJingle], a
    ldh a, [hSong]
.start
    ld b, a
    ldh a, [hIsMusicOff]
    and a
    jr z, .find
    ld b, SONG_SILENCE
.find
    xor a
    ldh [hCue], a
    ld a, b
    add a
    add b
    ld hl, Music_Songs - 3
    rst Lookup
    inc hl
    ldh [hMusicBank], a
    jp .open
