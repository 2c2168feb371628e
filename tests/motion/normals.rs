use hitmask::{Context, Pose, Ray};

use crate::common::Art;
use crate::scene::{any, block, degrees_between, disc, put};

fn ray_normal(context: &mut Context, [x, y]: [f32; 2], [dx, dy]: [f32; 2]) -> [f32; 2] {
    let hit = context.ray_cast(Ray::new(x, y, x + dx, y + dy), &any()).unwrap().unwrap();
    [hit.normal_x, hit.normal_y]
}

fn grenade_normal(context: &mut Context, from: [f32; 2], [dx, dy]: [f32; 2]) -> [f32; 2] {
    let grenade = disc(context, from, 4.0);
    let hit = context.sweep(grenade, dx, dy, &any()).unwrap();
    context.remove(grenade).unwrap();
    [hit.normal_x, hit.normal_y]
}

#[test]
fn a_wall_of_tiles_is_flat_from_its_top_to_the_floor() {
    for thickness in [1, 2, 8] {
        let mut context = Context::default();
        for tile in 0..5 {
            block(&mut context, [50.0, tile as f32 * 8.0], thickness, 8);
        }
        block(&mut context, [0.0, 40.0], 100, 8);
        for row in 0..40 {
            assert_eq!(ray_normal(&mut context, [0.0, row as f32 + 0.5], [99.0, 0.0]), [-1.0, 0.0], "row {row}");
        }
        let crate_ = block(&mut context, [0.0, 0.0], 6, 6);
        for row in -5..=34 {
            context.set_position(crate_, 0.0, row as f32).unwrap();
            let hit = context.sweep(crate_, 99.0, 0.0, &any()).unwrap();
            assert_eq!([hit.x, hit.normal_x, hit.normal_y], [44.0, -1.0, 0.0], "row {row}");
        }
    }
}

#[test]
fn a_lone_pixel_and_the_tip_of_a_line_face_what_meets_them() {
    for art in ["#", "########", "....#/#####/....#"] {
        let mut context = Context::default();
        put(&mut context, art, 10.0, if art.contains('/') { -1.0 } else { 0.0 });
        assert_eq!(ray_normal(&mut context, [0.0, 0.5], [30.0, 0.0]), [-1.0, 0.0], "{art}");
    }
}

#[test]
fn a_slope_of_any_angle_has_its_normal_within_five_degrees() {
    let mut context = Context::default();
    let slab = Art { pivot: [150.0, 0.0], ..Art::solid(300, 40) }.put(&mut context, Pose::default());
    let mut worst = 0f32;
    for degrees in 0..360 {
        let (sin, cos) = (degrees as f32).to_radians().sin_cos();
        context.set_pose(slab, Pose::default().angle((degrees as f32).to_radians())).unwrap();
        for slant in [-50.0, -13.0, 0.0, 7.0, 31.0] {
            let (from, by) = ([sin * 30.0, -cos * 30.0], [cos * slant - sin * 60.0, sin * slant + cos * 60.0]);
            for normal in [ray_normal(&mut context, from, by), grenade_normal(&mut context, from, by)] {
                worst = worst.max(degrees_between(normal, [sin, -cos]));
            }
        }
    }
    assert!(worst < 5.0, "{worst}");
}

#[test]
fn a_disc_has_its_normal_within_eight_degrees() {
    let mut worst = 0f32;
    for radius in [16.0, 32.0, 100.0] {
        let mut context = Context::default();
        disc(&mut context, [0.0, 0.0], radius);
        for degrees in 0..360 {
            let (sin, cos) = (degrees as f32 + 0.25).to_radians().sin_cos();
            let (from, by) = ([cos * 150.0, sin * 150.0], [-cos * 150.0, -sin * 150.0]);
            for normal in [ray_normal(&mut context, from, by), grenade_normal(&mut context, from, by)] {
                worst = worst.max(degrees_between(normal, [cos, sin]));
            }
        }
    }
    assert!(worst < 8.0, "{worst}");
}
