//! The project settings.

use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyHint;

use crate::problem::{Problem, Result};

const PIXEL_SIZE: &str = "hitmask/collision/pixel_size";
pub const BACKEND: &str = "hitmask/collision/backend";

#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    /// The side of a collision pixel, in Godot's units.
    pub pixel_size: f32,
    pub wants_gl: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { pixel_size: 1.0, wants_gl: false }
    }
}

impl Settings {
    pub fn read() -> Result<Self> {
        let project = ProjectSettings::singleton();
        let [size, backend] = [PIXEL_SIZE, BACKEND].map(|name| project.get_setting_with_override(name));
        let pixel_size = size.try_to_relaxed::<f32>().ok().filter(|size| size.is_normal() && *size > 0.0);
        let choice = backend.try_to::<i64>().ok().filter(|choice| (0..=1).contains(choice));
        Ok(Self {
            pixel_size: pixel_size.ok_or_else(|| Problem(format!("{PIXEL_SIZE} is {size}; it must be over 0")))?,
            wants_gl: choice.ok_or_else(|| Problem(format!("{BACKEND} is {backend}; it must be 0 or 1")))? == 1,
        })
    }
}

/// Puts them in the editor's Project Settings.
pub fn declare() {
    let mut project = ProjectSettings::singleton();
    for (name, default, hint, hint_string) in [
        (PIXEL_SIZE, Settings::default().pixel_size.to_variant(), PropertyHint::RANGE, "0.0625,16,0.0625,or_greater"),
        (BACKEND, 0.to_variant(), PropertyHint::ENUM, "CPU,OpenGL"),
    ] {
        if !project.has_setting(name) {
            project.set_setting(name, &default);
        }
        project.set_initial_value(name, &default);
        project.set_as_basic(name, true);
        let info = vdict! {
            "name" => name, "type" => default.get_type().ord(), "hint" => hint.ord(), "hint_string" => hint_string,
        };
        project.add_property_info(&info);
    }
}
