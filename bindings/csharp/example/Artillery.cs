// Shells fly in arcs and dig craters in a hill. It prints each impact, and draws what is left to a PNG file.

using System;
using Hitmask;

internal static class Artillery
{
    private const float Gravity = 0.25f, CraterRadius = 14;

    private static void Main(string[] arguments)
    {
        using (var world = new World())
        {
            SpriteId hill = world.Insert(world.TextureFromCircle(120, TextureOptions.Centered), x: 200, y: 220);
            SpriteId shell = world.Insert(world.TextureFromCircle(2, TextureOptions.Centered));

            for (int shot = 1; shot <= 5; shot++)
            {
                SweepHit hit = Fire(world, shell, vx: 2 + 0.6f * shot, vy: -6);
                if (!hit.Found)
                {
                    Console.WriteLine($"Shot {shot} missed.");
                    continue;
                }
                world.EraseCircle(hill, hit.X, hit.Y, CraterRadius);
                long left = world.CollidePair(hill, hill);
                Console.WriteLine($"Shot {shot} hit at ({hit.X:F0}, {hit.Y:F0}); {left} pixels are left.");
            }

            string path = arguments.Length > 0 ? arguments[0] : "artillery.png";
            world.DrawPng(new View { Area = new PixelRect(0, 0, 400, 220) }, path);
            Console.WriteLine($"Wrote {path}.");
        }
    }

    private static SweepHit Fire(World world, SpriteId shell, float vx, float vy)
    {
        world.SetPosition(shell, 10, 120);
        while (true)
        {
            // A sweep cannot pass through anything, however fast the shell falls.
            SweepHit hit = world.Sweep(shell, vx, vy += Gravity);
            world.SetPosition(shell, hit.X, hit.Y);
            if (hit.Found || hit.Y > 220) return hit;
        }
    }
}
