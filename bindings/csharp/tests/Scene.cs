using System;
using Hitmask;

/// <summary>
/// Three squares of 10 pixels, with user data 1 to 3: A and B share 30 pixels, and Far touches neither.
/// </summary>
internal sealed class Scene : IDisposable
{
    public static readonly Query Counting = new Query { CountPixels = true };

    public readonly World World;
    public readonly TextureId Square;
    public readonly SpriteId A, B, Far;

    public Scene(WorldOptions options = default)
    {
        World = new World(options);
        Square = World.TextureFromRect(10, 10);
        A = World.Insert(Square, userData: 1);
        B = World.Insert(Square, x: 7, userData: 2);
        Far = World.Insert(Square, x: 100, userData: 3);
    }

    public static void With(Action<Scene, World> test)
    {
        using (var scene = new Scene()) test(scene, scene.World);
    }

    public void Dispose() => World.Dispose();
}
