; Where a treasure map leads. Each shore has all four landmarks, and the map names one.

SECTION "Islets", ROMX

IsletStrand:
    room
    cells "~~######~~"
    cells "~T1..o.3T~"
    cells "~..,.....~"
    cells "~2.....,4~"
    cells "~~..,..m~~"
    cells "~~~~=~~~~~"
    cells "~~~~=~~~~~"
    cells "~~~~X~~~~~"
    callback TILES, .tiles
    door 4, 7, THE_SHIP, 0
    door 5, 1, ROOM_BELOW, 1
    sign 2, 1, .dig
    sign 1, 3, .dig
    sign 7, 1, .dig
    sign 8, 3, .dig
    sign 7, 4, .cache, CACHE
    end_room

    dig_site 5, 1

IsletSpit:
    room
    cells "~~~~~~~~~~"
    cells "~~4.,T.o~~"
    cells "~.......2~"
    cells "~,.~~~..~~"
    cells "~3.~~~.,m~"
    cells "~..1~~=~~~"
    cells "~~~~~~=~~~"
    cells "~~~~~~X~~~"
    callback TILES, .tiles
    door 6, 7, THE_SHIP, 0
    door 7, 1, ROOM_BELOW, 1
    sign 3, 5, .dig
    sign 8, 2, .dig
    sign 1, 4, .dig
    sign 2, 1, .dig
    sign 8, 4, .cache, CACHE
    end_room

    dig_site 7, 1

IsletBluff:
    room
    cells "##########"
    cells "#o.,3.T.1#"
    cells "#........#"
    cells "#vvvvv#..#"
    cells "~2.,.....~"
    cells "~~m...,4~~"
    cells "~~~=~~~~~~"
    cells "~~~X~~~~~~"
    callback TILES, .tiles
    door 3, 7, THE_SHIP, 0
    door 1, 1, ROOM_BELOW, 1
    sign 8, 1, .dig
    sign 1, 4, .dig
    sign 4, 1, .dig
    sign 7, 5, .dig
    sign 2, 5, .cache, CACHE
    end_room

    dig_site 1, 1
