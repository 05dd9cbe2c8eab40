//! The world outside the save state. A frame learns of it by queries, and changes it by effects.
//!
//! An effect waits until its frame can no longer be rolled back, and is then carried out once. Until then the answers
//! are amended as if it had been.

mod dialect;
mod follower;
mod interface;
mod pending;
mod protocol;
mod queue;
mod shared_battery;
mod socket;

pub use dialect::Dialect;
pub(crate) use follower::reply_to_follower;
pub use follower::{Follower, Link};
pub use interface::{Asker, Host, NoHost, Timeline};
pub(crate) use pending::amend_storage;
pub use pending::answer_after_steps;
pub use protocol::{
    Answer, BundledFile, Change, Deferred, Devices, Effect, Export, FileKind, GuestChoice, MENU_MOD, ModEntry, ModPath,
    Preferences, Query, Report,
};
pub use queue::{EffectQueue, Store};
pub use shared_battery::{FrontendSave, SharedBattery};
pub use socket::{Socket, SocketError, SocketKind};
