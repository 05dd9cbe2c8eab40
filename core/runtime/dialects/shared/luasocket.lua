-- LuaSocket's TCP and UDP, on this machine's loopback.

local script = require("shared.script")

local socket = { _VERSION = "LuaSocket 3.0.0", dns = {} }

local LOOPBACK = "127.0.0.1"
local LOCAL_HOSTS = { localhost = true, [LOOPBACK] = true, ["::1"] = true }
local ANY_HOSTS = { ["*"] = true, [""] = true, ["0.0.0.0"] = true, ["::"] = true }
---The longest that the main loop keeps the frontend waiting at a time.
local SLICE = 0.01

---A server that asks for every address gets loopback alone.
---@return Socket?
---@return string? cause
function socket.open(kind, host, port)
  host = tostring(host or "*"):lower()
  if not LOCAL_HOSTS[host] and not ANY_HOSTS[host] then
    script.remark("a socket reaches only this machine, and not " .. host)
    return nil, "permission denied"
  end
  local opened, cause = guest.socket(kind, script.integer(port))
  if cause == "permission denied" and not socket.has_asked then
    socket.has_asked = true
    guest.complain(script.file .. " wants a socket. Allow that under Scripts in the menu, or with --allow-sockets")
  end
  return opened, cause
end

---Calls `attempt` with a time to wait until that gives something, or `timeout` has passed.
---@param timeout number? nil for ever
local function wait_for(timeout, attempt)
  if not script.can_wait() then return attempt(timeout or math.huge) end
  local deadline = guest.uptime() + (timeout or math.huge)
  while true do
    local result, cause = attempt(math.min(SLICE, deadline - guest.uptime()))
    if cause ~= "timeout" or guest.uptime() >= deadline then return result, cause end
    script.stand_still()
  end
end

local Common = {}

function Common:settimeout(seconds)
  self.timeout = seconds and seconds >= 0 and seconds or nil
  return 1
end

function Common:gettimeout() return self.timeout or -1 end

---Every socket here already reuses its address and sends at once.
function Common.setoption() return 1 end

function Common:close()
  if self.own then self.own:close() end
  return 1
end

function Common:getsockname() return LOOPBACK, self.own and (self.own:ports()) or 0, "inet" end
function Common:getpeername() return LOOPBACK, self.peer or self.own and select(2, self.own:ports()), "inet" end

local function class()
  local methods = setmetatable({}, { __index = Common })
  methods.__index = methods
  return methods
end

-- TCP

local Tcp = class()

local function new_tcp(own) return setmetatable({ own = own, buffer = "" }, Tcp) end

function socket.tcp() return new_tcp(nil) end

function Tcp:bind(host, port)
  local cause
  self.own, cause = socket.open("server", host, port)
  self.is_server = true
  return self.own and 1, cause
end

function Tcp:listen() return self.own and 1, not self.own and "closed" or nil end

function Tcp:connect(host, port)
  if self.own and not self.is_server then return nil, "already connected" end
  self:close()
  local cause
  self.own, cause = socket.open("client", host, port)
  self.is_server = false
  return self.own and 1, cause
end

---Waits for a connection or for more bytes, and keeps what comes.
function Tcp:take_in(timeout)
  if not self.own then return nil, "closed" end
  local take = self.is_server and self.own.accept or self.own.receive
  local news, cause = wait_for(timeout, function(seconds) return take(self.own, seconds) end)
  if self.is_server then self.arrived = news else self.buffer = self.buffer .. (news or "") end
  return news, cause
end

---Whether `accept` or `receive` would return at once.
function Tcp:is_ready() return self.arrived ~= nil or self.buffer ~= "" or select(2, self:take_in(0)) ~= "timeout" end

function Tcp:dirty() return self.buffer ~= "" end

function Tcp:accept()
  local cause
  if not self.arrived then cause = select(2, self:take_in(self.timeout)) end
  local arrived = self.arrived
  self.arrived = nil
  return arrived and new_tcp(arrived), cause
end

---Takes at most `size` bytes off the buffer.
function Tcp:take(size)
  local taken = self.buffer:sub(1, size)
  self.buffer = self.buffer:sub(size + 1)
  return taken
end

