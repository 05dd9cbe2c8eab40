-- `io`. A script reads its storage and then its own folder, and writes only its storage.

local script = require("shared.script")
local windows = require("shared.windows")

local files = {}

local NO_SUCH_FILE, DENIED = 2, 13

---A path from the script's folder, in the one form that the core takes. One that leaves the folder still does.
---@return string
function files.plain_path(path)
  local names = {}
  path = tostring(path):gsub("\\", "/")
  for name in path:gmatch("[^/]+") do
    if name == ".." and #names > 0 and names[#names] ~= ".." then
      names[#names] = nil
    elseif name ~= "." then
      names[#names + 1] = name
    end
  end
  return (path:sub(1, 1) == "/" and "/" or "") .. table.concat(names, "/")
end

local function read(path) return storage.read(path) or guest.read(path) end

---@return string? contents
---@return string? cause
---@return integer? code
function files.read(path)
  local is_allowed, contents = pcall(read, files.plain_path(path))
  if not is_allowed then return nil, path .. ": " .. script.plain_error(contents), DENIED end
  if not contents then return nil, path .. ": No such file or directory", NO_SUCH_FILE end
  return contents
end

---@return boolean? is_written
---@return string? cause
function files.write(path, contents)
  local is_allowed, cause = pcall(storage.write, files.plain_path(path), contents)
  if is_allowed then return true end
  return nil, path .. ": " .. script.plain_error(cause)
end

---The files that have text waiting to be added to their ends.
local unflushed = {}

---@class File
---@field path string? nil for the console
---@field contents string? as last read
---@field position integer? nil at the end
---@field waiting string[]
---@field mode string
---@field is_closed boolean?
local File = {}
File.__index = File
File.__name = "FILE*"

local function check(file)
  if getmetatable(file) ~= File then error("a file was expected, not " .. type(file), 0) end
  if file.is_closed then error("attempt to use a closed file", 0) end
end

function File:flush()
  check(self)
  if #self.waiting > 0 then storage.append(self.path, table.concat(self.waiting)) end
  self.waiting, unflushed[self] = {}, nil
  return self
end

---@param file File
---@return string
local function contents_of(file)
  file:flush()
  file.contents = file.contents or file.path and read(file.path) or ""
  file.position = file.position or #file.contents
  return file.contents
end

function File:write(...)
  check(self)
  if not self.mode:find("[wa+]") then return nil, "Bad file descriptor", 9 end
  local parts = { ... }
  for index = 1, select("#", ...) do
    local kind = type(parts[index])
    if kind ~= "string" and kind ~= "number" then error("a string was expected, not " .. kind, 0) end
    parts[index] = script.globals.tostring(parts[index])
  end
  local text = table.concat(parts)
  if not self.path then
    windows.write(text)
  elseif not self.position or self.mode:find("a") then
    self.waiting[#self.waiting + 1], self.contents, self.position, unflushed[self] = text, nil, nil, true
  else
    local old, at = contents_of(self), self.position
    self.contents = old:sub(1, at) .. ("\0"):rep(at - #old) .. text .. old:sub(at + #text + 1)
    self.position = at + #text < #self.contents and at + #text or nil
    storage.write(self.path, self.contents)
  end
  return self
end

---@param file File
local function read_one(file, format)
  local contents = contents_of(file)
  local start = file.position + 1
  local function take(last, skipped)
    file.position = math.min(last + skipped, #contents)
    return contents:sub(start, last)
  end
  local kind = type(format) == "number" and "count" or format:match("^%*?(.)")
  if kind == "a" then return take(#contents, 0) end
  if kind == "n" then
    local _, last, numeral = contents:find("^%s*([-+]?[%x.]+[xX]?[%x.]*[-+]?%d*)", start)
    file.position = last or file.position
    return tonumber(numeral or "")
  end
  if start > #contents then return nil end
  if kind == "count" then return take(start + script.integer(format) - 1, 0) end
  if kind ~= "l" and kind ~= "L" then error("invalid format " .. format, 0) end
  local ending = contents:find("\n", start, true) or #contents + 1
  if kind == "L" then return take(ending, 0) end
  local line = take(ending - 1, 1)
  -- As on Windows, where most scripts and their files were written.
  return line:sub(-1) == "\r" and not file.mode:find("b") and line:sub(1, -2) or line
end

function File:read(...)
  check(self)
  if not self.mode:find("[r+]") then return nil, "Bad file descriptor", 9 end
  ---@type any[]
  local results = select("#", ...) == 0 and { "l" } or { ... }
  for index = 1, #results do
    results[index] = read_one(self, results[index])
    if results[index] == nil then return table.unpack(results, 1, index) end
  end
  return table.unpack(results)
end

function File:lines(...)
  local formats = { ... }
  return function() return self:read(table.unpack(formats)) end
end

function File:seek(whence, offset)
  local size = #contents_of(self)
  local position = ({ set = 0, cur = self.position, ["end"] = size })[whence or "cur"] + script.integer(offset or 0)
  if position < 0 then return nil, "Invalid argument", 22 end
  self.position = position
  return position
end

---Whatever the buffer, a file is flushed at the end of each frame.
function File:setvbuf() return self:flush() and true end

function File:close()
  self:flush()
  self.is_closed = self.path ~= nil
  return true
end

function File:__close()
  if not self.is_closed then self:close() end
end

local function new_file(path, mode, contents)
  return setmetatable({ path = path, mode = mode, contents = contents, position = contents and 0, waiting = {} }, File)
end

function files.flush_all()
  for file in pairs(unflushed) do file:flush() end
end

local io = { stdin = new_file(nil, "r", ""), stdout = new_file(nil, "w"), stderr = new_file(nil, "w") }
files.io = io

function io.open(path, mode)
  mode = mode or "r"
  if not mode:find("^[rwa][+bt]*$") then error("invalid mode " .. mode, 0) end
  files.flush_all()
  local kind, contents, cause, code = mode:sub(1, 1), nil, nil, nil
  if kind ~= "w" then contents, cause, code = files.read(path) end
  if kind == "r" and not contents then return nil, cause, code end
  -- A file of the script's folder is added to in a copy.
  if kind == "w" or kind == "a" and not (contents and storage.read(files.plain_path(path))) then
    local is_written, refusal = files.write(path, contents or "")
    if not is_written then return nil, refusal, DENIED end
  end
  return new_file(files.plain_path(path), mode, mode:find("^r") and contents or mode:find("^a.*%+") and contents or nil)
end

---Makes `io.input` or `io.output`.
local function default_file(current, mode)
  return function(file)
    if type(file) == "string" then file = assert(io.open(file, mode)) end
    current = file or current
    return current
  end
end
io.input, io.output = default_file(io.stdin, "r"), default_file(io.stdout, "w")

function io.read(...) return io.input():read(...) end
function io.write(...) return io.output():write(...) end
function io.flush() return io.output():flush() end
function io.close(file) return (file or io.output()):close() end
function io.lines(path, ...) return (path and assert(io.open(path)) or io.input()):lines(...) end
function io.type(file) return getmetatable(file) == File and (file.is_closed and "closed file" or "file") or nil end

---No program is ever run. Scripts use these two commands to learn their own folder, which here is always ".".
function io.popen(command)
  if command == "cd" or command == "pwd" then return new_file(nil, "r", ".\n") end
  error("io.popen is not available in Nine Isles: a script cannot run programs", 0)
end
script.refuse(io, "io.", "tmpfile", "open a file in the script's storage instead")

return files
