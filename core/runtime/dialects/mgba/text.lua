-- `console`, and its text buffers.

local script = require("shared.script")
local windows = require("shared.windows")

local console, Buffer = {}, {}
script.globals.console, Buffer.__index = console, Buffer

local integer = script.integer
local MAX_SIDE, MAX_WAITING = 1000, 500

for name, prefix in pairs({ log = "", warn = "[WARNING] ", error = "[ERROR] " }) do
  console[name] = function(_, text) windows.write(prefix .. tostring(text) .. "\n") end
end

function console.createBuffer(_, name)
  local buffer = setmetatable({ lines = {}, waiting = {}, x = 0, y = 0, width = 80, height = 24 }, Buffer)
  local function lines() return buffer:settled().lines end
  buffer.window = windows.add({ title = name or "Buffer", lines = lines, is_printed = true })
  return buffer
end

function Buffer:getX() return self:settled().x end
function Buffer:getY() return self:settled().y end
function Buffer:cols() return self.width end
function Buffer:rows() return self.height end
function Buffer:setName(name) self.window.title = name end
function Buffer:clear() self.lines, self.waiting, self.x, self.y = {}, {}, 0, 0 end
function Buffer:advance(columns) self:moveCursor(self:getX() + columns, self.y) end

local function within(number, least, most) return math.min(math.max(integer(number), least), most) end

function Buffer:setSize(width, height)
  self:settled()
  self.width, self.height = within(width, 1, MAX_SIDE), within(height, 1, MAX_SIDE)
end

function Buffer:moveCursor(x, y)
  self:settled()
  self.x, self.y = within(x, 0, self.width - 1), within(y, 0, MAX_SIDE - 1)
end

local function length(text) return utf8.len(text) or #text end

---Where the letter after the first `count` starts.
local function offset(text, count) return utf8.len(text) and utf8.offset(text, count + 1) or count + 1 end

local function next_line(buffer)
  if buffer.y == MAX_SIDE - 1 then table.remove(buffer.lines, 1) else buffer.y = buffer.y + 1 end
  buffer.x = 0
end

---Writes over what is at the cursor, and goes on in the next line at the right edge.
local function put(buffer, text)
  local lines, x, size = buffer.lines, buffer.x, length(text)
  if x + size > buffer.width then
    local cut = offset(text, math.max(buffer.width - x, 0))
    if cut > 1 then put(buffer, text:sub(1, cut - 1)) end
    next_line(buffer)
    return put(buffer, text:sub(cut))
  end
  for y = #lines + 1, buffer.y + 1 do lines[y] = "" end
  local old = lines[buffer.y + 1]
  local old_size = old == "" and 0 or length(old)
  if old_size <= x then
    lines[buffer.y + 1] = old .. (old_size < x and (" "):rep(x - old_size) or "") .. text
  else
    lines[buffer.y + 1] = old:sub(1, offset(old, x) - 1) .. text
      .. (old_size > x + size and old:sub(offset(old, x + size)) or "")
  end
  buffer.x = x + size
end

---Scripts write a buffer afresh in every frame, mostly unseen. So text is laid out only when that is needed.
function Buffer:print(text)
  self.waiting[#self.waiting + 1] = tostring(text)
  if #self.waiting == MAX_WAITING then self:settled() end
end

function Buffer:settled()
  local text, start = table.concat(self.waiting), 1
  self.waiting = {}
  while start <= #text do
    local stop = text:find("[\n\t\r]", start) or #text + 1
    if stop > start then put(self, text:sub(start, stop - 1)) end
    local control = text:sub(stop, stop)
    if control == "\n" then next_line(self) elseif control == "\t" then put(self, (" "):rep(4 - self.x % 4)) end
    start = stop + 1
  end
  return self
end

return console
