---@meta
-- What a dialect has beside a mod's API. `src/api/guest.rs` and `sockets.rs` define it.

guest = {}

---A file of the script's folder, or nil.
---@param path string
---@return string?
function guest.read(path) end

---@param source string
---@param name string
---@param environment table
---@param is_lua51 boolean
---@return function? chunk
---@return string? cause
function guest.compile(source, name, environment, is_lua51) end

---What runs at a level of the stack. The caller is at level 1.
---@param level integer
---@return function? running
---@return string? file
---@return integer? line
function guest.caller(level) end

---@param owner function
---@return table?
function guest.environment(owner) end

---@param owner function
---@param environment table
function guest.set_environment(owner, environment) end

---@return string? name that of the ROM's file, without its ending
function guest.rom_name() end

---@return integer bytes
function guest.memory() end

---@param name string one of the web's
---@return integer? color
function guest.color(name) end

---@param bytes string
---@return string
function guest.sha256(bytes) end

---@param format string as for strftime
---@param time integer?
---@param is_utc boolean
---@return string
function guest.date(format, time, is_utc) end

---@return number seconds
function guest.uptime() end

---@return boolean
function guest.is_rewinding() end

---Shows a problem on screen.
---@param text string
function guest.complain(text) end

---Writes to the log, and not to the script's console.
---@param text string
function guest.remark(text) end

---Keeps the machine from running the next frame.
function guest.hold() end

---Tilts the cartridge for the next frame. 1 is a quarter turn.
---@param right number
---@param near number
function guest.tilt(right, near) end

---@param code string
---@param is_on boolean
function guest.cheat(code, is_on) end

---@class Socket
---@field ports fun(self: Socket): integer, integer
---@field accept fun(self: Socket, seconds: number): Socket?, string?
---@field receive fun(self: Socket, seconds: number): string?, string?
---@field send fun(self: Socket, bytes: string, seconds: number, port?: integer): integer?, string?
---@field close fun(self: Socket)

---@param kind "server"|"client"|"udp"
---@param port integer
---@return Socket?
---@return string? cause
function guest.socket(kind, port) end
