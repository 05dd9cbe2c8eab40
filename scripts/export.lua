-- Writes your chart, or the whole world, as a picture or as JSON.
-- title: Map export
-- game: Nine Isles

local LONGEST_ROUTE = 3000 -- cells
local FORMATS = {
  { name = "cell", label = "chart", help = "A PNG that fits on a screen." },
  { name = "tile", label = "every tile", help = "A large PNG, with a pixel for each tile." },
  { name = "json", label = "JSON", help = "For your own programs." },
}

-- `state.route` has two bytes, x and y, for each cell that the ship has sailed through.

---@return string
local function route_key() return "route " .. game.slot() end

local function keep_route()
  if game.seed() and state.route then storage.set(route_key(), { seed = game.seed(), route = state.route }) end
end

game.on("voyage_start", function() state.route = "" end)
game.on("voyage_continue", function()
  local kept = game.slot() and storage.get(route_key())
  state.route = kept and kept.seed == game.seed() and kept.route or ""
end)
game.on("dock", keep_route)
game.on("land", keep_route)
game.on("voyage_suspend", keep_route)
emu.on("unload", keep_route)

game.on("cell", function(x, y)
  local route = state.route or ""
  if #route >= 2 * LONGEST_ROUTE then route = route:gsub("(..)..", "%1") end
  state.route = route .. string.char(x, y)
end)

gui.menu("Export the map", "main", "A sea chart to keep or to share.")

gui.page("main", function()
  local index = storage.get("format") or 1
  local status, detail, percent = chart.export_status()
  local function export(is_whole)
    return game.seed() and function()
      local has_begun, cause = chart.export({ whole = is_whole, format = FORMATS[index].name, route = state.route })
      if has_begun then state.is_exporting = true else emu.message(cause) end
    end
  end
  return {
    title = "Export the map",
    text = not game.seed() and "Set sail first." or status == "done" and "In the saves folder:\nnineisles/" .. detail
      or status == "drawing" and "Drawing. You can play on." or detail or "It is drawn while you play.",
    space = 8,
    items = {
      { label = "What I charted", on_select = export(false) },
      {
        label = "The whole world",
        help = timer.is_race() and "Race mode does not allow it." or "A timed run becomes practice.",
        on_select = not timer.is_race() and export(true) or nil,
      },
      {
        label = "As",
        value = FORMATS[index].label,
        help = FORMATS[index].help,
        on_change = function(step) storage.set("format", (index - 1 + step) % #FORMATS + 1) end,
      },
    },
    draw = function(top)
      if not percent then return end
      gui.rect(10, top, 140, 6, "ink")
      gui.fill(11, top + 1, 138 * percent // 100, 4, "shade")
    end,
  }
end)

emu.on("draw", function()
  local _, _, percent = chart.export_status()
  if not percent then
    state.is_exporting = nil
    return
  end
  gui.fill(2, 2, 44, 9, "ink")
  gui.fill(3, 3, 42 * percent // 100, 7, "shade")
  gui.text(4, 4, "Chart " .. percent .. "%", "paper")
end, "is_exporting")
