//! Frame blending.

use nineisles_gameboy::{HEIGHT, Picture, WIDTH};

pub struct Blender {
    last: Option<Box<Picture>>,
    blended: Box<Picture>,
}

impl Default for Blender {
    fn default() -> Self {
        Blender { last: None, blended: Box::new(Picture::new(WIDTH, HEIGHT)) }
    }
}

impl Blender {
    /// The next picture does not follow the last.
    pub fn forget(&mut self) {
        self.last = None;
    }

    pub fn blend(&mut self, picture: &Picture) -> &Picture {
        let last = self.last.get_or_insert_with(|| Box::new(picture.clone())).pixels_mut();
        for ((blended, last), &new) in self.blended.pixels_mut().iter_mut().zip(last).zip(picture.pixels()) {
            // The mean of each channel, with no carry between them.
            *blended = (*last & new) + ((*last ^ new) >> 1 & 0x7F_7F7F);
            *last = new;
        }
        &self.blended
    }
}
