-- `storage`. Returns the function that writes the buckets that have changed.

local script = require("shared.script")

local own_storage, buckets = {}, {}
script.globals.storage = own_storage

local FLUSH_FRAMES = 60

local function flush(bucket)
  if bucket.has_changed then storage.set(bucket.name, bucket.values) end
  bucket.has_changed = false
  return true
end

local function open(name)
  local bucket = { name = name, values = storage.get(name) or {}, flushes_itself = true }
  local methods = {
    flush = function() return flush(bucket) end,
    enableAutoFlush = function(_, is_on) bucket.flushes_itself = is_on end,
    reload = function()
      bucket.values, bucket.has_changed = storage.get(name) or {}, false
      return true
    end,
  }
  bucket.object = setmetatable({}, {
    __index = function(_, key)
      -- The script may be about to change what is in a table.
      bucket.has_changed = bucket.has_changed or type(bucket.values[key]) == "table"
      return methods[key] or bucket.values[key]
    end,
    __newindex = function(_, key, value) bucket.values[key], bucket.has_changed = value, true end,
  })
  return bucket
end

function own_storage.getBucket(_, name)
  if not name:find("^[%w_.]+$") then return nil end
  buckets[name] = buckets[name] or open(name)
  return buckets[name].object
end

function own_storage.flushAll()
  for _, bucket in pairs(buckets) do flush(bucket) end
end

return function(is_closing)
  if next(buckets) == nil or not is_closing and emu.frames() % FLUSH_FRAMES ~= 0 then return end
  for _, bucket in pairs(buckets) do
    if bucket.flushes_itself then flush(bucket) end
  end
end
