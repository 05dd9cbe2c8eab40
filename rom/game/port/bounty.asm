; The bounty board. One pirate is hunted at a time, and any port pays for the deed.
;
; wBountyCell is set while the hunt is on. A reward with no cell has been earned.

DEF BOUNTY_PER_RING EQU 150
DEF BOUNTY_REPUTATION EQU 10

Bounty:
    call Frame_BeginBusy
    ld hl, wBountyCell
    ld a, [hli]
    ld b, a
    ld c, [hl]
    and a
    jr z, .post
    call .describe
    print_text .drop
    jr .ask

.post
    ld d, CELL_SEA
    call Tavern_Scout
    ld de, .bare
    jp z, Port_Tell
    call .describe
    print_text .take
.ask
    call Frame_EndBusy
    ldpair bc, REMARK_ROW - 1, 2
    ld d, 1
    call Menu_ChooseAfresh
    ret c

    ld b, a
    ld hl, wBountyCell
    ld a, [hl]
    and a
    jr nz, .hunting
    or b
    ret nz
    ld hl, wOffer
    ld de, wBountyCell
    ld bc, 4
    ASSERT wBountyReward == wBountyCell + 2
    call Memory_Copy
    ld hl, .marked
    call Port_SetRemark
    jp Port_Settle
.hunting
    dec b
    ret nz
    xor a
    ld bc, 4
    call Memory_Fill
    jp Mailbox_Checkpoint

; Draws the poster for the pirate at b, c, and keeps its terms in wOffer.
.describe
    allow 2
    call Places_Ring
    inc a
    ld e, BOUNTY_PER_RING
    call Math_Multiply
    store_hl wOffer + 2
    ld hl, wOffer
    ld [hl], b
    inc hl
    ld [hl], c
    call Names_Captain
    call Places_Aim
    ld de, .poster
    call Port_Draw
    load_hl wOffer + 2
    store_hl wTextNumber
    ld de, .reward
    jp Text_Print

.poster
    lines 1, MENU_ROW, "☠ <FULL NAME.>", "<#> leagues to the", "<BEARING.>"
    end_text
.reward
    at 1, MENU_ROW + 3, "Reward ¤<###>"
    end_text
.take
    lines 2, REMARK_ROW - 1, "Take it", "Leave it"
    end_text
.drop
    lines 2, REMARK_ROW - 1, "Hunt on", "Give it up"
    end_text
.bare
    lines 1, MENU_ROW, "The board is bare."
    end_text
.marked
    remark "It's on the chart."

; Pays a bounty that has been earned.
; in and out: hl = the remark to greet the captain with
Bounty_Collect:
    ld a, [wBountyCell]
    and a
    ret nz
    ld a, [wBountyReward]
    ld e, a
    ld a, [wBountyReward + 1]
    ld d, a
    or e
    ret z
    call Purse_Gain
    xor a
    ld [wBountyReward], a
    ld [wBountyReward + 1], a
    announce EVENT_BOUNTY_PAID
    ld a, BOUNTY_REPUTATION
    call Reputation_Change
    ld hl, .paid
    ret

.paid
    remark "Bounty paid: <#>"
    ASSERT RING_COUNT * BOUNTY_PER_RING < 1000
