; Names of ports and of wanted captains: a title and two syllables, from the hash of a cell.

DEF TITLE_LENGTH EQU 5
DEF HEAD_LENGTH EQU 3
DEF TAIL_LENGTH EQU 4
ASSERT TITLE_LENGTH + HEAD_LENGTH + TAIL_LENGTH <= NAME_LENGTH

; in: b, c = the cell
; out: wTextName
; clobbers: a, de, hl
Names_Captain:
    ld hl, Names_CaptainTitles
    jr Names_Compose

; The same, for a port or one of the Nine Isles.
Names_Harbour::
    call Quest_LandingAt
    dec a
    cp ISLE_COUNT
    inc a
    jp c, Quest_Name
    ; fallthrough

; The same, for a port.
Names_Port:
    ld hl, Names_PortTitles
    ; fallthrough

Names_Compose:
    push bc
    ld de, wTextName
    push de
    ldpair de, 8, TITLE_LENGTH + 1
    ld a, SALT_NAME
    call .choose
    pop de
    call Text_Append
    push de
    ld hl, Names_Heads
    ldpair de, 32, HEAD_LENGTH + 1
    ld a, SALT_NAME + 2
    call .choose
    pop de
    call Text_Append
    push de
    ld hl, Names_Tails
    ldpair de, 16, TAIL_LENGTH + 1
    ld a, SALT_NAME + 4
    call .choose
    pop de
    call Text_Append
    pop bc
    ret

; in: hl = strings, d = how many, e = the size of each, a = salt
; out: hl = one of them
.choose
    push hl
    call World_Hash
    dec d
    and d
    call Math_Multiply
    pop de
    add hl, de
    ret

Names_PortTitles:
    strings TITLE_LENGTH, "Port ", "San ", "Cape ", "Fort ", "", "", "Old ", "Isla "
Names_CaptainTitles:
    strings TITLE_LENGTH, "Red ", "Mad ", "Long ", "Grim ", "Iron ", "Sly ", "Wild ", "Foul "
Names_Heads:
    strings HEAD_LENGTH, "Bar", "Bel", "Cal", "Cor", "Dor", "Esp", "Fal", "Gal"
    strings HEAD_LENGTH, "Gar", "Hal", "Jar", "Kal", "Lor", "Mar", "Mor", "Nav"
    strings HEAD_LENGTH, "Ol", "Pal", "Per", "Ros", "Sal", "Sor", "Tal", "Tor"
    strings HEAD_LENGTH, "Val", "Ver", "Vic", "Zan", "Am", "Bon", "Cat", "Mir"
Names_Tails:
    strings TAIL_LENGTH, "ado", "ana", "ena", "era", "etta", "ia", "ida", "illo"
    strings TAIL_LENGTH, "ima", "ino", "ita", "oa", "ondo", "osa", "uga", "ura"
