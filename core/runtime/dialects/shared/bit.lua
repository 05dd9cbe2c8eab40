-- Operations on 32 bits, for both dialects that have `bit`.

local integer = require("shared.script").integer

local MASK = 0xFFFFFFFF

---@param finish fun(bits: integer): integer makes a result of the low 32 bits
return function(finish)
  local bit = {}

  local function folding(combine)
    return function(first, second, third, ...)
      local result = second and combine(integer(first), integer(second)) or integer(first)
      if third then
        for _, other in ipairs({ third, ... }) do result = combine(result, integer(other)) end
      end
      return finish(result & MASK)
    end
  end
  bit.band = folding(function(left, right) return left & right end)
  bit.bor = folding(function(left, right) return left | right end)
  bit.bxor = folding(function(left, right) return left ~ right end)

  local function shifting(shift)
    return function(value, count) return finish(shift(integer(value) & MASK, integer(count) & 31) & MASK) end
  end
  bit.lshift = shifting(function(value, count) return value << count end)
  bit.rshift = shifting(function(value, count) return value >> count end)
  bit.arshift = shifting(function(value, count) return ((value ~ 1 << 31) - (1 << 31)) // (1 << count) end)
  bit.rol = shifting(function(value, count) return value << count | value >> 32 - count end)
  bit.ror = shifting(function(value, count) return value >> count | value << 32 - count end)

  function bit.bnot(value) return finish(~integer(value) & MASK) end
  function bit.bswap(value) return finish((string.unpack("<I4", string.pack(">I4", integer(value) & MASK)))) end

  return bit
end
