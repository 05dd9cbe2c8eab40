-- The core's own pages of the menu. Only this has `core`.
-- luacheck: read globals core gui timer

local function item_for(entry)
  return { label = entry.label, help = entry.help, on_select = function() core.open(entry.owner, entry.page) end }
end

gui.page("main", function()
  local items = {}
  for index, entry in ipairs(core.entries()) do items[index] = item_for(entry) end
  items[#items + 1] = {
    label = "Mods",
    help = "Switch mods on and off, or load them again.",
    on_select = function() gui.open("mods") end,
  }
  if core.has_guests() then
    items[#items + 1] = {
      label = "Scripts",
      help = "Scripts for BizHawk, mGBA and VBA-rr, and their windows.",
      on_select = function() gui.open("guests") end,
    }
  end
  items[#items + 1] = {
    label = "LiveSplit Server",
    help = "Send the timer's splits to LiveSplit.",
    on_select = function() gui.open("livesplit") end,
  }
  items[#items + 1] = { label = "Back to the game", on_select = gui.close }
  return { title = "Nine Isles", items = items }
end)

local function status_of(mod)
  return mod.failure and "failed" or mod.is_suspended and "race" or mod.is_on and "on" or "off"
end

gui.page("guests", function()
  local items = {}
  for index, script in ipairs(core.has_guests() and core.guests() or {}) do
    items[index] = {
      label = script.title,
      value = status_of(script),
      help = script.failure or script.about,
      on_select = function() gui.open("guest", script.name) end,
    }
  end
  return { title = "Scripts", items = items }
end)

gui.page("guest", function(name)
  local script
  for _, listed in ipairs(core.has_guests() and core.guests() or {}) do
    if listed.name == name then script = listed end
  end
  if not script then return { title = name, text = "The script is gone." } end
  local may_use_sockets = core.may_use_sockets(name)
  local items = {
    {
      label = "Run in this game",
      value = status_of(script),
      help = "While a script runs, timed runs are practice.",
      on_select = function() core.switch_guest(name, not script.is_on) end,
    },
    {
      label = "Sockets",
      value = may_use_sockets and "allowed" or "off",
      help = "Lets it talk to any program on this machine.",
      on_select = function() core.allow_sockets(name, not may_use_sockets) end,
    },
    { label = "Start it again", on_select = script.is_on and function() core.switch_guest(name, true) end or nil },
  }
  for _, entry in ipairs(core.guest_entries()) do
    if entry.owner == name then items[#items + 1] = item_for(entry) end
  end
  return { title = script.title, text = script.failure, items = items }
end)

gui.page("mods", function()
  local items = {}
  for _, mod in ipairs(core.mods()) do
    items[#items + 1] = {
      label = mod.title,
      value = status_of(mod),
      help = mod.failure or mod.is_suspended and "Race mode keeps it off." or mod.about,
      on_select = function()
        if mod.failure then gui.open("failure", mod.name) else core.switch(mod.name, not mod.is_on) end
      end,
    }
  end
  if core.takes_autosplitters() and not core.is_netplay() then
    items[#items + 1] = {
      label = "Autosplitters",
      help = "Choose the mods that stay on in race mode.",
      on_select = function() gui.open("race") end,
    }
  end
  items[#items + 1] = {
    label = "Reload all",
    help = core.is_netplay() and "Not during netplay." or "Reads the mods folder again. A timed run becomes practice.",
    on_select = not core.is_netplay() and core.reload or nil,
  }
  return { title = "Mods", items = items }
end)

gui.page("race", function()
  local items = {}
  for _, mod in ipairs(core.mods()) do
    if not mod.is_bundled and (mod.is_on or mod.is_allowed_in_race) then
      items[#items + 1] = {
        label = mod.title,
        value = mod.is_allowed_in_race and "allowed" or "off",
        help = mod.about,
        on_change = function() core.allow_in_race(mod.name, not mod.is_allowed_in_race) end,
      }
    end
  end
  local text = #items == 0 and "You have no mods for this game." or "A replay names each mod that has run."
  return { title = "In race mode", text = text, items = items }
end)

gui.page("failure", function(name)
  local page = { title = name, items = {} }
  for _, mod in ipairs(core.mods()) do
    if mod.name == name then page.text = mod.failure end
  end
  for index, is_on in ipairs({ true, false }) do
    page.items[index] = {
      label = is_on and "Load it again" or "Switch it off",
      on_select = function()
        core.switch(name, is_on)
        gui.back()
      end,
    }
  end
  return page
end)

gui.page("livesplit", function()
  local is_on, host = core.livesplit()
  return {
    title = "LiveSplit Server",
    text = "In LiveSplit, start the TCP server and compare against Game Time.",
    items = {
      {
        label = "Send splits",
        value = is_on and "on" or "off",
        on_change = function() core.set_livesplit(not is_on, host) end,
      },
      {
        label = "Host",
        value = host == "" and "this machine" or host,
        help = "A name or an address. Add :PORT unless it is 16834.",
        on_select = function() gui.open("host") end,
      },
    },
  }
end)

gui.page("host", function()
  local is_on, host = core.livesplit()
  return { title = "Host", edit = "text", value = host, on_done = function(text) core.set_livesplit(is_on, text) end }
end)
