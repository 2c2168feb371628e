using System;
using System.Collections.Generic;

namespace Hitmask.Unity
{
    /// <summary>Brings the library up to date with the parts that changed. All their poses cross in one call.</summary>
    internal sealed class Placer
    {
        private const string TooSmall =
            "This shape is less than one collision pixel across, so it may collide with nothing. "
            + "Raise Pixels Per Unit in the Hitmask settings, or give it a larger shape.";

        private readonly List<Part> changed = new List<Part>();
        private readonly List<Part> batch = new List<Part>();
        private readonly World world;
        private readonly Masks masks;
        private readonly PixelScale scale;
        private SpriteId[] sprites = new SpriteId[0];
        private SpriteMatrix[] matrices = new SpriteMatrix[0];

        public Placer(World world, Masks masks, PixelScale scale)
        {
            this.world = world;
            this.masks = masks;
            this.scale = scale;
        }

        public void Change(Part part)
        {
            if (!part.IsChanged) changed.Add(part);
            part.IsChanged = true;
        }

        public void Remove(Part part)
        {
            if (part.Sprite.IsNone) return;
            world.Remove(part.Sprite);
            ReleaseMask(part);
            part.Sprite = default;
            part.MaskShape = default;
            part.IsPlaced = part.IsShown = false;
        }

        /// <summary>A part that the library refuses is left out with a warning, and the others go on.</summary>
        public void Flush()
        {
            if (sprites.Length < changed.Count)
            {
                sprites = new SpriteId[2 * changed.Count];
                matrices = new SpriteMatrix[sprites.Length];
            }
            batch.Clear();
            foreach (Part part in changed)
            {
                part.IsChanged = false;
                if (part.IsRemoved || !TryDress(part)) continue;
                sprites[batch.Count] = part.Sprite;
                matrices[batch.Count] = scale.ToMatrix(part.ToWorld);
                batch.Add(part);
            }
            changed.Clear();

            bool arePlaced = TryPlaceAll();
            for (int i = 0; i < batch.Count; i++)
            {
                Part part = batch[i];
                if (!arePlaced && !TryPlace(part, matrices[i])) continue;
                part.IsPlaced = true;
                part.Show(world, part.Body.IsEnabled);
                if (IsUnderOnePixel(part.Mask, matrices[i])) part.Body.Warn(nameof(TooSmall), TooSmall);
            }
        }

        /// <summary>Gives a part the mask of its shape, or a clone of that to own.</summary>
        public void SetMask(Part part, Mask mask, bool isOwn)
        {
            Body body = part.Body;
            if (part.Sprite.IsNone)
            {
                part.Sprite = world.Insert(
                    mask.Texture, 0, 0, (ulong)part.Slot, body.Layers, body.Ignores, body.MinPixels, enabled: false);
            }
            else
            {
                world.SetTexture(part.Sprite, mask.Texture);
                ReleaseMask(part);
            }
            part.Mask = mask;
            part.MaskShape = part.Shape;
            part.OwnsMask = isOwn;
        }

        private static bool IsUnderOnePixel(Mask mask, SpriteMatrix matrix) =>
            (double)mask.Width * mask.Width * (matrix.A * matrix.A + matrix.B * matrix.B) < 0.999
            || (double)mask.Height * mask.Height * (matrix.C * matrix.C + matrix.D * matrix.D) < 0.999;

        private void ReleaseMask(Part part)
        {
            if (part.OwnsMask) masks.Remove(part.Mask.Texture);
            else masks.Release(part.MaskShape);
        }

        private bool TryDress(Part part)
        {
            try
            {
                if (!part.Shape.Equals(part.MaskShape)) SetMask(part, masks.Get(part.Shape), isOwn: false);
                return true;
            }
            catch (Exception refusal) when (refusal is HitmaskException || refusal is InvalidOperationException)
            {
                return LeaveOut(part, refusal);
            }
        }

        private bool TryPlaceAll()
        {
            try
            {
                world.SetMatrices(sprites, matrices, batch.Count);
                return true;
            }
            catch (HitmaskException)
            {
                // Placing them one by one finds those at fault.
                return false;
            }
        }

        private bool TryPlace(Part part, SpriteMatrix matrix)
        {
            try
            {
                world.SetMatrix(part.Sprite, matrix);
                return true;
            }
            catch (HitmaskException refusal)
            {
                return LeaveOut(part, refusal);
            }
        }

        private bool LeaveOut(Part part, Exception refusal)
        {
            part.IsPlaced = false;
            part.Show(world, false);
            part.Body.Warn(nameof(LeaveOut), $"This shape does not collide until it changes: {refusal.Message}");
            return false;
        }
    }
}
