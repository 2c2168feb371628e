"""Bodies, sensors, and sprites that ignore each other."""

import gc
import math
import pickle
import weakref

import hitmask
import pytest
from hitmask import Body, Sprite, Texture, World


class Name(str):
    """Data whose end can be watched."""


def add_boss(world: World, box: Texture) -> tuple[Body, Sprite, Sprite]:
    """It covers x from 100 to 115, and y from 0 to 10."""
    boss = world.add_body(100, 0, data="boss")
    head, tail = world.add_many(box, [(0, 0), (5, 0)], body=boss, data=map(Name, ["head", "tail"]))
    return boss, head, tail


def test_a_sword_hurts_a_boss_once(world: World, box: Texture) -> None:
    boss, head, tail = add_boss(world, box)
    assert world.collisions() == [] and boss.parts == [head, tail] and head.body is boss and boss.body is None
    sword, by_part, by_body = world.add(box, 80, 5, sensor=True), [], []
    for sword.x in range(80, 130):
        for heard, events in (by_part, world.events()), (by_body, world.events(by_body=True)):
            heard += [("began", a) for a, _ in events.began] + [("ended", a) for a, _ in events.ended]
    assert by_part == [("began", head), ("began", tail), ("ended", head), ("ended", tail)]
    assert by_body == [("began", boss), ("ended", boss)]


def test_every_query_for_pairs_goes_by_body(world: World, box: Texture) -> None:
    boss, head, tail = add_boss(world, box)
    sword, asked = world.add(box, 105, 5), {"count": True, "by_body": True}
    assert world.collisions(count=True) == [(head, sword, 25), (tail, sword, 50)]
    assert world.collisions(**asked) == world.submit(**asked).collect() == [(boss, sword, 75)]
    assert world.reader().collisions(**asked) == [(boss, sword, 75)]
    assert sword.collisions(**asked) == sword.submit(**asked).collect() == [(sword, boss, 75)]
    assert world.collision_array(**asked).tolist() == [(boss.id, sword.id, 75)] and boss.overlap(sword) == 50
    tickets = world.submit_events(by_body=True), world.submit_events()
    assert [ticket.collect().began for ticket in tickets] == [[(boss, sword)], [(head, sword), (tail, sword)]]


def test_a_body_carries_its_parts(world: World, box: Texture) -> None:
    ship = world.add_body(50, 50, angle=math.pi / 2)
    gun = world.add(box, 20, 0, body=ship)
    assert world.at(45, 75) == [gun] and gun.position == (20, 0) and gun.world_matrix[4:] == pytest.approx((50, 70))
    assert (ship.kind, gun.kind, ship.texture, gun.cell) == ("body", "sprite", None, None)
    assert world.at(45, 75, exclude=ship) == [] and world.reader().view(ship).parts == [gun]
    ship.enabled = False
    assert world.at(45, 75) == [] and world.bounds == (0, 0, 0, 0)
    gun.body = None
    assert world.at(25, 5) == [gun] and ship.parts == []
    gun.body = world.add_body(0, 0, scale=(-1, 1))
    assert world.at(-25, 5) == [gun]


def test_a_body_sets_only_the_mask_that_is_assigned(world: World, box: Texture) -> None:
    body = world.add_body()
    parts = [world.add(box, body=body, layers=layers, ignores=layers << 4) for layers in (2, 4)]
    body.ignores = 8
    assert [(part.layers, part.ignores) for part in parts] == [(2, 8), (4, 8)]
    parts[0].ignores = 16
    body.layers = 32
    assert [(part.layers, part.ignores) for part in (body, *parts)] == [(32, 8), (32, 16), (32, 8)]


