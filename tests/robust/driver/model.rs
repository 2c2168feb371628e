//! What a context should hold: plain lists, in the order of insertion.

use std::rc::Rc;

use hitmask::{Event, Matrix, Pair, Pose, Rect, Sprite, Texture};

use super::rule::Placed;

#[derive(Clone, Debug)]
pub struct Art {
    pub handle: Texture,
    pub size: [u32; 2],
    /// Row by row. A live texture has none.
    pub solid: Rc<[bool]>,
    pub pivot: [f32; 2],
    pub threshold: u32,
    pub key: Option<u32>,
}

impl Default for Art {
    fn default() -> Self {
        Self { handle: Texture(0), size: [1; 2], solid: [false].into(), pivot: [0.0; 2], threshold: 128, key: None }
    }
}

impl Art {
    pub fn is_live(&self) -> bool {
        self.solid.is_empty()
    }

    pub fn is_solid(&self, x: i64, y: i64) -> bool {
        let [width, height] = self.size.map(i64::from);
        (0..width).contains(&x) && (0..height).contains(&y) && self.solid.get((y * width + x) as usize) == Some(&true)
    }

    pub fn holds(&self, Rect { x, y, width, height }: Rect) -> bool {
        let fits = |start: i32, len: u32, side: u32| start >= 0 && i64::from(start) + i64::from(len) <= side.into();
        fits(x, width, self.size[0]) && fits(y, height, self.size[1])
    }
}

/// The columns and rows of a rectangle, row by row.
pub fn points(Rect { x, y, width, height }: Rect) -> impl Iterator<Item = (i64, i64)> {
    let span = |start: i32, len: u32| i64::from(start)..i64::from(start) + i64::from(len);
    span(y, height).flat_map(move |row| span(x, width).map(move |column| (column, row)))
}

pub fn whole([width, height]: [u32; 2]) -> Rect {
    Rect::new(0, 0, width, height)
}

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Pose(Pose),
    Matrix(Matrix),
}

impl Default for Place {
    fn default() -> Self {
        Self::Pose(Pose::default())
    }
}

impl Place {
    pub fn position(self) -> [f32; 2] {
        let (Self::Pose(Pose { x, y, .. }) | Self::Matrix(Matrix { x, y, .. })) = self;
        [x, y]
    }

    pub fn at(self, x: f32, y: f32) -> Self {
        match self {
            Self::Pose(pose) => Self::Pose(Pose { x, y, ..pose }),
            Self::Matrix(matrix) => Self::Matrix(Matrix { x, y, ..matrix }),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Actor {
    pub handle: Sprite,
    pub serial: u64,
    pub texture: Texture,
    pub place: Place,
    /// The box of a drawn sprite.
    pub drawn: Option<Rect>,
    pub user_data: u64,
    pub layers: u32,
    pub ignores: u32,
    pub min_pixels: u32,
    pub is_enabled: bool,
}

impl Actor {
    pub fn is_among(&self, layers: u32) -> bool {
        layers == 0 || self.layers & layers != 0
    }

    pub fn at(self, x: f32, y: f32) -> Self {
        Self { place: self.place.at(x, y), ..self }
    }
}

/// Two sprites that a query asks about.
#[derive(Clone, Debug)]
pub struct Guess {
    pub pair: Pair,
    /// The least and the most pixels that the rule lets them share.
    pub shared: [u64; 2],
    pub needed: u64,
}

#[derive(Clone)]
pub enum Submitted {
    Pairs { guesses: Vec<Guess>, counts: bool },
    Events { touches: Vec<[Actor; 2]>, sprites: Vec<Actor> },
}

#[derive(Clone, Default)]
pub struct World {
    pub textures: Vec<Art>,
    pub sprites: Vec<Actor>,
    /// The pairs when events were last taken.
    pub touches: Vec<[Actor; 2]>,
    pub inserted: u64,
}

impl World {
    /// A stand-in, if there is no such texture.
    pub fn art(&self, handle: Texture) -> Art {
        self.textures.iter().find(|art| art.handle == handle).cloned().unwrap_or(Art { handle, ..Art::default() })
    }

    pub fn actor(&mut self, handle: Sprite) -> &mut Actor {
        self.sprites.iter_mut().find(|actor| actor.handle == handle).expect("the sprite exists")
    }

    pub fn is_live(&self, actor: &Actor) -> bool {
        actor.drawn.is_some() || self.art(actor.texture).is_live()
    }

    pub fn placed(&self, actor: &Actor) -> Placed {
        let stand_in = |rect: Rect| Art { size: [rect.width, rect.height], solid: [].into(), ..Art::default() };
        Placed::new(actor.drawn.map_or_else(|| self.art(actor.texture), stand_in), actor.place)
    }

    /// Takes on the pairs that there were among `sprites`, and gives the events that lead to them.
    pub fn advance(&mut self, touches: Vec<[Actor; 2]>, sprites: &[Actor]) -> Vec<Event> {
        let key = |touch: &[Actor; 2]| touch.map(|actor| actor.serial);
        let mut changes = Vec::new();
        for (these, others, began) in [(&self.touches, &touches, 0), (&touches, &self.touches, 1)] {
            let only_here = these.iter().filter(|touch| !others.iter().any(|other| key(other) == key(touch)));
            changes.extend(only_here.map(|&touch| (touch, began)));
        }
        changes.sort_by_key(|(touch, _)| key(touch));
        self.touches = touches;
        let user_data = |old: Actor| sprites.iter().find(|now| now.serial == old.serial).unwrap_or(&old).user_data;
        let event = |([a, b], began): ([Actor; 2], u32)| Event {
            a: a.handle,
            b: b.handle,
            user_a: user_data(a),
            user_b: user_data(b),
            began,
            reserved: 0,
        };
        changes.into_iter().map(event).collect()
    }
}
