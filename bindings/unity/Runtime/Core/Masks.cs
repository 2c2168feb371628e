using System;
using System.Collections.Generic;
using System.Linq;

namespace Hitmask.Unity
{
    /// <summary>Makes each shape's mask once, and shares it until a part is dug into.</summary>
    internal sealed class Masks
    {
        // A larger rectangle or circle has texels larger than a pixel.
        private const int GreatestSide = 2048;

        private readonly Dictionary<Shape, Mask> shared = new Dictionary<Shape, Mask>();
        private readonly Dictionary<TextureId, List<Point>> outlines = new Dictionary<TextureId, List<Point>>();
        private readonly World world;
        private readonly PixelScale scale;
        private readonly Func<object, Frame> readFrame;

        public Masks(World world, PixelScale scale, Func<object, Frame> readFrame)
        {
            this.world = world;
            this.scale = scale;
            this.readFrame = readFrame;
        }

        public Mask Get(Shape shape)
        {
            Mask mask;
            if (shared.TryGetValue(shape, out mask)) return mask;
            return shared[shape] = shape.Image != null ? FromImage(shape) : FromSize(shape);
        }

        /// <summary>A frame of animation will be back, but a size that is animated would pile up masks.</summary>
        public void Release(Shape shape)
        {
            if (shape.Image == null) RemoveIfUnused(shape);
        }

        public void RemoveUnused()
        {
            foreach (var shape in shared.Keys.ToList()) RemoveIfUnused(shape);
        }

        public void Remove(TextureId texture)
        {
            world.Remove(texture);
            ForgetOutline(texture);
        }

        public List<Point> OutlineOf(Mask mask)
        {
            List<Point> ends;
            return outlines.TryGetValue(mask.Texture, out ends) ? ends : outlines[mask.Texture] = mask.Outline(world);
        }

        public void ForgetOutline(TextureId texture) => outlines.Remove(texture);

        private void RemoveIfUnused(Shape shape)
        {
            Mask mask;
            if (!shared.TryGetValue(shape, out mask) || world.GetInfo(mask.Texture).Sprites > 0) return;
            shared.Remove(shape);
            Remove(mask.Texture);
        }

        private Mask FromImage(Shape shape)
        {
            Frame frame = readFrame(shape.Image);
            var options = new TextureOptions
            {
                AlphaThreshold = shape.AlphaThreshold,
                PivotX = (float)frame.Pivot.X,
                PivotY = (float)frame.Pivot.Y,
            };
            var layout = new PixelLayout(frame.Width, frame.Height, PixelFormat.A8);
            var texture = world.TextureFromPixels(frame.Render(), layout, options);
            return new Mask(world, texture, Affine.Scale(1 / frame.PixelsPerUnit, 1 / frame.PixelsPerUnit));
        }

        private Mask FromSize(Shape shape)
        {
            int width = Texels(shape.Width), height = Texels(shape.Height);
            var texture = shape.IsCircle
                ? world.TextureFromCircle(width / 2f, TextureOptions.Centered)
                : world.TextureFromRect(width, height, TextureOptions.Centered);
            return new Mask(world, texture, Affine.Scale(shape.Width / width, shape.Height / height));
        }

        private int Texels(double units) => (int)Math.Max(1, Math.Min(Math.Round(units * scale.PerUnit), GreatestSide));
    }
}
