use fastrand::Rng;
use hitmask::{Context, Pose, Rect};

use crate::common::{Art, random_pose};
use crate::scene::{block, degrees_between, disc};

#[test]
fn a_contact_describes_the_pixels_that_both_cover() {
    let (mut rng, mut touching, mut covering) = (Rng::with_seed(7), 0, Vec::new());
    for round in 0..600 {
        let mut context = Context::default();
        let most = if round % 20 == 0 { 300 } else { 65 };
        let [a, b] = [most, 33].map(|most| Art::random(&mut rng, most).put(&mut context, random_pose(&mut rng, 6)));
        let (within, mut shared) = (context.sprite_info(b).unwrap().bounds, Vec::new());
        for y in within.y..within.y + within.height as i32 {
            for x in within.x..within.x + within.width as i32 {
                context.collide_point(x as f32, y as f32, &Default::default(), &mut covering).unwrap();
                shared.extend((covering.len() == 2).then_some([x, y]));
            }
        }
        context.set_enabled(a, false).unwrap();
        let Some(contact) = context.collide_contact(a, b).unwrap() else {
            assert!(shared.is_empty());
            continue;
        };
        let along = |axis: usize| shared.iter().map(move |pixel| pixel[axis]);
        let [(x0, x1), (y0, y1)] = [0, 1].map(|axis| (along(axis).min().unwrap(), along(axis).max().unwrap() + 1));
        let [x, y] = [0, 1].map(|axis| (f64::from(along(axis).sum::<i32>()) / shared.len() as f64 + 0.5) as f32);
        assert_eq!((contact.pixels, contact.x, contact.y), (shared.len() as u64, x, y));
        assert_eq!(contact.bounds, Rect::new(x0, y0, (x1 - x0) as u32, (y1 - y0) as u32));
        let swapped = context.collide_contact(b, a).unwrap().unwrap();
        assert_eq!([swapped.normal_x, swapped.normal_y], [-contact.normal_x, -contact.normal_y]);
        touching += 1;
    }
    assert!(touching > 100, "{touching}");
}

#[test]
fn the_normal_of_two_discs_is_within_five_degrees_of_the_line_of_centres() {
    let mut context = Context::default();
    let [a, b] = [0; 2].map(|_| disc(&mut context, [0.0, 0.0], 32.0));
    let (mut worst, mut touching) = (0f32, 0);
    for [x, y] in (-64..=64).flat_map(|y| (-64..=64).map(move |x| [x as f32, y as f32])).filter(|&at| at != [0.0; 2]) {
        context.set_pose(a, Pose::at(x, y)).unwrap();
        if let Some(contact) = context.collide_contact(a, b).unwrap() {
            worst = worst.max(degrees_between([contact.normal_x, contact.normal_y], [x, y]));
            touching += 1;
        }
    }
    assert!(worst < 5.0 && touching > 12_000, "{worst} degrees over {touching} contacts");
}

#[test]
fn the_normal_points_to_the_surface_until_that_is_too_far() {
    let mut context = Context::default();
    let (floor, crate_) = (block(&mut context, [0.0, 0.0], 400, 400), block(&mut context, [0.0, 0.0], 8, 8));
    for (y, normal_y) in [(-7.0, -1.0), (0.0, -1.0), (40.0, -1.0), (200.0, 0.0)] {
        context.set_position(crate_, 200.0, y).unwrap();
        let contact = context.collide_contact(crate_, floor).unwrap().unwrap();
        assert_eq!([contact.normal_x, contact.normal_y], [0.0, normal_y], "at {y}");
    }
}
