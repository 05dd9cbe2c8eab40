; The interpreter, and the commands of flow.
;
; A command's routine is Script_ and its name. It gets its first operand byte in a and the rest at hl.

DEF MOST_CALLS EQU 5

; wScriptEnd
RSRESET
DEF SCRIPT_RUNS RB
DEF SCRIPT_RETURNS RB
DEF SCRIPT_STOPS RB

; in: a = a std script
; out: b = its bank, hl = its address
; clobbers: a, de
Script_FindStd:
    ld e, 3
    call Math_Multiply
    ld de, Maps_StdScripts
    add hl, de
    ; fallthrough

; in: hl = a far pointer
; out: b = its bank, hl = its address
Script_ReadFar:
    ld b, [hl]
    inc hl
    ld a, [hli]
    ld h, [hl]
    ld l, a
    ret

; in: hl = a near pointer among the operands
; out: b = the script's bank, hl = the address
Script_ReadNear:
    ld a, [wScriptBank]
    ld b, a
    ld a, [hli]
    ld h, [hl]
    ld l, a
    ret

; Runs a script of the room's to its end.
; in: hl = its address
Script_RunHere:
    ld a, [wRoomBank]
    ld b, a
    ; fallthrough

; Any script that it interrupts goes on afterward.
; in: b = its bank, hl = its address
Script_Run:
    call Script_Call
    xor a
    ld [wScriptEnd], a
    ret

; The return stack is the CPU's own. A call that would be one too many stops the script.
Script_Call:
    ld a, [wScriptDepth]
    cp MOST_CALLS + 1
    jr nc, Script_Invalid
    inc a
    ld [wScriptDepth], a
    ld a, [wScriptAt]
    ld e, a
    ld a, [wScriptAt + 1]
    ld d, a
    ld a, [wScriptBank]
    push af
    push de
    call Script_Jump
.command
    call Script_Step
    ld hl, wScriptEnd
    ld a, [hl]
    and a
    jr z, .command
    dec a
    jr nz, .back
    ld [hl], a
.back
    ld hl, wScriptDepth
    dec [hl]
    pop hl
    pop bc
    ; fallthrough

; in: b = a bank, hl = an address
Script_Jump:
    ld a, b
    ld [wScriptBank], a
    store_hl wScriptAt
    ret

; Memory_Copy, from the bank of the script.
Script_Copy:
    ld a, [wScriptBank]
    jp Memory_FarCopy

Script_Step:
    load_hl wScriptAt
    push hl
    ld de, wOpcode
    ld bc, LONGEST_COMMAND
    call Script_Copy
    pop bc
    ld a, [wOpcode]
    cp SCRIPT_COMMANDS
    jr nc, Script_Invalid
    ld e, a
    ld d, 0
    ld hl, Script_Handlers
    add hl, de
    add hl, de
    add hl, de
    ld a, [hli]
    ld e, [hl]
    inc hl
    ld d, [hl]
    push de
    ld h, b
    ld l, c
    rst Lookup
    store_hl wScriptAt
    ld hl, wOperands
    ld a, [hli]
    ret

; The build lets no script have a command that is not here, but a mod can.
Script_Invalid:
Script_endall:
    ld a, SCRIPT_STOPS
    ld [wScriptEnd], a
    ret

Script_end:
Script_endcallback:
    ld a, SCRIPT_RETURNS
    ld [wScriptEnd], a
    ret

Script_scall:
    dec hl
    call Script_ReadNear
    jp Script_Call

Script_farscall:
    dec hl
    call Script_ReadFar
    jp Script_Call

Script_callstd:
    cp STD_COUNT
    jr nc, Script_Invalid
    call Script_FindStd
    jp Script_Call

Script_farsjump:
    dec hl
    call Script_ReadFar
    jr Script_Jump

Script_jumpstd:
    cp STD_COUNT
    jr nc, Script_Invalid
    call Script_FindStd
    jr Script_Jump

Script_sjump:
    dec hl
    ; fallthrough

; in: hl = the near pointer
Script_Branch:
    call Script_ReadNear
    jp Script_Jump

; \1 = the command, \2 = the condition on which it goes on, once V has been compared with its operand.
MACRO branch_command
Script_\1:
    ld b, a
    ld a, [wScriptValue]
    cp b
    ret \2
ENDM

    branch_command ifequal, nz
    jr Script_Branch
    branch_command ifnotequal, z
    jr Script_Branch
    branch_command ifless, nc
    jr Script_Branch
    branch_command ifgreater, c
    ret z
    jr Script_Branch

Script_iftrue:
    ld a, [wScriptValue]
    and a
    ret z
    jr Script_sjump

Script_iffalse:
    ld a, [wScriptValue]
    and a
    ret nz
    jr Script_sjump

Script_sdefer:
    ld [wDeferredScript], a
    ld a, [hl]
    ld [wDeferredScript + 1], a
    ret

Script_pause:
    ld c, a
    jp Stage_Pause
