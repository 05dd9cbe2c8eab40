; Routines that the captains share. Each is called with `jal 4`, which keeps the caller's two locals.

%include "captain.inc"

; Sails some points off the bearing of the foe, on whichever side needs the lesser turn.
; in: 0 for straight at the foe, 2 for across, 4 for straight away
stand_off:
    pop.sp 0
    syscall SHIP, BEARING
    dup
    push HEADING
    syscall SHIP, OWN
    sub
    push 4
    and
    bnez to_port
    push.d.sp 0
    sub
    syscall SHIP, SAIL
    ret
to_port:
    push.d.sp 0
    add
    syscall SHIP, SAIL
    ret

; in: a range
; out: whether the foe is nearer than that
is_within:
    syscall SHIP, RANGE
    sub
    sgtz
    ret

; Fires if the guns are loaded and would hit.
; in: the shot
; out: whether it has
try_fire:
    push RELOAD
    syscall SHIP, OWN
    bnez hold_fire
    syscall SHIP, WOULD_HIT
    beqz hold_fire
    syscall SHIP, FIRE
    push 1
    ret
hold_fire:
    drop
    push 0
    ret

; Waits for the ship's next turn to think. Orders given more often would change nothing.
next_turn:
    halt
    halt
    halt
    halt
    ret
