-- Outlines a map's warps, triggers, signs and objects, and lists their scripts.
-- title: Map events
-- game: Nine Isles, POKEMON_GLDAAUE, POKEMON_SLVAAXE
-- default: off

local CELL = 16
local KINDS = {
  { list = "warps", name = "Warp", color = "blue" },
  { list = "coord_events", name = "Trigger", color = "red" },
  { list = "bg_events", name = "Sign", color = "gold" },
  { list = "objects", name = "Object", color = "green" },
}

---@return { kind: table, event: MapEvent }[], Whereabouts|nil
local function events_here()
  local here, all = game.whereabouts(), {}
  local map = here and game.map(here.group, here.number)
  for _, kind in ipairs(map and KINDS or {}) do
    ---@cast map -nil
    for _, event in ipairs(map[kind.list]) do all[#all + 1] = { kind = kind, event = event } end
  end
  return all, here
end

emu.on("draw", function()
  local all, here = events_here()
  if #all == 0 or game.is_nine_isles() and game.screen() ~= "ashore" then return end
  ---@cast here -nil
  -- A room of Nine Isles fills the screen. In Gold and Silver the view follows the player.
  local left, top = 0, 0
  if not game.is_nine_isles() then left, top = here.x - 4, here.y - 4 end
  for _, each in ipairs(all) do
    local x = here.is_mirrored and 9 - each.event.x or each.event.x
    gui.rect((x - left) * CELL, (each.event.y - top) * CELL, CELL, CELL, each.kind.color)
  end
end)

gui.menu("Map events", "main", "What is on this map, and its scripts.")

gui.page("main", function()
  local all, here = events_here()
  local items = {}
  for index, each in ipairs(all) do
    local event = each.event
    local script = event.script or event.trainer and event.trainer.script
    items[index] = {
      label = each.kind.name,
      value = event.x .. "," .. event.y,
      help = event.map and ("To map %d.%d, warp %d"):format(event.map.group, event.map.number, event.warp)
        or event.item and "Item " .. event.item,
      on_select = script and function() gui.open("script", script) end,
    }
  end
  local title = here and ("Map %d.%d"):format(here.group, here.number) or "Map events"
  return { title = title, text = not here and "You are on no map." or nil, items = items }
end)

gui.page("script", function(pointer)
  local items = {}
  for index, line in ipairs(game.script(pointer)) do
    items[index] = { label = line:match("%S+"), help = line, on_select = gui.back }
  end
  return { title = ("Script %02X:%04X"):format(pointer.bank, pointer.address), items = items }
end)
