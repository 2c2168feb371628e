//! What the loops over many sprites need to know of one, in the word that the grid keeps beside its box.

use super::SpriteData;
use crate::placement::Transform;

const TEXTURE: u32 = (1 << 24) - 1;
const IS_TURNED: u32 = 1 << 24;
const HAS_LEAST: u32 = 1 << 25;
const IS_DISABLED: u32 = 1 << 26;

#[derive(Clone, Copy)]
pub(crate) struct Tag(pub u32);

impl Tag {
    pub(super) fn new(sprite: &SpriteData, transform: &Transform) -> Self {
        let flags = (u32::from(sprite.min_pixels > 1) * HAS_LEAST) | (u32::from(!sprite.is_enabled) * IS_DISABLED);
        Self(sprite.texture | flags).under(transform)
    }

    #[inline(always)]
    pub(super) fn under(self, transform: &Transform) -> Self {
        Self(self.0 & !IS_TURNED | if transform.is_plain() { 0 } else { IS_TURNED })
    }

    /// A slot.
    #[inline(always)]
    pub fn texture(self) -> u32 {
        self.0 & TEXTURE
    }

    #[inline(always)]
    pub fn has_least(self) -> bool {
        self.0 & HAS_LEAST != 0
    }

    #[inline(always)]
    pub fn is_enabled(self) -> bool {
        self.0 & IS_DISABLED == 0
    }

    /// Whether their textures and boxes say all about two sprites: neither is turned or scaled, or has least pixels.
    #[inline(always)]
    pub fn are_plain(a: Self, b: Self) -> bool {
        (a.0 | b.0) <= TEXTURE
    }
}
