-- Prints what the game sends through the link port, and its `ld d,d` messages.
-- title: Debug output
-- default: off

local SB, SC, STARTS_TRANSFER = 0xFF01, 0xFF02, 0x81
local MAX_LINE_SIZE = 1000

-- The link port

local function flush()
  if state.line then print(state.line) end
  state.line = nil
end

memory.on_write(SB, function(_, value) state.byte = value end)

memory.on_write(SC, function(_, value)
  if value & STARTS_TRANSFER ~= STARTS_TRANSFER then return end
  local letter = string.char(state.byte or 0)
  state.line = (state.line or "") .. ((letter == "\n" or letter == "\r") and "" or letter)
  if letter == "\n" or #state.line >= MAX_LINE_SIZE then flush() end
end)

emu.on("unload", flush)

-- Messages, as BGB has them: `ld d,d`, a `jr` over the rest, `dw $6464`, and then either `dw 0` and a text, or
-- `dw 1, address, bank` for a text that ends in a zero.

local function clocks_since_last()
  local since = emu.cycles() - (state.cycles or 0)
  state.cycles = emu.cycles()
  return since
end

---The value of what stands between two percent signs: a register, a label, `$hex`, `[any of those]` or a counter.
---@return integer? value
---@return integer? digits
local function value_of(name)
  local inner = name:match("^[%[(](.*)[%])]$")
  if inner then
    local place = memory.symbol(inner) or value_of(inner)
    return place and memory.read8(place), 2
  end
  local register, label = emu.registers()[name:lower()], memory.symbol(name)
  if register then return register, 2 * #name end
  if label then return label & 0xFFFF, 4 end
  return tonumber(name:match("^%$?(%x%x?%x?%x?)$") or "", 16), 4
end

---BGB counts clocks at half the machine's rate.
local COUNTERS = {
  SCANLINE = function() return memory.read8(0xFF44) end,
  ROMBANK = function() return memory.bank(0x4000) end,
  SRAMBANK = function() return memory.bank(0xA000) end,
  TOTALCLKS = function() return emu.cycles() // 2 end,
  LASTCLKS = function() return clocks_since_last() // 2 end,
  ZEROCLKS = function() return clocks_since_last() and "" end,
}

local function expand(name)
  if COUNTERS[name:upper()] then return COUNTERS[name:upper()]() end
  local value, digits = value_of(name)
  return value and ("%0" .. digits .. "X"):format(value)
end

local function print_message(address)
  local size, _, kind, far_address, far_bank = string.unpack("<BI2I2I2I2", memory.read(address + 2, 9))
  local text = memory.read(address + 7, math.max(size - 4, 0))
  if kind == 1 then text = memory.read(memory.at(far_bank % 512, far_address), MAX_LINE_SIZE) end
  print((text:match("^[^\0]*"):gsub("%%([^%% ]+)%%", expand)))
end

for bank = 0, memory.size("rom") // 0x4000 - 1 do
  local code, at = memory.read_domain("rom", bank * 0x4000, 0x4000), 0
  while true do
    at = code:find("\x52\x18", at + 1, true)
    if not at then break end
    if code:sub(at + 3, at + 4) == "\x64\x64" then
      memory.on_execute(memory.at(bank, (bank == 0 and 0 or 0x4000) + at - 1), print_message)
    end
  end
end
