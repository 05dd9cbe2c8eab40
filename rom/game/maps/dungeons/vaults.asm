; The last rooms of dungeons, each with its hoard.

SECTION "Vaults", ROMX

DEF HOARD_GOLD EQU 200

Vault_Hoard:
    playsound SOUND_FANFARE
    setval HOARD_GOLD
    special TAKE_HOARD
    special END_HUNT
    narrate .found
    warp THE_SHIP, 0, 0
    end
.found
    speech "The hoard! It is", "worth <##> gold.", "The crew carry it", "to the ship."

VaultGuarded:
    room
    cells "##########"
    cells "#bb.F$Fbb#"
    cells "#b......b#"
    cells "#........#"
    cells "#.T....T.#"
    cells "#........#"
    cells "#b......b#"
    cells "####U#####"
    door 4, 7, ROOM_ABOVE, 2
    sign 5, 1, Vault_Hoard
    sentry 3, 3, TURN_RIGHT, 0, .sentry1, VAULT_FOE
    sentry 6, 3, TURN_LEFT, 0, .sentry2, VAULT_FOE + 1
    end_room

.sentry1
    sentry_foe VAULT_FOE
.sentry2
    sentry_foe VAULT_FOE + 1

VaultMoated:
    room
    cells "##########"
    cells "#.~.~..$~#"
    cells "#.%.~..~~#"
    cells "#%/%..q~~#"
    cells "#qq%~.~~~#"
    cells "#/q~~~~~~#"
    cells "#%..~~~~~#"
    cells "##U#######"
    door 2, 7, ROOM_ABOVE, 2
    sign 7, 1, Vault_Hoard
    levers 2, 3, 1, 5
    end_room

VaultRiddle:
    room
    cells "##########"
    cells "#T..F$F.T#"
    cells "#..,.....#"
    cells "#####G####"
    cells "#........#"
    cells "#.k......#"
    cells "#T......T#"
    cells "####U#####"
    callback TILES, .tiles
    door 4, 7, ROOM_ABOVE, 2
    sign 5, 1, Vault_Hoard
    object 7, 4, PARROT, STILL, .parrot, NO_FLAG
    end_room

.parrot
    faceplayer
    opentext
    checkevent VAULT_GATE
    iftrue .done
    by_variant .tide, .anchor, .wind, .chart
.tide
    tell .tideRiddle
    scall .ask
    ifequal 1, .right
    sjump .wrong
.anchor
    tell .anchorRiddle
    scall .ask
    ifequal 2, .right
    sjump .wrong
.wind
    tell .windRiddle
    scall .ask
    ifequal 3, .right
    sjump .wrong
.chart
    tell .chartRiddle
    scall .ask
    ifequal 4, .right
    sjump .wrong
.ask
    loadmenu .answers
    verticalmenu
    closewindow
    end
.wrong
    tell .jeer
    closetext
    jumpstd STD_SNARE
.right
    closetext
    setevent VAULT_GATE
    jumpstd STD_OPEN_GATES
.done
    tell .bored
    closetext
    end
    gates_stay_open VAULT

.answers
    menu "The tide", "An anchor", "The wind", "A chart"
.tideRiddle
    speech "Awk! I come twice", "a day, and never", "knock. What am I?"
.anchorRiddle
    speech "Awk! Need me, and", "you throw me out.", "What am I?"
.windRiddle
    speech "Awk! I do the", "work, and get", "whistled at. What", "am I?"
.chartRiddle
    speech "Awk! I hold all", "the seas, and must", "stay dry. What am", "I?"
.jeer
    speech "Wrong! Awk! Wrong!"
.bored
    speech "Clever clogs. Awk."

VaultLamps:
    room
    cells "##########"
    cells "#T..$...T#"
    cells "####G#####"
    cells "#........#"
    cells "#.f.F.f.f#"
    cells "#........#"
    cells "#,......,#"
    cells "#####U####"
    scene .watch
    callback TILES, .tiles
    door 5, 7, ROOM_ABOVE, 2
    sign 4, 1, Vault_Hoard
    braziers 2, 4, 4, 4, 6, 4, 8, 4
    end_room

    clearing_puzzle VAULT, BRAZIER

VaultPitted:
    room
    cells "##########"
    cells "#.$.O.ooo#"
    cells "#...O..oo#"
    cells "#OOOO....#"
    cells "#ooo.o...#"
    cells "#.,.....o#"
    cells "#....oooo#"
    cells "##U#######"
    door 2, 7, ROOM_ABOVE, 2
    sign 2, 1, Vault_Hoard
    boulders NO_FLAG, 6, 3, 4, 5
    end_room

VaultGlazed:
    room
    cells "########$#"
    cells "#**o**o*.#"
    cells "#*****O**#"
    cells "#*******o#"
    cells "#***o*.**#"
    cells "#o*******#"
    cells "#.*o*****#"
    cells "#U########"
    door 1, 7, ROOM_ABOVE, 2
    sign 8, 0, Vault_Hoard
    end_room
