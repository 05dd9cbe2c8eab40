//! A guest script's sockets. They are known by port alone, because all are on this machine's loopback.

use std::time::Duration;

#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum SocketKind {
    /// Waits for TCP connections.
    Server,
    /// Connects by TCP.
    Client,
    Udp,
}

/// The texts are LuaSocket's, which scripts compare with.
#[derive(Debug, thiserror::Error)]
pub enum SocketError {
    #[error("timeout")]
    Timeout,
    #[error("closed")]
    Closed,
    #[error("address already in use")]
    InUse,
    #[error("connection refused")]
    Refused,
    #[error("permission denied")]
    NotAllowed,
    #[error("{0}")]
    Other(String),
}

/// It closes when it is dropped. No call waits longer than it is told to.
pub trait Socket {
    /// Its own port, and that of its peer or of the last datagram's sender.
    fn ports(&self) -> [u16; 2];
    fn accept(&mut self, wait: Duration) -> Result<Box<dyn Socket>, SocketError>;
    /// Gives what has arrived, or one datagram.
    fn receive(&mut self, wait: Duration) -> Result<Vec<u8>, SocketError>;
    /// Returns how many bytes were taken. Only a datagram needs a `port`.
    fn send(&mut self, bytes: &[u8], port: u16, wait: Duration) -> Result<usize, SocketError>;
}
