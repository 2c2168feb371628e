using System;
using System.Collections.Generic;
using System.Linq;
using Hitmask;
using static Expect;

internal static class BatchTests
{
    private static readonly SpritePose[] Poses =
        { new SpritePose(0, 50), new SpritePose(4, 50), new SpritePose(8, 50) };
    private static readonly SpriteMatrix[] Matrices =
        Poses.Select(pose => new SpriteMatrix(1, 0, 0, 1, pose.X, 70)).ToArray();
    private static readonly Segment[] Rays = { new Segment(50, 5, 150, 5), new Segment(50, 5, 0, 5) };

    public static void ArraysAreUsedUpToTheirCount() => Scene.With((scene, world) =>
    {
        var sprites = new SpriteId[3];
        world.Insert(scene.Square, Poses, sprites, new ulong[] { 7, 8, 9 }, count: 2);
        That(world.GetInfo(sprites[1]).UserData == 8 && sprites[2].IsNone);
        world.SetMatrices(sprites, Matrices, count: 2);
        world.SetPoses(sprites, Poses, count: 1);
        Items(sprites.Take(2).Select(sprite => world.GetInfo(sprite).Bounds.Y), 50, 70);
        var dot = world.TextureFromRect(1, 1);
        world.SetTextures(sprites, new[] { dot, scene.Square }, count: 2);

        var pixels = new long[3];
        world.CollidePairs(new[] { scene.A, sprites[0] }, new[] { scene.B, sprites[0] }, pixels);
        Items(pixels, 30, 1, 0);
        var rayHits = new RayHit[2];
        world.CastRays(Rays, rayHits);
        Items(rayHits.Select(hit => hit.Sprite), scene.Far, scene.B);
        var sweepHits = new SweepHit[2];
        world.Sweep(new[] { scene.Far, scene.Far }, new[] { new Move(5, 0), new Move(-99, 0) }, sweepHits);
        Items(sweepHits.Select(hit => hit.X), 105, 17);

        world.Remove(sprites, count: 2);
        world.Remove(new SpriteId[0]);
        Equal(world.GetInfo().Sprites, 3);
    });

#if !NO_SPANS
    public static void SpansMayBeSlices() => Scene.With((scene, world) =>
    {
        var all = new SpriteId[3];
        var sprites = new Span<SpriteId>(all, 1, 2);
        world.Insert(scene.Square, new ReadOnlySpan<SpritePose>(Poses, 1, 2), sprites, new ulong[] { 7, 8 });
        That(all[0].IsNone && world.GetInfo(all[2]).UserData == 8 && world.GetInfo(all[2]).Pose.X == 8);
        world.SetMatrices(sprites, new ReadOnlySpan<SpriteMatrix>(Matrices, 0, 2));
        world.SetPoses(sprites.Slice(1), new ReadOnlySpan<SpritePose>(Poses, 0, 1));
        Items(all.Skip(1).Select(sprite => world.GetInfo(sprite).Bounds.Y), 70, 50);

        var alpha = new byte[] { 0, 255, 0 };
        var layout = new PixelLayout(2, 1, PixelFormat.A8);
        var dot = world.TextureFromPixels(new ReadOnlySpan<byte>(alpha, 1, 2), layout);
        world.SetTextures(sprites, new[] { dot, dot });
        Equal(world.ReplaceTexels(dot, 0, 0, new ReadOnlySpan<byte>(alpha, 0, 2), layout).Width, 2);
        world.ReadTexels(dot, new Span<byte>(alpha, 1, 2));
        Items<byte>(alpha, 0, 0, 255);
        Refused(ErrorKind.Decode, () => world.TextureFromEncoded(new ReadOnlySpan<byte>(alpha)));
        var rgba = new byte[5];
        world.Draw(new View { Area = new PixelRect(8, 5, 1, 1) }, new Span<byte>(rgba, 1, 4));
        Items<byte>(rgba, 0, 255, 48, 48, 255);

        var pixels = new long[2];
        world.CollidePairs(sprites, sprites, pixels);
        Items(pixels, 1, 1);
        var rayHits = new RayHit[1];
        world.CastRays(new ReadOnlySpan<Segment>(Rays, 1, 1), rayHits);
        Equal(rayHits[0].Sprite, scene.B);
        var sweepHits = new SweepHit[1];
        world.Sweep(sprites.Slice(1), new[] { new Move(0, -99) }, sweepHits);
        Equal(sweepHits[0].Y, 10);
        world.Remove(sprites);
        Equal(world.GetInfo().Sprites, 3);
        Throws<ArgumentException>(() => world.CastRays(Rays, new Span<RayHit>(rayHits)), "hits has 1");
    });
#endif

    public static void ASteadyFrameMakesNoGarbage() => Scene.With((scene, world) =>
    {
        var poses = Enumerable.Range(0, 200).Select(i => new SpritePose(i % 20 * 11, 50 + i / 20 * 11)).ToArray();
        SpriteId[] sprites = new SpriteId[poses.Length], shots = new SpriteId[Poses.Length];
        world.Insert(scene.Square, poses, sprites);
        List<Pair> pairs = new List<Pair>();
        List<PairEvent> events = new List<PairEvent>();
        List<Hit> hits = new List<Hit>();
        var rayHits = new RayHit[Rays.Length];
        int frame = 0, found = 0;
        NoGarbage("A frame", 50, () =>
        {
            frame++;
            for (int i = 0; i < poses.Length; i += 2) poses[i].Angle = frame % 5;
            world.SetPoses(sprites, poses);
            world.Insert(scene.Square, Poses, shots);
            foreach (var pair in world.CollideAll(Scene.Counting, pairs)) found += pair.A == pair.B ? 0 : 1;
            world.CollideEvents(events);
            world.Collect(world.SubmitAll(), pairs);
            world.CollideCircle(50, 70, 20, new Filter { Layers = 1 }, hits);
            world.CastRays(Rays, rayHits);
            world.MoveAndSlide(scene.Far, 0, world.GetInfo(scene.Far).Pose.X % 2);
            world.Remove(shots);
        });
        That(found > 0 && events.Count > 0 && hits.Count > 0);
    });
}
