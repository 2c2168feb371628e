// Runs the manual's recipes. Each test declares the names that one uses, includes it, and checks what it did.
#include <hitmask.h>
#include <math.h>

#include "../motion/expect.h"

enum { LEDGES = 2, ENEMIES = 4, JUMP_SPEED = 5 };

static HmContext *ctx;

// What the recipes have told the game.
static struct Told {
    int calls;
    uint64_t user_data;
    float numbers[4];
} told;

static void tell(uint64_t user_data, float a, float b, float c, float d) {
    told = (struct Told){told.calls + 1, user_data, {a, b, c, d}};
}

static int was_told_once(float a, float b, float c, float d) {
    return told.calls == 1 && told.numbers[0] == a && told.numbers[1] == b && told.numbers[2] == c &&
           told.numbers[3] == d;
}

static void spark(float x, float y, float normal_x, float normal_y) { tell(0, x, y, normal_x, normal_y); }
static void draw_spark(float x0, float y0, float x1, float y1) { tell(0, x0, y0, x1, y1); }
static void hurt(uint64_t user_data, float x, float y) { tell(user_data, x, y, 0, 0); }
static void lose_a_life(void) { tell(0, 0, 0, 0, 0); }

static float aim_x, aim_y;
static void aim_at(float x, float y) { aim_x = x, aim_y = y; }

static HmTexture box(uint32_t width, uint32_t height) {
    HmTexture texture;
    EXPECT(hm_texture_from_rect(ctx, width, height, NULL, &texture) == HM_OK);
    return texture;
}

// Its user data is its layers.
static HmSprite add_box(float x, float y, uint32_t width, uint32_t height, uint32_t layers) {
    const HmSpriteDesc desc =
        HM_INIT(HmSpriteDesc, .texture = box(width, height), .x = x, .y = y, .layers = layers, .user_data = layers);
    HmSprite sprite;
    EXPECT(hm_sprite_insert(ctx, &desc, &sprite) == HM_OK);
    return sprite;
}

static HmSpriteInfo info_of(HmSprite sprite) {
    HmSpriteInfo info = HM_INIT(HmSpriteInfo, );
    EXPECT(hm_sprite_get_info(ctx, sprite, &info) == HM_OK);
    return info;
}

static void a_ray_leaves_its_shooter_and_sparks_on_a_wall(void) {
    const HmSprite player = add_box(0, 0, 10, 10, 0);
    const float gun_x = 5, gun_y = 5.5f;
    add_box(50, -20, 10, 50, 0);
    aim_at(105, 5.5f);
#include "motion-rays.inc"
    EXPECT(was_told_once(50, 5.5f, -1, 0));
}

static void a_grenade_bounces_down_a_slope_and_comes_to_the_floor(void) {
    const HmSprite grenade = add_box(20, -20, 4, 4, 0), slope = add_box(0, 0, 220, 20, 0);
    const float gravity = 0.3f, bounciness = 0.5f;
    float vx = 0, vy = 0;
    EXPECT(hm_sprite_set_pose(ctx, slope, &(HmPose){0, 0, 0.5f, 1, 1}) == HM_OK);
    add_box(0, 100, 4000, 10, 0);
    for (int frame = 0; frame < 200; frame++) {
#include "motion-sweeps.inc"
        EXPECT(hypotf(vx, vy) < 10);
    }
    const HmRect at = info_of(grenade).bounds;
    // On the floor, each frame's bounce is half of the speed that is left after gravity.
    EXPECT(at.x > 200 && at.y == 96 && fabsf(vy + bounciness * (vy + gravity)) < 0.05f);
}

static void a_sword_hurts_what_lies_between_two_poses(void) {
    const HmSprite sword = add_box(0, 0, 60, 2, 0);
    const HmPose swung = {0, 0, 1.5f, 1, 1};
    add_box(35, 35, 2, 2, ENEMIES);
    add_box(35, -35, 2, 2, 0);
#include "motion-from-pose-to-pose.inc"
    EXPECT(told.calls == 1 && told.user_data == ENEMIES && info_of(sword).pose.angle == swung.angle);
    EXPECT(fabsf(told.numbers[0] - 36) <= 1 && fabsf(told.numbers[1] - 36) <= 1);
}

static void a_ball_is_cast_at_a_wall(void) {
    const HmSprite wall = add_box(50, -20, 1, 40, 0);
    const float x = 0, y = 0, dx = 100, dy = 0;
#include "motion-shapes.inc"
    EXPECT(impact.hit.sprite == wall && impact.hit.x == 44 && impact.point_x == 50 && impact.hit.normal_x == -1);
}

