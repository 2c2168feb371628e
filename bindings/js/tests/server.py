"""usage: server.py FIRST:END < SAVED

The native side of game.test.js, by the same rules. It plays on from a saved world, or with no input from the level's
start. It prints the checksum after each frame and the world after the first fifty, as JSON.
"""

import json
import sys

import hitmask

GROUND, ACTORS, SHOTS = 1, 2, 4
HERO, LEVEL, LIFT, SHOT = range(1, 5)


def build():
    world = hitmask.World()
    block = world.rect_texture(16, 16)
    slope = world.texture(hitmask.Pixels(bytes(255 * (x + y >= 15) for y in range(16) for x in range(16)), 16, 16, "A"))
    rows = [
        "4000000000000000000004",
        "4000300000003000300004",
        "4003000211500003000304",
        "1111111111111111111111",
        "1111111111111111111111",
    ]
    numbers = {"5": 2 | hitmask.FLIP_HORIZONTAL}
    cells = [[numbers.get(cell, int(cell)) for cell in row] for row in rows]
    tiles = [block, slope, hitmask.Tile(world.circle_texture(7), sensor=True), block]
    world.add_tilemap(tiles, cells, cell_size=(16, 16), layers=GROUND).id = LEVEL
    world.add(world.circle_texture(6, pivot="center"), 30, 20, layers=ACTORS).id = HERO
    world.add(world.rect_texture(30, 4, pivot="center"), 60, -6, layers=GROUND).id = LIFT
    world.rect_texture(2, 2, pivot="center")
    return world


def step(world, frame):
    sprites = {sprite.id: sprite for sprite in world.sprites}
    hero, level = sprites[HERO], sprites[LEVEL]
    sprites[LIFT].pose = (60 + frame * 0.375, -6, frame / 64, 1, 1)
    run = 1.7 if frame % 300 < 190 else -2.3
    hero.move_and_slide(run, -2.6 if frame % 40 < 8 else 1.9, up=(0, -1), step_height=2, layers=GROUND)
    if frame % 25 == 0:
        shot = world.add(world.textures[-1], hero.x, hero.y, layers=SHOTS, ignores=ACTORS | SHOTS, continuous=True)
        shot.id = SHOT + frame
    for shot in world.sprites[3:]:
        shot.position = (shot.x + 20.5, shot.y + 1.25)
    for a, b in world.events().began:
        if a.kind != "tile" or not b.alive:
            continue
        if b is hero and a.sensor:
            level.set_cell(*a.cell, 0)
        elif b is not hero and not a.sensor:
            level.erase_circle(b.x, b.y, 2.5)
            b.remove()


def main():
    frames = range(*map(int, sys.argv[1].split(":")))
    given = sys.stdin.buffer.read()
    world = hitmask.World.load(given) if given else build()
    checksums, saved = {}, None
    for frame in frames:
        step(world, frame)
        checksums[frame] = str(world.checksum())
        if frame == frames.start + 49:
            saved = world.save().hex()
    json.dump({"checksums": checksums, "saved": saved}, sys.stdout)


main()
