"""Asteroids in pygame. Everything turns freely, and no mask is ever rotated. Arrows steer, and space fires."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass

import hitmask
import pygame
from pygame import Vector2

SIZE = 800, 600
SHIP, ROCK, SHOT = 1, 2, 4


@dataclass
class Art:
    image: pygame.Surface
    texture: hitmask.Texture


@dataclass(eq=False)
class Thing:
    art: Art
    position: Vector2
    velocity: Vector2
    angle: float = 0
    spin: float = 0
    scale: float = 1
    frames_left: float = math.inf


class Game:
    def __init__(self, world: hitmask.World, seed: int | None = None) -> None:
        self.world, self.rng = world, random.Random(seed)
        self.things: dict[Thing, hitmask.Sprite] = {}
        self.score = self.crashes = self.cooldown = 0
        crags = [Vector2(self.rng.uniform(18, 48), 0).rotate(degrees) + (48, 48) for degrees in range(0, 360, 24)]
        self.rock_art = self.paint("tan", crags)
        self.shot_art = self.paint("yellow", [Vector2(0, 0), Vector2(9, 1), Vector2(0, 2)])
        ship_art = self.paint("white", [Vector2(0, 0), Vector2(32, 12), Vector2(0, 24), Vector2(10, 12)])
        self.ship = Thing(ship_art, Vector2(SIZE) / 2, Vector2())
        self.add(self.ship, SHIP)

    def paint(self, color: str, outline: list[Vector2]) -> Art:
        size = max(point.x for point in outline) + 1, max(point.y for point in outline) + 1
        image = pygame.Surface(size, pygame.SRCALPHA)
        pygame.draw.polygon(image, color, outline)
        return Art(image, self.world.texture(image, pivot="center"))

    def add(self, thing: Thing, layer: int) -> None:
        ignores = ROCK if layer == ROCK else SHIP | SHOT
        self.things[thing] = self.world.add(thing.art.texture, data=thing, layers=layer, ignores=ignores)

    def add_rock(self, position: Vector2, scale: float) -> None:
        velocity = Vector2(1.5 / scale, 0).rotate(self.rng.uniform(0, 360))
        self.add(Thing(self.rock_art, position.copy(), velocity, spin=self.rng.uniform(-0.04, 0.04), scale=scale), ROCK)

    def step(self, turn: int, thrust: bool, fire: bool) -> None:
        self.steer(turn, thrust, fire)
        while sum(thing.art is self.rock_art for thing in self.things) < 10:
            self.add_rock(Vector2(self.rng.uniform(0, SIZE[0]), 0), 1.2)
        for thing in list(self.things):
            x, y = thing.position + thing.velocity
            thing.position.update(x % SIZE[0], y % SIZE[1])
            thing.angle += thing.spin
            thing.frames_left -= 1
            if thing.frames_left < 0:
                self.things.pop(thing).remove()
        poses = [(*thing.position, thing.angle, thing.scale, thing.scale) for thing in self.things]
        self.world.set_poses(self.things.values(), poses)
        for rock, other, _ in self.world.collisions(ROCK, SHIP | SHOT):
            if rock.alive and other.alive:
                self.hit(rock.data, other.data)

    def steer(self, turn: int, thrust: bool, fire: bool) -> None:
        ship = self.ship
        ahead = Vector2(1, 0).rotate_rad(ship.angle)
        ship.spin, ship.velocity = 0.07 * turn, 0.99 * ship.velocity + 0.15 * thrust * ahead
        self.cooldown -= 1
        if fire and self.cooldown <= 0:
            self.cooldown = 12
            self.add(Thing(self.shot_art, ship.position + 16 * ahead, 8 * ahead, ship.angle, frames_left=60), SHOT)

    def hit(self, rock: Thing, other: Thing) -> None:
        self.things.pop(rock).remove()
        if other is self.ship:
            self.crashes += 1
            return
        self.score += 1
        self.things.pop(other).remove()
        for _ in range(2 if rock.scale > 0.5 else 0):
            self.add_rock(rock.position, 0.6 * rock.scale)

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill("black")
        for thing in self.things:
            # pygame turns the other way, and in degrees.
            image = pygame.transform.rotozoom(thing.art.image, -math.degrees(thing.angle), thing.scale)
            screen.blit(image, image.get_rect(center=thing.position))


def main() -> None:
    screen, clock = pygame.display.set_mode(SIZE), pygame.time.Clock()
    with hitmask.World() as world:
        game = Game(world)
        while all(event.type != pygame.QUIT for event in pygame.event.get()):
            keys = pygame.key.get_pressed()
            game.step(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_UP], keys[pygame.K_SPACE])
            game.draw(screen)
            pygame.display.set_caption(f"Rocks shot: {game.score}   Crashes: {game.crashes}")
            pygame.display.flip()
            clock.tick(60)
    pygame.quit()


if __name__ == "__main__":
    main()
