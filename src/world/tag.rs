//! What the loops over many sprites need to know of one, in the word that the grid keeps beside its box.

use super::{SpriteData, TextureData};
use crate::placement::Transform;

const TEXTURE: u32 = (1 << 24) - 1;
const IS_MATRIX: u32 = 1 << 24;
const IS_TURNED: u32 = 1 << 25;
const HAS_LEAST: u32 = 1 << 26;
const IS_DISABLED: u32 = 1 << 27;

#[derive(Clone, Copy)]
pub(crate) struct Tag(pub u32);

impl Tag {
    /// With what it says of the transform kept, and the rest from the sprite.
    pub(super) fn of(self, sprite: &SpriteData) -> Self {
        let flags = (u32::from(sprite.min_pixels > 1) * HAS_LEAST) | (u32::from(!sprite.is_enabled) * IS_DISABLED);
        Self(self.0 & (IS_MATRIX | IS_TURNED) | sprite.texture | flags)
    }

    #[inline(always)]
    pub(super) fn placed(self, transform: &Transform, is_turned: bool) -> Self {
        let is_matrix = matches!(transform, Transform::Matrix(_));
        let flags = (u32::from(is_matrix) * IS_MATRIX) | (u32::from(is_turned) * IS_TURNED);
        Self(self.0 & !(IS_MATRIX | IS_TURNED) | flags)
    }

    /// A slot.
    #[inline(always)]
    pub fn texture(self) -> u32 {
        self.0 & TEXTURE
    }

    /// Its texture, among the [values](crate::handle::Slots::values) that a loop holds.
    #[inline(always)]
    pub fn texture_in(self, textures: &[Option<TextureData>]) -> &TextureData {
        textures[self.texture() as usize].as_ref().expect("a sprite has a texture")
    }

    /// It was last placed by a matrix, not by a pose.
    #[inline(always)]
    pub(super) fn is_matrix(self) -> bool {
        self.0 & IS_MATRIX != 0
    }

    /// It is turned, scaled or skewed.
    #[inline(always)]
    pub(super) fn is_turned(self) -> bool {
        self.0 & IS_TURNED != 0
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
        (a.0 | b.0) < IS_TURNED
    }
}