def test_motion_says_which_part_met_what(world: World, box: Texture) -> None:
    boss, head, tail = add_boss(world, box)
    left, right = world.add_many(box, [(80, 0), (120, 0)])
    assert [(hit.sprite, hit.part) for hit in (boss.sweep(-20, 0), boss.sweep(20, 0))] == [(left, head), (right, tail)]
    hits = world.sweep_many([left, boss, right], [(20, 0), (20, 0), (20, 0)])
    assert [hit and (hit.sprite, hit.part) for hit in hits] == [(head, left), (right, tail), None]
    assert world.reader().view(boss).sweep(20, 0).part is tail and left.sweep(20, 0).part is left
    slide = boss.move_and_slide(20, 0, up=(0, -1))
    assert (slide.position, slide.wall, slide.wall.part) == ((105, 0), (right, (-1, 0)), tail)
    assert boss.push_out().part is None
    boss.x += 2
    push = boss.push_out()
    assert (push.move, push.sprite, push.part) == ((-2, 0), right, tail) and pickle.loads(pickle.dumps(push)) == push


def test_a_coin_is_no_wall(world: World, box: Texture) -> None:
    hero, coin = world.add(box), world.add(box, 15, sensor=True)
    assert coin.sensor and hero.sweep(20, 0) is None and world.raycast((12, 5), (40, 5)) is None
    ray = (12, 5), (40, 5)
    hits = [
        hero.sweep(20, 0, sensors=True),
        *world.sweep_many([hero], [(20, 0)], sensors=True),
        world.raycast(*ray, sensors=True),
        *world.raycast_all(*ray, sensors=True),
        *world.raycast_many([(12, 5, 40, 5)], sensors=True),
    ]
    assert [hit.sprite for hit in hits] == [coin] * 5
    assert hero.move_and_slide(12, 0).position == (12, 0) and world.events().began == [(hero, coin)]
    coin.sensor = False
    assert world.raycast((40, 5), (0, 5)).sprite is coin


def test_a_shot_ignores_its_shooter(world: World, box: Texture) -> None:
    boss, _, _ = add_boss(world, box)
    shot = world.add(box, 102)
    shot.ignore(boss)
    assert world.collisions() == [] and shot.sweep(3, 0) is None and (shot.ignored, boss.ignored) == ([boss], [shot])
    boss.ignore(shot, False)
    assert len(world.collisions()) == 2 and shot.ignored == []


@pytest.mark.parametrize("how", ["boss.remove()", "world.remove([boss])", "world.remove([boss, head])"])
def test_parts_go_with_their_body(world: World, box: Texture, how: str) -> None:
    boss, head, tail = add_boss(world, box)
    loose, data = world.add(box, body=boss, data="loose"), weakref.ref(tail.data)
    loose.body = None
    del tail, loose
    eval(how)
    assert not head.alive and head.data == "head" and data() is None
    assert [sprite.data for sprite in world.sprites] == ["loose"]


def test_parts_go_with_a_body_that_is_removed_while_the_library_is_busy(gl: object, world: World, box: Texture) -> None:
    world.attach_gl()
    boss = add_boss(world, box)[0]
    data = weakref.ref(boss.parts[0].data)
    drawn = world.add_drawn(lambda _: boss.remove(), (100, 0, 4, 4))
    world.overlaps([drawn], [drawn])
    assert world.sprites == [drawn] and data() is None


def test_a_restore_revives_a_body_and_both_histories(world: World, box: Texture) -> None:
    add_boss(world, box)
    world.add(box, 92)
    world.events(), world.events(by_body=True)
    saved = world.snapshot()
    for _ in range(2):
        world.sprites[0].remove()
        gc.collect()
        assert [a.data for a, _ in world.events().ended + world.events(by_body=True).ended] == ["head", "boss"]
        saved.restore()
        assert world.events() == world.events(by_body=True) == ([], [])
        assert type(world.sprites[0]) is Body and [part.data for part in world.sprites[0].parts] == ["head", "tail"]


def test_what_is_refused_adds_nothing(world: World, box: Texture) -> None:
    boss, head, _ = add_boss(world, box)
    with pytest.raises(hitmask.InvalidArgumentError):
        world.add(box, body=head)
    with pytest.raises(hitmask.InvalidArgumentError):
        world.add_body(0, 0, angle=math.nan)
    with pytest.raises(hitmask.InvalidArgumentError):
        boss.body = boss
    with pytest.raises(TypeError, match="not a sprite"):
        head.body = box
    assert len(world.sprites) == 3 and world.add(box).id == 3
