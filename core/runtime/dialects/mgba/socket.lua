-- mGBA's own `socket`, which never waits. Returns the function that tells of what has arrived.

local luasocket = require("shared.luasocket")
local script = require("shared.script")

local ERRORS = { AGAIN = "temporary failure", ADDRESS_IN_USE = "address in use",
  CONNECTION_REFUSED = "connection refused", DENIED = "access denied", FAILED = "non-recoverable error",
  NETWORK_UNREACHABLE = "network unreachable", NOT_FOUND = "name not found", NO_DATA = "no data",
  OUT_OF_MEMORY = "out of memory", TIMEOUT = "timeout", UNSUPPORTED = "unsupported", UNKNOWN_ERROR = "unknown error" }
local CAUSES = { timeout = ERRORS.AGAIN, closed = "disconnected", ["address already in use"] = ERRORS.ADDRESS_IN_USE,
  ["permission denied"] = ERRORS.DENIED }
---How long a send may wait for room, in seconds.
local SEND_TIMEOUT = 1

local socket, Tcp, polled = { ERRORS = ERRORS }, {}, script.callbacks()
script.globals.socket, Tcp.__index = socket, Tcp
for name, code in pairs(script.globals.C.SOCKERR) do ERRORS[code] = ERRORS[name] end

local function outcome(result, cause)
  if result then return result end
  return nil, CAUSES[cause] or cause
end

local function wrap(tcp)
  tcp:settimeout(0)
  return setmetatable({ tcp = tcp, received = script.callbacks(), error = script.callbacks(), last_id = 0 }, Tcp)
end

local function start_polling(own, result, cause)
  if result then polled:add(own, function() own:poll() end) end
  return outcome(result, cause)
end

function socket.tcp() return wrap(luasocket.tcp()) end
function Tcp:bind(host, port) return outcome(self.tcp:bind(host, port)) end
function Tcp:listen() return start_polling(self, self.tcp:listen()) end
function Tcp:connect(host, port) return start_polling(self, self.tcp:connect(host, port)) end
function Tcp:hasdata() return self.tcp:is_ready() end

function Tcp:accept()
  local tcp, cause = self.tcp:accept()
  local client = tcp and wrap(tcp)
  return start_polling(client, client, cause)
end

function Tcp:send(text, first, last)
  self.tcp:settimeout(SEND_TIMEOUT)
  local sent, cause = self.tcp:send(text, first, last)
  self.tcp:settimeout(0)
  return outcome(sent, cause)
end

function Tcp:receive(most)
  local text, cause, part = self.tcp:receive(most)
  return outcome(text or part ~= "" and part, cause)
end

function Tcp:close()
  polled:remove(self)
  return self.tcp:close()
end

function Tcp:add(event, callback)
  self.last_id = self.last_id + 1
  if event == "received" or event == "error" then self[event]:add(self.last_id, callback) end
  return self.last_id
end

function Tcp:remove(id)
  self.received:remove(id)
  self.error:remove(id)
end

function Tcp:poll()
  if self:hasdata() then self.received:fire(self) end
end

luasocket.add_openers(socket)

return function() polled:fire() end
