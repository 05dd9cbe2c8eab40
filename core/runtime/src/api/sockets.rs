//! `guest.socket`, and the sockets that it returns. A call that fails returns nil and the cause.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use mlua::{IntoLuaMulti, Lua, LuaString, MultiValue, Result, UserData, UserDataMethods};
use nineisles_sandbox::refusal;

use crate::{
    clock::FrameClock,
    host::{Query, Socket, SocketError, SocketKind},
    mods::{EFFECT_WORK, ModHandle},
    shared::Shared,
};

const MAX_SOCKETS: usize = 64;
/// The frontend stands still while a script waits, so in one frame it may wait only this long.
const MAX_WAIT: Duration = Duration::from_secs(1);

struct Sockets {
    handle: ModHandle,
    clock: Shared<FrameClock>,
    open: Cell<usize>,
    /// The tick of the last wait, and the uptime at which that frame's waiting must end.
    deadline: Cell<(u64, Duration)>,
}

impl Sockets {
    /// As much of a wait of `seconds` as this frame has left.
    fn allowed_wait(&self, seconds: f64) -> Result<Duration> {
        self.handle.meter.spend(EFFECT_WORK)?;
        let now = Duration::from_micros(self.handle.gateway.ask_privately(&Query::Uptime).number() as u64);
        let tick = self.clock.borrow().tick;
        self.deadline.update(|last| if last.0 == tick { last } else { (tick, now + MAX_WAIT) });
        let wanted = Duration::try_from_secs_f64(seconds.min(MAX_WAIT.as_secs_f64())).unwrap_or_default();
        Ok(wanted.min(self.deadline.get().1.saturating_sub(now)))
    }

    fn adopt(self: &Rc<Self>, socket: Box<dyn Socket>) -> std::result::Result<LuaSocket, SocketError> {
        if self.open.get() == MAX_SOCKETS {
            return Err(SocketError::Other(format!("a script can have {MAX_SOCKETS} sockets open")));
        }
        self.open.update(|open| open + 1);
        Ok(LuaSocket { socket: RefCell::new(Some(socket)), all: self.clone() })
    }
}

fn outcome(lua: &Lua, result: std::result::Result<impl IntoLuaMulti, SocketError>) -> Result<MultiValue> {
    match result {
        Ok(values) => values.into_lua_multi(lua),
        Err(cause) => (mlua::Nil, cause.to_string()).into_lua_multi(lua),
    }
}

struct LuaSocket {
    socket: RefCell<Option<Box<dyn Socket>>>,
    all: Rc<Sockets>,
}

impl LuaSocket {
    fn with<T>(
        &self,
        action: impl FnOnce(&mut dyn Socket) -> std::result::Result<T, SocketError>,
    ) -> std::result::Result<T, SocketError> {
        action(&mut **self.socket.borrow_mut().as_mut().ok_or(SocketError::Closed)?)
    }

    fn close(&self) {
        if self.socket.take().is_some() {
            self.all.open.update(|open| open - 1);
        }
    }
}

impl Drop for LuaSocket {
    fn drop(&mut self) {
        self.close();
    }
}

impl UserData for LuaSocket {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("ports", |lua, own, ()| {
            outcome(lua, own.with(|socket| Ok(<(u16, u16)>::from(socket.ports()))))
        });
        methods.add_method("accept", |lua, own, seconds: f64| {
            let wait = own.all.allowed_wait(seconds)?;
            outcome(lua, own.with(|socket| own.all.adopt(socket.accept(wait)?)))
        });
        methods.add_method("receive", |lua, own, seconds: f64| {
            let wait = own.all.allowed_wait(seconds)?;
            outcome(lua, own.with(|socket| socket.receive(wait)).map(mlua::BString::from))
        });
        methods.add_method("send", |lua, own, (bytes, seconds, port): (LuaString, f64, Option<u16>)| {
            let (wait, bytes) = (own.all.allowed_wait(seconds)?, bytes.as_bytes());
            own.all.handle.meter.spend_on_bytes(bytes.len())?;
            outcome(lua, own.with(|socket| socket.send(&bytes, port.unwrap_or(0), wait)))
        });
        methods.add_method("close", |_, own, ()| {
            own.close();
            Ok(())
        });
    }
}

pub fn install(lua: &Lua, handle: &ModHandle, clock: Shared<FrameClock>) -> Result<()> {
    let sockets =
        Sockets { handle: handle.clone(), clock, open: Cell::new(0), deadline: Cell::new((u64::MAX, Duration::ZERO)) };
    let guest = handle.library(lua, "guest", Rc::new(sockets))?;
    guest.define("socket", 0, |all, lua, (kind, port): (String, u16)| {
        let kind: SocketKind = kind.parse().map_err(|_| refusal(format!("there is no socket of the kind {kind:?}")))?;
        all.handle.meter.spend(50 * EFFECT_WORK)?;
        // Connecting can take a moment too.
        if all.allowed_wait(f64::MAX)?.is_zero() {
            return outcome(lua, Err::<(), _>(SocketError::Timeout));
        }
        let socket = all.handle.gateway.host().open_socket(&all.handle.name, kind, port);
        outcome(lua, socket.and_then(|socket| all.adopt(socket)))
    })
}
