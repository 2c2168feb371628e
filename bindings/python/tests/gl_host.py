"""Opens a GL context with the toolkit that is named, and prints the answer of a query on it."""

import sys

import hitmask

match sys.argv[1]:
    case "pygame":
        import pygame

        pygame.display.set_mode((64, 64), pygame.OPENGL)
    case "pyglet":
        import pyglet

        window = pyglet.window.Window(64, 64)
    case "moderngl":
        import moderngl

        context = moderngl.create_context(standalone=True)
    case "glfw":
        import glfw

        glfw.init()
        glfw.make_context_current(glfw.create_window(64, 64, "hitmask", None, None))

with hitmask.World() as world:
    world.attach_gl()
    world.add_many(world.rect_texture(10, 10), [(0, 0), (7, 8)])
    print(world.collisions(count=True)[0].pixels, world.stats.backend, world.stats.gl_queries > 0)
    world.detach_gl()
