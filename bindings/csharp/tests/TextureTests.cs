using System;
using System.IO;
using System.Linq;
using Hitmask;
using static Expect;

internal static class TextureTests
{
    private static string Read(World world, TextureId texture)
    {
        var info = world.GetInfo(texture);
        var alpha = new byte[info.Width * info.Height];
        world.ReadTexels(texture, alpha);
        return string.Concat(alpha.Select(value => value == 255 ? '#' : '.'));
    }

    public static void PixelsFollowTheirLayout() => Scene.With((scene, world) =>
    {
        var pixels = new byte[] { 255, 0, 9, 100, 200 };
        var layout = new PixelLayout(2, 2, PixelFormat.A8) { Stride = 3 };
        Equal(Read(world, world.TextureFromPixels(pixels, layout)), "#..#");
        layout.BottomUp = true;
        Equal(Read(world, world.TextureFromPixels(pixels, layout, new TextureOptions { AlphaThreshold = 50 })), "###.");

        var colours = new byte[] { 0, 0, 0, 1, 2, 3 };
        var rgb = new PixelLayout(2, 1, PixelFormat.Rgb8);
        Equal(Read(world, world.TextureFromPixels(colours, rgb)), "##");
        Equal(Read(world, world.TextureFromPixels(colours, rgb, new TextureOptions { ColorKey = 0 })), ".#");
    });

    public static void EveryFormatNeedsExactlyItsBytes() => Scene.With((scene, world) =>
    {
        foreach (PixelFormat format in Enum.GetValues(typeof(PixelFormat)))
        {
            int size = 6 * (format.ToString().Length - 1);
            var layout = new PixelLayout(3, 2, format);
            Equal(Read(world, world.TextureFromPixels(Enumerable.Repeat((byte)255, size).ToArray(), layout)), "######");
            Throws<ArgumentException>(() => world.TextureFromPixels(new byte[size - 1], layout), $"give it {size}");
        }
    });

    public static void AFileGoesThereAndBackUnderAnyName() => Scene.With((scene, world) =>
    {
        string path = Path.Combine(Path.GetTempPath(), $"é猫{Guid.NewGuid()}.png");
        world.DrawPng(new View { Area = new PixelRect(15, 0, 4, 1) }, path);
        Equal(Read(world, world.TextureFromFile(path)), "##..");
        Equal(Read(world, world.TextureFromEncoded(File.ReadAllBytes(path))), "##..");
        File.Delete(path);
        Refused(ErrorKind.Io, () => world.TextureFromFile(path), "é猫");
        Refused(ErrorKind.Decode, () => world.TextureFromEncoded(new byte[] { 1, 2, 3 }));
        Throws<ArgumentException>(() => world.TextureFromFile("a\0b"), "NUL");
    });

    public static void FramesAreCutFromASheet() => Scene.With((scene, world) =>
    {
        var sheet = world.TextureFromPixels(new byte[] { 255, 0, 255, 255 }, new PixelLayout(4, 1, PixelFormat.A8));
        var frames = world.TexturesFromSheet(sheet, new Sheet { FrameWidth = 2, FrameHeight = 1 });
        Items(frames.Select(frame => Read(world, frame)), "#.", "##");
        var region = new AtlasRegion { Rect = new PixelRect(0, 0, 2, 1), Turn = Turn.Clockwise };
        var turned = world.TextureFromRegion(sheet, region, TextureOptions.Centered);
        Equal(Read(world, turned), ".#");
        Equal(world.GetInfo(turned).PivotY, 1);
        world.Remove(sheet);
        Items(world.GetTextures(), scene.Square, frames[0], frames[1], turned);
        Refused(ErrorKind.InUse, () => world.Remove(scene.Square));
    });

    public static void TerrainIsDugAndFilled() => Scene.With((scene, world) =>
    {
        var ground = world.CloneTexture(scene.Square);
        world.SetTexture(scene.A, ground);
        Equal(world.EraseRect(scene.A, 1, 2, 3, 4), new PixelRect(1, 2, 3, 4));
        Equal(world.FillRect(scene.A, 0, 0, 10, 10), new PixelRect(1, 2, 3, 4));
        Equal(world.EraseCircle(scene.A, 5, 5, 1), new PixelRect(4, 4, 2, 2));
        Equal(world.FillCircle(scene.A, 5, 5, 3), new PixelRect(4, 4, 2, 2));
        Equal(world.EraseSprite(scene.A, scene.B), new PixelRect(7, 0, 3, 10));
        Equal(world.FillSprite(scene.A, scene.B), new PixelRect(7, 0, 3, 10));
        That(world.FillSprite(scene.A, scene.B).IsEmpty);

        var layout = new PixelLayout(2, 1, PixelFormat.A8);
        Equal(world.ReplaceTexels(ground, 3, 4, new byte[] { 255, 0 }, layout), new PixelRect(4, 4, 1, 1));
        var alpha = new byte[2];
        world.ReadTexels(ground, alpha, new PixelRect(3, 4, 2, 1));
        Items<byte>(alpha, 255, 0);
        Equal(world.CollidePair(scene.B, scene.B), 100);
    });

    public static void TheWorldIsDrawn() => Scene.With((scene, world) =>
    {
        var rgba = new byte[8];
        world.Draw(new View { Area = new PixelRect(6, 5, 2, 1) }, rgba);
        Items<byte>(rgba, 128, 160, 192, 255, 255, 48, 48, 255);
    });
}
