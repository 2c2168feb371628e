using System;

namespace Hitmask.Unity
{
    /// <summary>A shape in the world, in pixels, with which bodies are dug into or filled.</summary>
    internal readonly struct Brush
    {
        private readonly float x, y, halfWidth, halfHeight;
        private readonly bool isCircle;
        private readonly Part part;

        private Brush(float x, float y, float halfWidth, float halfHeight, bool isCircle, Part part)
        {
            if (!(halfWidth >= 0 && halfHeight >= 0) || float.IsNaN(0 * (x + y + halfWidth + halfHeight)))
            {
                throw new ArgumentException(
                    $"the shape is {2 * halfWidth} by {2 * halfHeight} pixels at ({x}, {y}); "
                    + "give it a finite place, and a finite size of 0 or more");
            }
            this.x = x;
            this.y = y;
            this.halfWidth = halfWidth;
            this.halfHeight = halfHeight;
            this.isCircle = isCircle;
            this.part = part;
        }

        public static Brush Circle(PixelScale scale, Point center, double radius) =>
            Of(scale, center, new Point(2 * radius, 2 * radius), isCircle: true);

        public static Brush Box(PixelScale scale, Point center, Point size) => Of(scale, center, size, isCircle: false);

        public static Brush Of(Body collider)
        {
            Part part = collider.Stage.Queries.Subject(collider);
            PixelRect box = collider.Stage.World.GetInfo(part.Sprite).Bounds;
            float halfWidth = box.Width / 2f, halfHeight = box.Height / 2f;
            return new Brush(box.X + halfWidth, box.Y + halfHeight, halfWidth, halfHeight, false, part);
        }

        /// <summary>
        /// Changes the parts of a body that lie under the brush, and returns whether any texel changed.
        /// </summary>
        public bool Paint(Body body, bool isSolid)
        {
            body.Stage.Sync(body);
            bool hasChanged = false;
            foreach (Part target in body.Parts.Values)
            {
                if (target.IsPlaced && target != part && IsNear(target)) hasChanged |= Paint(target, isSolid);
            }
            return hasChanged;
        }

        private static Brush Of(PixelScale scale, Point center, Point size, bool isCircle) => new Brush(
            scale.ToPixels(center.X), scale.ToPixels(center.Y), scale.ToPixels(size.X / 2), scale.ToPixels(size.Y / 2),
            isCircle, null);

        /// <summary>
        /// By the whole mask's box. The library's own holds only what is solid, and a fill goes beyond it.
        /// </summary>
        private bool IsNear(Part target)
        {
            Mask mask = target.Mask;
            double perUnit = target.Body.Stage.Scale.PerUnit, u = mask.Width / 2.0, v = mask.Height / 2.0;
            Affine to = Affine.Scale(perUnit, perUnit) * target.ToWorld;
            Point center = to.Apply(u - mask.Pivot.X, v - mask.Pivot.Y);
            return Math.Abs(center.X - x) <= halfWidth + Math.Abs(to.A) * u + Math.Abs(to.C) * v + 1
                && Math.Abs(center.Y - y) <= halfHeight + Math.Abs(to.B) * u + Math.Abs(to.D) * v + 1;
        }

        private bool Paint(Part target, bool isSolid)
        {
            Stage stage = target.Body.Stage;
            if (!target.OwnsMask)
            {
                var clone = stage.World.CloneTexture(target.Mask.Texture);
                stage.Placer.SetMask(target, new Mask(stage.World, clone, target.Mask.TexelsToUnits), isOwn: true);
            }
            stage.Masks.ForgetOutline(target.Mask.Texture);
            return !Paint(stage.World, target.Sprite, isSolid).IsEmpty;
        }

        private PixelRect Paint(World world, SpriteId sprite, bool isSolid)
        {
            if (part != null)
            {
                return isSolid ? world.FillSprite(sprite, part.Sprite) : world.EraseSprite(sprite, part.Sprite);
            }
            if (isCircle)
            {
                return isSolid ? world.FillCircle(sprite, x, y, halfWidth) : world.EraseCircle(sprite, x, y, halfWidth);
            }
            float left = x - halfWidth, bottom = y - halfHeight;
            return isSolid
                ? world.FillRect(sprite, left, bottom, 2 * halfWidth, 2 * halfHeight)
                : world.EraseRect(sprite, left, bottom, 2 * halfWidth, 2 * halfHeight);
        }
    }
}
