-- Finds the best trades between the charted ports nearby.
-- title: Trade adviser
-- game: Nine Isles
-- default: off

local REACH, MOST = 12, 20 -- cells to each side, and trades to list

---@return { name: string, x: integer, y: integer, prices: table<Good, Price> }[]
local function ports_near(here)
  local ports = {}
  for y = here.y - REACH, here.y + REACH do
    for x = here.x - REACH, here.x + REACH do
      if chart.cell(x, y) == "port" then
        ports[#ports + 1] = { name = chart.name(x, y), x = x, y = y, prices = chart.prices(x, y) }
      end
    end
  end
  return ports
end

local function leagues(from, to) return math.max(math.abs(from.x - to.x), math.abs(from.y - to.y)) end

---The most gold for each league sailed comes first.
---@return { label: string, value: string, help: string }[]
local function best_trades(here)
  local ports, trades = ports_near(here), {}
  for _, from in ipairs(ports) do
    for _, to in ipairs(ports) do
      for good, price in pairs(from.prices) do
        local profit, distance = to.prices[good].sell - price.buy, leagues(here, from) + leagues(from, to)
        if profit > 0 then
          trades[#trades + 1] = { from = from, to = to, good = good, profit = profit, distance = distance }
        end
      end
    end
  end
  table.sort(trades, function(one, other) return one.profit / one.distance > other.profit / other.distance end)
  local items = {}
  for index = 1, math.min(#trades, MOST) do
    local trade = trades[index]
    items[index] = {
      label = ("%s +%d"):format(trade.good, trade.profit),
      value = trade.distance .. " away",
      help = ("Buy in %s.\nSell in %s."):format(trade.from.name, trade.to.name),
    }
  end
  return items
end

gui.menu("Trade adviser", "main", "What to buy, and where to sell it.")

-- A page is described on every frame, so the search is done once, as it opens.
gui.page("main", function()
  local voyage = game.voyage()
  if not voyage then return { title = "Trade adviser", text = "Set sail first." } end
  if state.found_at ~= emu.frames() then state.found_at, state.trades = emu.frames(), best_trades(voyage.cell) end
  return {
    title = "Trade adviser",
    text = #state.trades == 0 and "Chart some more ports first." or "Gold for each unit, today.",
    count = #state.trades,
    item = function(index)
      local trade = state.trades[index]
      return { label = trade.label, value = trade.value, help = trade.help, on_select = gui.close }
    end,
  }
end)