function Tcp:receive(pattern, prefix)
  prefix = prefix or ""
  local size = tonumber(pattern) and script.integer(pattern) - #prefix
  local wants_all = not size and (pattern or ""):find("^%*?a")
  while true do
    local ending = not size and not wants_all and self.buffer:find("\n", 1, true)
    if ending then return prefix .. self:take(ending):sub(1, -2):gsub("\r", "") end
    if size and #self.buffer >= size then return prefix .. self:take(math.max(size, 0)) end
    local _, cause = self:take_in(self.timeout)
    if cause == "closed" and wants_all and self.buffer ~= "" then return prefix .. self:take(#self.buffer) end
    if cause then return nil, cause, prefix .. self:take(#self.buffer) end
  end
end

function Tcp:send(text, first, last)
  local rest, sent = tostring(text):sub(first or 1, last), (first or 1) - 1
  if not self.own then return nil, "closed", sent end
  while rest ~= "" do
    local count, cause = wait_for(self.timeout, function(seconds) return self.own:send(rest, seconds) end)
    if not count then return nil, cause, sent end
    rest, sent = rest:sub(count + 1), sent + count
  end
  return sent
end

Tcp.shutdown = Common.close

---Gives a library that has `tcp` its `bind` and `connect`.
---@param library table<string, any>
function socket.add_openers(library)
  for _, method in ipairs({ "bind", "connect" }) do
    library[method] = function(host, port)
      local tcp = library.tcp()
      local is_open, cause = tcp[method](tcp, host, port)
      return is_open and tcp, cause
    end
  end
end
socket.add_openers(socket)

-- UDP

local Udp = class()

function socket.udp() return setmetatable({}, Udp) end

function Udp:setsockname(host, port)
  self:close()
  local cause
  self.own, cause = socket.open("udp", host, port)
  return self.own and 1, cause
end

function Udp:setpeername(host, port)
  if host ~= "*" and not LOCAL_HOSTS[host] then return socket.open("udp", host, 0) end
  self.peer = port and script.integer(port)
  if self.own then return 1 end
  return self:setsockname("*", 0)
end

function Udp:sendto(text, host, port)
  if not LOCAL_HOSTS[host] then return socket.open("udp", host, 0) end
  local cause = not self.own and select(2, self:setsockname("*", 0))
  if cause then return nil, cause end
  return self.own:send(text, 0, script.integer(port))
end

function Udp:send(text) return self:sendto(text, LOOPBACK, self.peer) end

function Udp:is_ready()
  self.arrived = self.arrived or self.own and self.own:receive(0)
  return self.arrived ~= nil
end

function Udp:receive(size)
  if not self.own then return nil, "closed" end
  local datagram, cause = self.arrived, nil
  if not datagram then
    datagram, cause = wait_for(self.timeout, function(seconds) return self.own:receive(seconds) end)
  end
  self.arrived = nil
  return datagram and datagram:sub(1, size), cause
end

function Udp:receivefrom(size)
  local datagram, cause = self:receive(size)
  if not datagram then return nil, cause end
  return datagram, LOOPBACK, select(2, self.own:ports())
end

-- The rest

local epoch = emu.time() - guest.uptime()
function socket.gettime() return epoch + guest.uptime() end
function socket.sleep(seconds) script.sleep("socket.sleep", seconds) end
function socket.skip(count, ...) return select(count + 1, ...) end
function socket.dns.gethostname() return "localhost" end

function socket.dns.toip(host)
  if LOCAL_HOSTS[host] then return LOOPBACK, { name = "localhost", alias = {}, ip = { LOOPBACK } } end
  return nil, "host not found"
end

local function chosen(sockets, test)
  local found = {}
  for _, one in ipairs(sockets or {}) do
    if test(one) then found[#found + 1], found[one] = one, #found + 1 end
  end
  return found
end

function socket.select(readers, writers, timeout)
  local writable = chosen(writers, function(one) return one.own end)
  local readable = wait_for(timeout and timeout >= 0 and timeout or nil, function()
    local ready = chosen(readers, function(one) return one:is_ready() end)
    if #ready + #writable > 0 then return ready end
    return nil, "timeout"
  end)
  return readable or {}, writable, not readable and "timeout" or nil
end

function socket.newtry(finish)
  return function(is_fine, ...)
    if is_fine then return is_fine, ... end
    if finish then finish() end
    error({ (...) }, 0)
  end
end
socket.try = socket.newtry()

local function unwrap(is_fine, problem, ...)
  if is_fine then return problem, ... end
  if type(problem) == "table" then return nil, problem[1] end
  error(problem, 0)
end

function socket.protect(body)
  return function(...) return unwrap(pcall(body, ...)) end
end

script.alias(socket, { tcp = "tcp4 tcp6", udp = "udp4 udp6" })

return socket
