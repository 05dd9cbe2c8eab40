std = "lua54"
max_line_length = 120
files["scripts"] = { read_globals = { "emu", "memory", "input" } }
