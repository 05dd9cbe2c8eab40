//! Frame blending.

use nineisles_gameboy::Picture;

#[derive(Default)]
pub struct Blender {
    /// The last picture as it came, and as it was shown.
    pictures: Option<[Picture; 2]>,
}

impl Blender {
    /// The next picture does not follow the last.
    pub fn forget(&mut self) {
        self.pictures = None;
    }

    pub fn blend(&mut self, picture: &Picture) -> &Picture {
        self.pictures.take_if(|[last, _]| (last.width(), last.height()) != (picture.width(), picture.height()));
        let [last, blended] = self.pictures.get_or_insert_with(|| [picture.clone(), picture.clone()]);
        for ((blended, last), &new) in blended.pixels_mut().iter_mut().zip(last.pixels_mut()).zip(picture.pixels()) {
            // The mean of each channel, with no carry between them.
            *blended = (*last & new) + ((*last ^ new) >> 1 & 0x7F_7F7F);
            *last = new;
        }
        blended
    }
}
