; The build writes these from the decoder's tables. They come after every routine, since they leave out those not defined.

; For each opcode: its size, and its routine.
Script_Handlers:
    script_handlers

Movement_Handlers:
    movement_handlers
