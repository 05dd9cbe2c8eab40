std = "lua54"
max_line_length = 120
local API = { "emu", "memory", "input", "gui", "game", "chart", "timer", "slots", "captains", "storage" }
files["scripts"] = { read_globals = API, globals = { "state" } }
files["tests"] = files["scripts"]
files["core/simulation"] = files["scripts"]
files["scripts/types"] = { globals = API, unused_args = false }
