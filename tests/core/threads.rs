//! Long arrays of poses, which threads share by ranges of slots.

use fastrand::Rng;
use hitmask::{BodyDesc, Context, ContextDesc, Filter, Pose, Sprite, SpriteDesc, TextureDesc};

use crate::common::{counting, listed};

const SPRITES: usize = 12_000;

/// Loose sprites, and last a body with one part.
fn world(threads: u32) -> (Context, Vec<Sprite>) {
    let mut context = Context::new(&ContextDesc::default().threads(threads)).unwrap();
    let textures = [(30, 9), (5, 5)].map(|(w, h)| context.texture_from_rect(w, h, &TextureDesc::default()).unwrap());
    let desc = |nth: usize| SpriteDesc::new(textures[nth % 2]).user_data(nth as u64).at(40.0 * nth as f32, -500.0);
    let mut sprites: Vec<_> = (0..SPRITES).map(|nth| context.insert(&desc(nth)).unwrap()).collect();
    sprites.push(context.insert_body(&BodyDesc::default()).unwrap());
    context.insert(&desc(SPRITES).at(0.0, 0.0).body(sprites[SPRITES])).unwrap();
    (context, sprites)
}

#[test]
fn any_order_of_sprites_is_placed_as_by_one_thread() {
    let mut rng = Rng::with_seed(5);
    let (mut worlds, mut poses) = ([1, 2, 5, 12].map(world), vec![Pose::default(); SPRITES + 1]);
    let mut shuffled: Vec<_> = (0..=SPRITES).collect();
    rng.shuffle(&mut shuffled);
    // With each order, one in how many moves. When few do, a query tests only what the threads have logged.
    let orders: [(Vec<usize>, usize); 8] = [
        ((0..SPRITES).collect(), 1),
        ((0..=SPRITES).rev().collect(), 1),
        ((0..SPRITES).collect(), 12),
        (shuffled.clone(), 12),
        (shuffled, 12),
        ((0..2 * SPRITES).map(|_| rng.usize(..SPRITES)).collect(), 1),
        ((0..SPRITES).map(|_| rng.usize(7_000..7_003)).collect(), 1),
        (vec![0; SPRITES], 1),
    ];
    for (frame, (order, rarity)) in orders.into_iter().enumerate() {
        let mut next = |nth: usize| {
            if rng.usize(..rarity) == 0 {
                let pose = Pose::at(2_000.0 * rng.f32(), 2_000.0 * rng.f32());
                poses[nth] =
                    if frame > 0 && rng.bool() { pose.angle(rng.f32()).scale(0.5 + rng.f32(), 1.0) } else { pose };
            }
            poses[nth]
        };
        let given: Vec<_> = order.iter().map(|&nth| next(nth)).collect();
        let answers = worlds.each_mut().map(|(context, sprites)| {
            let (listed_sprites, mut pairs, mut hits) = (order.iter().map(|&nth| sprites[nth]), vec![], vec![]);
            context.set_poses(&listed_sprites.collect::<Vec<_>>(), &given).unwrap();
            context.validate();
            context.collide_all(&counting(), &mut pairs).unwrap();
            // Enough for a compact grid, which the next frame must put out of date.
            let mut at = |nth: u32| {
                context
                    .collide_circle((nth % 40 * 50) as f32, (nth / 40 * 50) as f32, 40.0, &Filter::default(), &mut hits)
                    .unwrap();
                hits.len()
            };
            let found: Vec<_> = (0..1_600).map(&mut at).collect();
            (
                listed(&pairs),
                found,
                sprites.iter().map(|&it| context.sprite_info(it).unwrap().bounds).collect::<Vec<_>>(),
            )
        });
        assert!(answers[0].0.len() > 8_192, "enough pairs that their listing is shared too");
        assert!(answers.iter().all(|it| *it == answers[0]), "frame {frame}");
    }
}

#[test]
fn one_bad_pose_is_named_and_moves_nothing() {
    let (mut context, sprites) = world(3);
    let mut poses = vec![Pose::at(1.0, 2.0); sprites.len()];
    poses[11_000].x = f32::NAN;
    let error = context.set_poses(&sprites, &poses).unwrap_err();
    assert!(error.message().contains("11000"), "{error}");
    assert!(sprites[..SPRITES].iter().all(|&sprite| context.sprite_info(sprite).unwrap().bounds.y == -500));
}
