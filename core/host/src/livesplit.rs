//! Drives a LiveSplit Server. Its game time is ours, and stands still between splits.

use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpStream, ToSocketAddrs},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use nineisles_runtime::{
    host::Preferences,
    run::{LiveEvent, seconds},
};

use crate::{notices::Background, system::lock};

const PORT: u16 = 16834;
const TIMEOUT: Duration = Duration::from_secs(1);

/// `host` is empty, a name or an address, with or without a port.
fn connect(host: &str) -> io::Result<TcpStream> {
    let addresses: Vec<SocketAddr> = match host.parse::<IpAddr>() {
        _ if host.is_empty() => vec![(Ipv4Addr::LOCALHOST, PORT).into()],
        Ok(address) => vec![(address, PORT).into()],
        _ if host.contains(':') => host.to_socket_addrs()?.collect(),
        _ => (host, PORT).to_socket_addrs()?.collect(),
    };
    let mut failure = io::Error::other("it has no address");
    let stream = addresses
        .iter()
        .find_map(|address| TcpStream::connect_timeout(address, TIMEOUT).map_err(|error| failure = error).ok());
    let stream = stream.ok_or(failure)?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

/// The commands of LiveSplit's `CommandServer`. Setting the game time is what makes it count one.
fn commands_for(event: LiveEvent) -> String {
    match event {
        LiveEvent::Started => "reset\r\nstarttimer\r\npausegametime\r\nsetgametime 0.000\r\n".into(),
        LiveEvent::Split(frames) => format!("setgametime {:.3}\r\nsplit\r\n", seconds(frames)),
        LiveEvent::SplitUndone => "unsplit\r\n".into(),
        LiveEvent::SplitSkipped => "skipsplit\r\n".into(),
        LiveEvent::Withdrawn => "reset\r\n".into(),
    }
}

pub struct LiveSplit {
    pub background: Background,
    stream: Arc<Mutex<Option<TcpStream>>>,
    has_been_on: bool,
}

impl LiveSplit {
    pub fn new(background: Background) -> Self {
        LiveSplit { background, stream: Arc::default(), has_been_on: false }
    }

    /// Each run has a connection of its own, so LiveSplit can be restarted between two.
    pub fn send(&mut self, preferences: &Preferences, event: LiveEvent) {
        let (is_on, host) = (preferences.livesplit, preferences.livesplit_host.trim().to_string());
        self.has_been_on |= is_on;
        if !self.has_been_on {
            return;
        }
        let (stream, asked_at) = (self.stream.clone(), Instant::now());
        self.background.run(move || {
            let stream = &mut *lock(&stream);
            let mut send = || {
                // A run that LiveSplit has missed a part of is not told of any further, or its splits would be false.
                let mut open = stream.take().filter(|_| is_on && event != LiveEvent::Started);
                // Behind a dead host, runs that are long over are not tried.
                if is_on && event == LiveEvent::Started && asked_at.elapsed() < TIMEOUT {
                    open = Some(connect(&host)?);
                }
                if let Some(mut open) = open {
                    open.write_all(commands_for(event).as_bytes())?;
                    *stream = Some(open);
                }
                io::Result::Ok(())
            };
            send().map_err(|cause| format!("cannot reach the LiveSplit Server: {cause}"))
        });
    }
}
