//! Reading nodes into the library.

use godot::classes::node::ProcessMode;
use godot::prelude::*;

use super::member::{Member, Placed, Rules};
use super::{Item, Space};
use crate::classes::Collider;
use crate::drawn::{Masks, Piece, Shape, Tiles};
use crate::problem::Result;
use crate::settings::Settings;

impl Space {
    pub(super) fn add(&mut self, serial: u64, collider: Collider) {
        self.members.insert(serial, Member::new(serial, collider));
        self.newcomers.push(serial);
    }

    pub(super) fn remove(&mut self, serial: u64) -> Result<()> {
        let place_none = |mut member: Member| member.place(&[], &mut self.masks.context, &mut self.parts);
        self.members.remove(&serial).map_or(Ok(()), place_none)
    }

    pub(super) fn gather_all(&mut self, settings: Settings) {
        let wanted_gl = std::mem::replace(&mut self.settings, settings).wants_gl;
        if wanted_gl != settings.wants_gl {
            self.choose_backend();
        }
        self.masks.refresh();
        self.newcomers.clear();
        let mut next = 0;
        while let Some((&serial, _)) = self.members.range(next..).next() {
            self.gather(serial);
            next = serial + 1;
        }
        self.masks.trim();
        self.overlay.draw(self.members.values_mut(), &self.masks, settings.pixel_size);
    }

    /// So that a query in `_ready` finds the scene that has just been added.
    pub fn gather_newcomers(&mut self) {
        std::mem::take(&mut self.newcomers).into_iter().for_each(|serial| self.gather(serial));
    }

    /// A node that has a problem logs it, and collides with nothing for as long as that lasts.
    pub fn gather(&mut self, serial: u64) {
        let Some(member) = self.members.get_mut(&serial) else { return };
        let to_pixels = member.collider.node().get_global_transform().scaled(Vector2::ONE / self.settings.pixel_size);
        let wanted = &mut self.scratch.wanted;
        wanted.clear();
        let outcome = match read(member, to_pixels, &mut self.masks, wanted) {
            Ok(Reading::Unchanged) => return,
            Ok(Reading::Fresh) => member.place(wanted, &mut self.masks.context, &mut self.parts),
            Err(problem) => {
                member.tiles = None;
                member.place(&[], &mut self.masks.context, &mut self.parts).and(Err(problem))
            }
        };
        member.problem.note(outcome, || member.collider.node().get_path());
        if !member.was_warned && member.rules.is_enabled && member.placed.iter().any(Placed::is_tiny) {
            member.was_warned = true;
            godot_warn!(
                "hitmask: {}: it has shrunk below one collision pixel and may hit nothing; make it larger, or lower \
                 the project setting hitmask/collision/pixel_size",
                member.collider.node().get_path()
            );
        }
    }
}

enum Reading {
    Fresh,
    Unchanged,
}

/// Fills `wanted` with what the node is now, in collision pixels.
fn read(
    member: &mut Member,
    to_pixels: Transform2D,
    masks: &mut Masks,
    wanted: &mut Vec<(Item, Piece)>,
) -> Result<Reading> {
    let desc = member.collider.desc();
    let is_enabled = !desc.disabled && !is_process_disabled(member.collider.node());
    member.set_rules(Rules::new(&desc, is_enabled)?, &mut masks.context)?;
    let (shape, threshold) = (member.collider.shape(&desc.shape, member.drawn.clone())?, desc.shape.threshold()?);
    let tiles = member.tiles.take();
    if let Shape::Tiles(layer) = shape {
        let tiles = match tiles.filter(|(tiles, _)| tiles.is_current(&layer, threshold, masks)) {
            Some(same) if same.1 == to_pixels => {
                member.tiles = Some(same);
                return Ok(Reading::Unchanged);
            }
            Some((moved, _)) => moved,
            None => Tiles::read(layer, threshold, masks)?,
        };
        wanted
            .extend(tiles.cells.iter().map(|&(cell, (mask, at))| (Item::Cell(cell.x, cell.y), (mask, to_pixels * at))));
        member.tiles = Some((tiles, to_pixels));
    } else if let Some((mask, at)) = shape.piece(threshold, to_pixels, masks)? {
        member.collider.each_item(|item, transform| wanted.push((item, (mask, to_pixels * transform * at))));
    }
    Ok(Reading::Fresh)
}

/// Such a node leaves Godot's own physics too, unlike one that is only paused.
fn is_process_disabled(node: &Node) -> bool {
    !node.can_process() && {
        let above = std::iter::successors(node.get_parent(), |node| node.get_parent());
        let mut modes = std::iter::once(node.get_process_mode()).chain(above.map(|node| node.get_process_mode()));
        modes.find(|&mode| mode != ProcessMode::INHERIT) == Some(ProcessMode::DISABLED)
    }
}