static void a_hero_rides_a_ledge_and_jumps_with_its_speed(void) {
    const HmSprite hero = add_box(10, -20, 8, 12, 0), ledge = add_box(0, 0, 40, 4, LEDGES);
    float vx = 0, vy = 0;
    for (int frame = 0; frame <= 30; frame++) {
        const int was_on_floor = frame > 10, jump_pressed = frame == 30;
        const float moved = (float)(frame > 20 ? frame - 20 : 0);
        EXPECT(hm_sprite_set_position(ctx, ledge, 2 * moved, -moved) == HM_OK);
        vy += 0.5f;
#include "characters-characters.inc"
        EXPECT(!was_on_floor || (slide.floor.sprite == ledge && vy == 0 && slide.x == 10 + 2 * moved));
#include "characters-moving-floors.inc"
    }
    EXPECT(vx == 2 && vy == -1 - JUMP_SPEED && told.calls == 0);
}

static void a_crusher_takes_a_life(void) {
    const HmSprite hero = add_box(10, -12, 8, 12, 0);
    float vx = 0, vy = 1;
    add_box(-100, 0, 200, 16, 0);
    add_box(-100, -42, 200, 32, 0);
#include "characters-characters.inc"
    EXPECT(told.calls == 1 && slide.y == -12);
}

static void a_knight_faces_left(void) {
    const HmTexture torso_art = box(10, 20), sword_art = box(16, 2);
#include "bodies-bodies.inc"
    EXPECT(info_of(torso).bounds.x == 90 && info_of(torso).body == knight && !info_of(torso).sensor);
    EXPECT(info_of(sword).bounds.x == 72 && info_of(sword).bounds.y == 50 && info_of(sword).sensor);
}

static void a_map_has_its_three_kinds_of_tile(void) {
    const HmTexture rock = box(16, 16), ledge = box(16, 4), coin = box(8, 8);
    static const uint32_t numbers[100 * 30] = {[97] = 1, [198] = 2, [2999] = 3};
#include "bodies-tile-maps.inc"
    const HmHit *hits;
    size_t count;
    EXPECT(hm_collide_circle(ctx, 800, 240, 2000, NULL, &hits, &count) == HM_OK && count == 3);
    EXPECT(info_of(hits[0].sprite).bounds.x == 97 * 16 && info_of(hits[0].sprite).body == level);
    EXPECT(info_of(hits[1].sprite).layers == LEDGES && info_of(hits[1].sprite).row == 1);
    EXPECT(info_of(hits[2].sprite).sensor && info_of(hits[2].sprite).bounds.y == 29 * 16);
}

static void a_gap_is_measured_and_an_enemy_is_aimed_at(void) {
    const HmSprite hero = add_box(0, 0, 10, 10, 0), level = add_box(13, 14, 50, 50, 0);
    const float x = 5, y = 5;
    add_box(-104, 0, 4, 10, ENEMIES);
    add_box(150, 0, 4, 10, ENEMIES);
#include "queries-distance.inc"
    EXPECT(gap.distance == 5 && was_told_once(10, 10, 13, 14));
    EXPECT(target.distance == 105 && aim_x == -100 && aim_y == 5);
}

static void a_blast_hurts_the_enemies_in_it(void) {
    const HmSprite player = add_box(0, 0, 10, 10, ENEMIES);
    const float x = 5, y = 5;
    add_box(20, 0, 10, 10, LEDGES);
    add_box(40, 0, 10, 10, ENEMIES);
    add_box(46, 0, 10, 10, ENEMIES);
#define hurt(user_data) tell(user_data, 0, 0, 0, 0)
#include "queries-point-rectangle-and-circle.inc"
#undef hurt
    EXPECT(told.calls == 1 && told.user_data == ENEMIES);
}

static void the_world_is_drawn_four_times_as_large(void) {
    HmTexture picture;
    HmMass mass = HM_INIT(HmMass, );
    add_box(10, 10, 5, 2, 0);
#include "queries-drawing.inc"
    EXPECT(hm_texture_from_file(ctx, "world.png", NULL, &picture) == HM_OK);
    EXPECT(hm_texture_get_mass(ctx, picture, &mass) == HM_OK && mass.bounds.x == 40 && mass.count == 160);
}

static void on_begin(uint64_t a, uint64_t b) { tell(0, (float)a, (float)b, 1, 0); }
static void on_end(uint64_t a, uint64_t b) { tell(0, (float)a, (float)b, 0, 0); }

static void a_pair_begins_and_ends(void) {
    add_box(0, 0, 10, 10, LEDGES);
    const HmSprite enemy = add_box(9, 9, 10, 10, ENEMIES);
#include "events-events.inc"
    EXPECT(was_told_once(LEDGES, ENEMIES, 1, 0) && hm_sprite_remove(ctx, enemy) == HM_OK);
#include "events-without-waiting-for-gl.inc"
    EXPECT(count == 1 && !events[0].began && events[0].b == enemy);
}

