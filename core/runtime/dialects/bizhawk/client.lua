-- `client`, `gameinfo` and `comm`.

local files = require("shared.files")
local machine = require("shared.machine")
local screen = require("bizhawk.gui")
local script = require("shared.script")
local windows = require("shared.windows")

local client, gameinfo, comm = {}, {}, {}
script.globals.client, script.globals.gameinfo, script.globals.comm = client, gameinfo, comm

for name, answer in pairs({ getversion = "2.10", get_lua_engine = "NLua+Lua", bufferwidth = 160, bufferheight = 144,
  getwindowsize = screen.SCALE, xpos = 0, ypos = 0, isseeking = false, GetSoundOn = true }) do
  client[name] = function() return answer end
end

function client.screenwidth() return (screen.size()) end
function client.screenheight() return (select(2, screen.size())) end
function client.borderwidth() return screen.SCALE * windows.margins[1] end
function client.borderheight() return screen.SCALE * windows.margins[2] end
function client.SetGameExtraPadding(...) screen.pad(screen.game_padding, ...) end
function client.SetClientExtraPadding(...) screen.pad(screen.client_padding, ...) end

function client.transformPoint(x, y)
  local function scaled(at) return script.integer(screen.SCALE * at) end
  return { x = client.borderwidth() + scaled(x), y = client.borderheight() + scaled(y) }
end
function client.transformPointX(x) return client.transformPoint(x, 0).x end
function client.transformPointY(y) return client.transformPoint(0, y).y end

client.ispaused, client.is_rewinding = emu.is_paused, guest.is_rewinding
function client.pause() emu.pause(true) end
function client.unpause() emu.pause(false) end
function client.togglepause() emu.pause(not emu.is_paused()) end
function client.speedmode(percent) machine.set_speed("client.speedmode", percent) end
function client.isturbo() return machine.speed() > 100 end
function client.sleep(milliseconds) script.sleep("client.sleep", milliseconds / 1000) end
client.exactsleep = client.sleep
function client.reboot_core() emu.reset() end
function client.exit() script.globals.os.exit(0) end
function client.exitCode(status) script.globals.os.exit(status) end
function client.addcheat(code) guest.cheat(code, true) end
function client.removecheat(code) guest.cheat(code, false) end
function client.screenshot(path) emu.screenshot(path and files.plain_path(path) or machine.screenshot_file()) end
function client.getavailabletools() return {} end

local counted_at, counted_frames, rate = guest.uptime(), emu.frames(), 60

function client.get_approx_framerate()
  local now = guest.uptime()
  if now - counted_at >= 1 then
    rate = math.floor(math.abs(emu.frames() - counted_frames) / (now - counted_at) + 0.5)
    counted_at, counted_frames = now, emu.frames()
  end
  return rate
end

function client.getluafunctionslist()
  local names = {}
  for library in ("bit bizstring client comm console emu event forms gameinfo gui input joypad mainmemory memory "
    .. "memorysavestate movie savestate userdata"):gmatch("%S+") do
    for name in pairs(script.globals[library]) do names[#names + 1] = library .. "." .. name end
  end
  table.sort(names)
  return table.concat(names, "\n")
end

script.ignore(client, "client.", [[SetSoundOn clearautohold displaymessages enablerewind frameskip invisibleemulation
  pause_av saveram setscreenshotosd settargetscanlineintensity setwindowsize unpause_av]], "that is up to the frontend")
script.ignore(client, "client.", [[opencheats openhexeditor openramsearch openramwatch opentasstudio opentoolbox
  opentracelogger]], "BizHawk's tools are not here")
script.refuse(client, "client.", [[closerom createinstance getconfig gettargetscanlineintensity gettool openrom
  screenshottoclipboard seekframe show_future]], "it needs BizHawk's own program")

-- gameinfo

local BOARDS = { { 0, "NROM" }, { 3, "MBC1" }, { 6, "MBC2" }, { 9, "NROM" }, { 0x0D, "MMM01" }, { 0x13, "MBC3" },
  { 0x1E, "MBC5" }, { 0x22, "MBC7" }, { 0xFE, "HuC3" }, { 0xFF, "HuC1" } }
local hash

function gameinfo.getromname() return guest.rom_name() or emu.rom().title end
function gameinfo.indatabase() return false end
function gameinfo.getstatus() return "NotInDatabase" end
function gameinfo.isstatusbad() return true end
function gameinfo.getoptions() return {} end

function gameinfo.getromhash()
  hash = hash or emu.rom_hash("sha1")
  return hash
end

function gameinfo.getboardtype()
  for _, board in ipairs(BOARDS) do
    if memory.read_domain("rom", 0x147, 1):byte() <= board[1] then return board[2] end
  end
end

-- comm, whose socket server is a client that sends each message after its length and a space

local host, port, timeout, connection, has_sent = "127.0.0.1", nil, nil, nil, false

local function connected()
  if not port then error("set the port of comm's socket server first, with comm.socketServerSetPort", 0) end
  connection = connection or assert(require("shared.luasocket").connect(host, port))
  connection:settimeout(timeout)
  return connection
end

function comm.socketServerGetIp() return host end
function comm.socketServerGetPort() return port end
function comm.socketServerGetInfo() return port and host .. ":" .. port or "" end
function comm.socketServerSetIp(address) host, connection = address, nil end
function comm.socketServerSetPort(number) port, connection = number, nil end
function comm.socketServerSetTimeout(milliseconds) timeout = milliseconds > 0 and milliseconds / 1000 or nil end
function comm.socketServerIsConnected() return port ~= nil and (pcall(connected)) end
function comm.socketServerSuccessful() return has_sent end

function comm.socketServerSend(text)
  local count = connected():send(#text .. " " .. text)
  has_sent = count ~= nil
  return count or -1
end

function comm.socketServerSendBytes(bytes) return comm.socketServerSend(string.char(table.unpack(bytes))) end

function comm.socketServerResponse()
  local digits = ""
  while true do
    local letter = connected():receive(1)
    if not letter or letter == " " then break end
    digits = digits .. letter
  end
  return tonumber(digits) and connected():receive(tonumber(digits)) or ""
end

function comm.socketServerScreenShot()
  return comm.socketServerSend(gui.capture():encode()) > 0 and "Screenshot was sent" or "Screenshot could not be sent"
end

function comm.socketServerScreenShotResponse()
  comm.socketServerScreenShot()
  return comm.socketServerResponse()
end

script.refuse(comm, "comm.", [[httpGet httpGetGetUrl httpGetPostUrl httpPost httpPostScreenshot httpSetGetUrl
  httpSetPostUrl httpSetTimeout httpTest httpTestGet mmfCopyFromMemory mmfCopyToMemory mmfGetFilename mmfRead
  mmfReadBytes mmfScreenshot mmfSetFilename mmfWrite mmfWriteBytes]],
  "a script talks to other programs by sockets only")

return client
