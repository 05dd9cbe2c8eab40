//! Drives a LiveSplit Server. Its game time is ours, and stands still between splits.

use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpStream, ToSocketAddrs},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use super::{
    Preferences,
    disk::{Bulletin, Worker, lock},
};
use crate::timer::seconds;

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

pub struct LiveSplit {
    pub worker: Worker,
    stream: Arc<Mutex<Option<TcpStream>>>,
}

impl LiveSplit {
    pub fn new(bulletin: &Bulletin) -> Self {
        LiveSplit { worker: Worker::new(bulletin), stream: Arc::default() }
    }

    /// Each run has a connection of its own, so LiveSplit can be restarted between two.
    fn send(&mut self, preferences: &Preferences, starts_run: bool, commands: String) {
        if !preferences.livesplit {
            return;
        }
        let (host, stream, asked_at) =
            (preferences.livesplit_host.trim().to_string(), self.stream.clone(), Instant::now());
        self.worker.run(move || {
            let stream = &mut *lock(&stream);
            let mut send = || {
                // Behind a dead host, runs that are long over are not tried.
                let opened = if starts_run && asked_at.elapsed() < TIMEOUT { Some(connect(&host)?) } else { None };
                let open = opened.or(stream.take().filter(|_| !starts_run));
                *stream = open.map(|mut open| open.write_all(commands.as_bytes()).map(|()| open)).transpose()?;
                io::Result::Ok(())
            };
            send().map_err(|cause| format!("cannot reach the LiveSplit Server: {cause}"))
        });
    }

    pub fn start(&mut self, preferences: &Preferences) {
        self.send(
            preferences,
            true,
            "reset\r\nstarttimer\r\ninitgametime\r\npausegametime\r\nsetgametime 0.000\r\n".into(),
        );
    }

    pub fn split(&mut self, preferences: &Preferences, frames: u32) {
        self.send(preferences, false, format!("setgametime {:.3}\r\nsplit\r\n", seconds(frames)));
    }

    pub fn reset(&mut self, preferences: &Preferences) {
        self.send(preferences, false, "reset\r\n".into());
    }
}