static void a_snapshot_is_restored_and_removed(void) {
    const HmSprite hero = add_box(7, 0, 10, 10, 0);
#include "saving-rollback.inc"
    EXPECT(info_of(hero).bounds.x == 7 && confirmed && hm_snapshot_restore(ctx, confirmed) == HM_ERROR_INVALID_HANDLE);
}

static void a_bullet_begins_with_a_wall_that_it_jumped(void) {
    const HmSprite wall = add_box(20, -10, 1, 20, 0);
    const HmTexture shot = box(2, 2);
    const HmEvent *events;
    size_t count;
    HmSprite bullet;
    float x = 0, y = 0;
#include "events-continuous-sprites.inc"
    EXPECT(count == 1 && events[0].began && events[0].a == wall && events[0].b == bullet);
}

static void add_rigid_body(HmSprite sprite, const HmIsland *island) {
    const HmRect at = info_of(sprite).bounds;
    tell(0, (float)at.x, (float)at.y, (float)at.width, (float)island->count);
}

static void a_rock_is_cut_into_a_fragment_and_a_crumb(void) {
    const HmSprite rock = add_box(100, 50, 20, 5, 0);
    const float cut_x = 101;
    HmRect changed;
#include "islands-splitting.inc"
    EXPECT(was_told_once(103, 50, 17, 85));
}

static void the_top_of_a_pillar_comes_loose(void) {
    const HmSprite ground = add_box(100, 50, 2, 200, 0);
    const float blast_x = 101, blast_y = 120;
#include "islands-loose-pieces.inc"
    EXPECT(was_told_once(100, 50, 2, 80) && erased.y == 0 && erased.height == 40);
}

static void a_ship_has_a_ring_and_a_core(void) {
    const HmTexture ship = box(10, 10);
#include "islands-new-masks-from-old.inc"
    HmMass of_ring = HM_INIT(HmMass, ), of_grown = of_ring, of_core = of_ring;
    EXPECT(hm_texture_get_mass(ctx, ring, &of_ring) == HM_OK && hm_texture_get_mass(ctx, grown, &of_grown) == HM_OK);
    EXPECT(of_ring.count == of_grown.count - 100 && of_ring.centroid_x == 11 && of_ring.bounds.width == 22);
    EXPECT(hm_texture_get_mass(ctx, core, &of_core) == HM_OK && of_core.count == 36);
}

static void a_saved_world_gives_its_sprites_back(void) {
    struct { HmSprite sprite; } objects[2] = {{0}, {0}};
    HmContext *other;
    EXPECT(hm_context_create(NULL, &other) == HM_OK);
    EXPECT(hm_sprite_set_user_data(ctx, add_box(0, 0, 10, 10, 0), 1) == HM_OK);
    add_box(6, 0, 10, 10, 0);
#include "saving-a-world.inc"
    uint64_t pixels, sums[2];
    EXPECT(hm_collide_pair(other, objects[0].sprite, objects[1].sprite, &pixels) == HM_OK && pixels == 40);
#include "saving-changes.inc"
    EXPECT(hm_context_checksum(ctx, &sums[0]) == HM_OK && hm_context_checksum(other, &sums[1]) == HM_OK);
    EXPECT(size > 0 && sums[0] == sums[1] && hm_context_destroy(other) == HM_OK);
}

static void run(void (*test)(void)) {
    EXPECT(hm_context_create(NULL, &ctx) == HM_OK);
    told.calls = 0;
    test();
    EXPECT(hm_context_destroy(ctx) == HM_OK);
}

int main(void) {
    run(a_ray_leaves_its_shooter_and_sparks_on_a_wall);
    run(a_grenade_bounces_down_a_slope_and_comes_to_the_floor);
    run(a_sword_hurts_what_lies_between_two_poses);
    run(a_ball_is_cast_at_a_wall);
    run(a_hero_rides_a_ledge_and_jumps_with_its_speed);
    run(a_crusher_takes_a_life);
    run(a_knight_faces_left);
    run(a_map_has_its_three_kinds_of_tile);
    run(a_gap_is_measured_and_an_enemy_is_aimed_at);
    run(a_blast_hurts_the_enemies_in_it);
    run(the_world_is_drawn_four_times_as_large);
    run(a_pair_begins_and_ends);
    run(a_snapshot_is_restored_and_removed);
    run(a_bullet_begins_with_a_wall_that_it_jumped);
    run(a_rock_is_cut_into_a_fragment_and_a_crumb);
    run(the_top_of_a_pillar_comes_loose);
    run(a_ship_has_a_ring_and_a_core);
    run(a_saved_world_gives_its_sprites_back);
    return 0;
}
