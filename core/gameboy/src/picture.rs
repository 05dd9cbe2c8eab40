//! What the machine shows.

/// The LCD's width in pixels.
pub const WIDTH: usize = 160;
/// The LCD's height in pixels.
pub const HEIGHT: usize = 144;

/// Pixels of `0x00RRGGBB`. Indexing gives a row, so `picture[y][x]` is a pixel.
#[derive(Clone, PartialEq)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Box<[u32]>,
}

impl Picture {
    /// A black picture.
    pub fn new(width: usize, height: usize) -> Self {
        Picture { width, height, pixels: vec![0; width * height].into() }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// All pixels, row by row with no padding.
    #[inline]
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }
}

impl std::ops::Index<usize> for Picture {
    type Output = [u32];

    #[inline]
    fn index(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.width..][..self.width]
    }
}

impl std::ops::IndexMut<usize> for Picture {
    #[inline]
    fn index_mut(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.width..][..self.width]
    }
}

/// Shows the size and a checksum, because a failed assertion would otherwise print every pixel.
impl std::fmt::Debug for Picture {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let checksum = crc32fast::hash(bytemuck::cast_slice(&self.pixels));
        write!(out, "Picture({} x {}, CRC-32 {checksum:08X})", self.width, self.height)
    }
}
