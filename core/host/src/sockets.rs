//! Sockets for guest scripts. No address but 127.0.0.1 is ever bound or reached.

use std::{
    io::{self, ErrorKind, Read, Write},
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream, UdpSocket},
    time::{Duration, Instant},
};

use nineisles_runtime::host::{Socket, SocketError, SocketKind};

/// Loopback answers at once, but Windows tries a closed port again for two seconds.
const CONNECT_TIMEOUT: Duration = Duration::from_millis(100);
const POLL_PERIOD: Duration = Duration::from_micros(200);
const MAX_RECEIVED: usize = 1 << 16;

enum Loopback {
    Server(TcpListener),
    Stream(TcpStream),
    /// With the port of the last sender.
    Udp(UdpSocket, u16),
}

fn address(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

fn explain(error: io::Error) -> SocketError {
    match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => SocketError::Timeout,
        ErrorKind::BrokenPipe | ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted => SocketError::Closed,
        ErrorKind::AddrInUse => SocketError::InUse,
        ErrorKind::ConnectionRefused => SocketError::Refused,
        _ => SocketError::Other(error.to_string()),
    }
}

fn retry<T>(wait: Duration, mut attempt: impl FnMut() -> io::Result<T>) -> Result<T, SocketError> {
    let deadline = Instant::now() + wait;
    loop {
        match attempt().map_err(explain) {
            Err(SocketError::Timeout) if Instant::now() < deadline => std::thread::sleep(POLL_PERIOD),
            result => return result,
        }
    }
}

fn ready(socket: Loopback) -> io::Result<Box<dyn Socket>> {
    match &socket {
        Loopback::Server(server) => server.set_nonblocking(true),
        Loopback::Stream(stream) => stream.set_nonblocking(true).and_then(|()| stream.set_nodelay(true)),
        Loopback::Udp(udp, _) => udp.set_nonblocking(true),
    }?;
    Ok(Box::new(socket))
}

pub fn open(kind: SocketKind, port: u16) -> Result<Box<dyn Socket>, SocketError> {
    let socket = match kind {
        SocketKind::Server => TcpListener::bind(address(port)).map(Loopback::Server),
        SocketKind::Client => TcpStream::connect_timeout(&address(port), CONNECT_TIMEOUT).map(Loopback::Stream),
        SocketKind::Udp => UdpSocket::bind(address(port)).map(|udp| Loopback::Udp(udp, 0)),
    };
    socket.and_then(ready).map_err(explain)
}

impl Socket for Loopback {
    fn ports(&self) -> [u16; 2] {
        let port = |address: io::Result<SocketAddr>| address.map_or(0, |address| address.port());
        match self {
            Loopback::Server(server) => [port(server.local_addr()), 0],
            Loopback::Stream(stream) => [port(stream.local_addr()), port(stream.peer_addr())],
            Loopback::Udp(udp, sender) => [port(udp.local_addr()), *sender],
        }
    }

    fn accept(&mut self, wait: Duration) -> Result<Box<dyn Socket>, SocketError> {
        let Loopback::Server(server) = self else { return Err(SocketError::Other("it is not a server".into())) };
        retry(wait, || ready(Loopback::Stream(server.accept()?.0)))
    }

    fn receive(&mut self, wait: Duration) -> Result<Vec<u8>, SocketError> {
        let mut bytes = [0; MAX_RECEIVED];
        let size = match self {
            Loopback::Server(_) => return Err(SocketError::Closed),
            Loopback::Stream(stream) => match retry(wait, || stream.read(&mut bytes))? {
                0 => return Err(SocketError::Closed),
                size => size,
            },
            Loopback::Udp(udp, sender) => {
                let (size, from) = retry(wait, || udp.recv_from(&mut bytes))?;
                *sender = from.port();
                size
            }
        };
        Ok(bytes[..size].into())
    }

    fn send(&mut self, bytes: &[u8], port: u16, wait: Duration) -> Result<usize, SocketError> {
        match self {
            Loopback::Server(_) => Err(SocketError::Closed),
            Loopback::Stream(stream) => retry(wait, || stream.write(bytes)),
            Loopback::Udp(udp, _) => retry(wait, || udp.send_to(bytes, address(port))),
        }
    }
}
