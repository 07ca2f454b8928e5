//! Ctrl-C and SIGTERM.
//!
//! A signal sets a flag. Work that has something to save or to say watches the flag and gets a second to wind
//! up; anything else is ended at once.

use crate::exit::INTERRUPTED;
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use std::{
    io,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::sleep,
    time::Duration,
};

const POLL: Duration = Duration::from_millis(25);
const GRACE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Signals {
    pub(crate) received: Arc<AtomicBool>,
    graceful: AtomicBool,
    /// How to go on, for when the work is ended before it can say so itself.
    pub(crate) farewell: OnceLock<String>,
}

impl Signals {
    pub(crate) fn watch() -> io::Result<Arc<Signals>> {
        let signals = Arc::new(Signals::default());
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, signals.received.clone())?;
        }
        // Once this is caught, a write past a file-size quota fails like one to a full disk, and does not kill.
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
        let watched = signals.clone();
        std::thread::Builder::new().spawn(move || {
            while !watched.received.load(Relaxed) {
                sleep(POLL);
            }
            if watched.graceful.load(Relaxed) {
                sleep(GRACE);
            }
            crate::progress::say(watched.message());
            std::process::exit(INTERRUPTED.into());
        })?;
        Ok(signals)
    }

    /// From now on a signal waits for the work to wind up.
    pub(crate) fn ask_for_grace(&self) {
        self.graceful.store(true, Relaxed);
    }

    pub(crate) fn message(&self) -> &str {
        self.farewell.get().map_or("interrupted", String::as_str)
    }
}
