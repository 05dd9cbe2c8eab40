; Frames, and the two threads that share each one.
;
; The game runs first and calls Frame_Wait. The worker, which generates the world, gets the rest of the frame,
; until VBlank takes the CPU back for the game. So long jobs need no slicing, and never make the game late.
;
; Work that the game must wait for, such as loading a screen, is done in a busy spell. That lasts a set number of frames
; however soon the work is done, so the same buttons give the same voyage on a DMG and on the faster CGB.

DEF LCDC_SHOWN EQU LCDC_ON | LCDC_WINDOW_MAP_1 | LCDC_WINDOW | LCDC_TALL_OBJECTS | LCDC_OBJECTS | LCDC_BACKGROUND

SECTION "VBlank vector", ROM0[$40]
    jp Frame_VBlank

SECTION "Frame state", WRAM0
wFrames:: dw
wLagFrames:: dw ; late frames, and busy spells that outlasted their allowance
wFinishLine:: db ; how far the LCD had got when the game's part of the last frame was done
wIsBusy:: db
wSleepingStack: dw ; of the thread that is not running
    ds 96
wWorkerStackTop:

SECTION "Objects", WRAM0, ALIGN[8]
wObjects:: ds OBJECT_COUNT * OBJECT_SIZE

SECTION "Frame registers", HRAM
hIsFrameReady: db
hBusyFrames: db
hBusyAllowance: db
hScrollX:: db
hScrollY:: db
hWindowY:: db
hCopyObjects: ds 8

SECTION "Frame", ROM0

; What a sleeping thread has on its stack, from the top.
RSRESET
DEF THREAD_FLAGS RB
DEF THREAD_BANK RB
DEF THREAD_REGISTERS RW 4
DEF THREAD_RESUME RW
DEF THREAD_SIZE RB 0

MACRO suspend_thread
    push af
    push bc
    push de
    push hl
    ldh a, [hRomBank]
    push af
ENDM

Frame_Start::
    ld hl, Frame_CopyObjects
    ld de, hCopyObjects
    ld bc, Frame_CopyObjects.end - Frame_CopyObjects
    call Memory_Copy
    ; fallthrough

; Abandons the worker's job.
; clobbers: a, de, hl
Worker_Stop::
    ld a, 1
    ld de, Worker_Idle
    ; fallthrough

; Gives the worker a new job, which never returns. Any old one is dropped where it stands.
; in: a = its bank, de = its address
; clobbers: a, hl
Worker_Start::
    ld hl, wWorkerStackTop - THREAD_SIZE + THREAD_RESUME
    ld [hl], e
    inc hl
    ld [hl], d
    ld [wWorkerStackTop - THREAD_SIZE + THREAD_BANK], a
    ld hl, wWorkerStackTop - THREAD_SIZE
    store_hl wSleepingStack
    ret

; The host also makes the routines that it calls return to here.
Worker_Idle::
    halt
    jr Worker_Idle

; Ends the game's frame. Returns after the next VBlank, with fresh buttons.
; clobbers: a, bc, de, hl
Frame_Wait::
    call Fade_Step
    call Rumble_Step
    call .sleep
    ld hl, wFrames
    call Math_Increment
    call Joypad_Read
    ld a, [wIsBusy]
    and a
    ret nz
    call Clock_Tick
    jp Mailbox_Poll

.sleep
    ldh a, [rLY]
    ld [wFinishLine], a
    di
    suspend_thread
    ld a, 1
    ldh [hIsFrameReady], a
    jr Frame_SwitchThreads

; Starts a busy spell. Call it early in a frame.
; clobbers: a
Frame_BeginBusy::
    xor a
    ldh [hBusyFrames], a
    inc a
    ldh [hBusyAllowance], a
    ld [wIsBusy], a
    ret

; in: a = frames to add to the busy spell
; clobbers: a
Frame_Allow::
    push hl
    ld hl, hBusyAllowance
    add [hl]
    ld [hl], a
    pop hl
    ret

; Waits out the busy spell.
; clobbers: a, bc, de, hl
Frame_EndBusy::
    call Frame_Wait
    ldh a, [hBusyAllowance]
    ld b, a
    ldh a, [hBusyFrames]
    cp b
    jr c, Frame_EndBusy
    call nz, Frame_CountLag
    xor a
    ld [wIsBusy], a
    call Joypad_DelayRepeat
.clock
    call Clock_Tick
    dec b
    jr nz, .clock
    ret

; clobbers: hl
Frame_CountLag::
    ld hl, wLagFrames
    jp Math_Increment

Frame_VBlank:
    suspend_thread
    ld a, LCDC_SHOWN
    ldh [rLCDC], a
    ld hl, hBusyFrames
    inc [hl]
    ldh a, [hIsFrameReady]
    and a
    jr nz, .ready
    ld a, [wIsBusy]
    and a
    call z, Frame_CountLag
    call Music_Tick
    jr Frame_Resume

.ready
    call Uploads_Flush
    call Fade_Apply
    ld a, HIGH(wObjects)
    call hCopyObjects
    ldh a, [hScrollX]
    ldh [rSCX], a
    ldh a, [hScrollY]
    ldh [rSCY], a
    ldh a, [hWindowY]
    ldh [rWY], a
    dec a
    ldh [rLYC], a
    xor a
    ldh [hIsFrameReady], a
    call Music_Tick
    ; fallthrough

Frame_SwitchThreads:
    load_hl wSleepingStack
    ld [wSleepingStack], sp
    ld sp, hl
    ; fallthrough

Frame_Resume:
    pop af
    rst SwitchBank
    pop hl
    pop de
    pop bc
    pop af
    reti

; Runs from high RAM, the only memory that the CPU can reach during the copy.
; in: a = the page to copy
Frame_CopyObjects:
    ldh [rDMA], a
    ld a, OBJECT_COUNT
.wait
    dec a
    jr nz, .wait
    ret
.end
ASSERT .end - Frame_CopyObjects == 8
