//! The pages that are open. A mod's function describes each afresh for every frame, so only its place is kept.

use std::{cell::RefCell, rc::Rc};

use nineisles_overlay::{Editor, Thumbnail};
use serde::{Deserialize, Serialize};

use crate::{gateway::Gateway, screen::Screen, timer::Referee};

const MAX_DEPTH: usize = 12;
const MAX_NAME_SIZE: usize = 64;
pub const MAX_ARGUMENT_SIZE: usize = 256;

#[derive(Clone, Serialize, Deserialize)]
pub struct OpenPage {
    pub owner: String,
    pub name: String,
    /// What the page's function is called with, encoded.
    #[serde(with = "serde_bytes")]
    pub argument: Vec<u8>,
    pub cursor: usize,
    pub editor: Option<Editor>,
}

impl OpenPage {
    fn is_plausible(&self) -> bool {
        self.owner.len().max(self.name.len()) <= MAX_NAME_SIZE
            && self.argument.len() <= MAX_ARGUMENT_SIZE
            && self.editor.as_ref().is_none_or(Editor::is_plausible)
    }
}

/// The menu's part of a save state.
#[derive(Clone, Serialize, Deserialize)]
pub struct OpenPages {
    pub pages: Vec<OpenPage>,
    /// The game's picture as the menu opened, for the slots that are saved from it.
    pub thumbnail: Thumbnail,
}

impl OpenPages {
    pub fn is_plausible(&self) -> bool {
        self.pages.len() <= MAX_DEPTH && self.pages.iter().all(OpenPage::is_plausible) && self.thumbnail.is_plausible()
    }
}

pub struct Menu {
    pub open: RefCell<Option<OpenPages>>,
    screen: Rc<Screen>,
    referee: Rc<Referee>,
    gateway: Rc<Gateway>,
}

impl Menu {
    pub fn new(screen: Rc<Screen>, referee: Rc<Referee>, gateway: Rc<Gateway>) -> Self {
        Menu { open: RefCell::default(), screen, referee, gateway }
    }

    pub fn is_open(&self) -> bool {
        self.open.borrow().is_some()
    }

    /// Opens a page over any that is open.
    pub fn open_page(&self, owner: &str, name: &str, argument: Vec<u8>) -> Result<(), String> {
        let mut open = self.open.borrow_mut();
        let open = open.get_or_insert_with(|| {
            self.referee.count_pause();
            // Netplay's peers may have other palettes, and their states must be equal.
            let thumbnail = if self.gateway.is_in_netplay() { Thumbnail::black() } else { self.screen.thumbnail() };
            OpenPages { pages: vec![], thumbnail }
        });
        let page = OpenPage { owner: owner.into(), name: name.into(), argument, cursor: 0, editor: None };
        if open.pages.len() == MAX_DEPTH || !page.is_plausible() {
            return Err(format!(
                "pages go {MAX_DEPTH} deep, with {MAX_NAME_SIZE} bytes of name and {MAX_ARGUMENT_SIZE} of argument"
            ));
        }
        open.pages.push(page);
        Ok(())
    }

    /// The menu itself closes at the end of the frame, if no page is left.
    pub fn close_pages(&self, count: usize) {
        if let Some(open) = &mut *self.open.borrow_mut() {
            open.pages.truncate(open.pages.len().saturating_sub(count));
        }
    }

    pub fn top_page(&self) -> Option<OpenPage> {
        self.open.borrow().as_ref()?.pages.last().cloned()
    }

    pub fn set_top_page(&self, page: OpenPage) {
        if let Some(top) = self.open.borrow_mut().as_mut().and_then(|open| open.pages.last_mut()) {
            *top = page;
        }
    }
}
