namespace Hitmask.Unity
{
    /// <summary>
    /// A collider's shape, a tile or a bullet: one sprite of the library, whose user data is the slot.
    /// </summary>
    internal sealed class Part
    {
        public readonly int Slot;

        // What the engine asked for.
        public Body Body;
        public Cell Key;
        public Shape Shape;
        public Affine Local;
        public bool IsChanged, IsRemoved, IsKept;

        // What the library has.
        public SpriteId Sprite;
        public Shape MaskShape;
        public Mask Mask;
        public bool OwnsMask, IsPlaced, IsShown;

        /// <summary>The number of queries for events that began before it was removed.</summary>
        public long RemovedAfter;

        public Part(int slot)
        {
            Slot = slot;
        }

        /// <summary>From texels, counted from the pivot, to world units.</summary>
        public Affine ToWorld => Body.Transform * Local * Mask.TexelsToUnits;

        public void Show(World world, bool isShown)
        {
            if (isShown != IsShown) world.SetEnabled(Sprite, isShown);
            IsShown = isShown;
        }
    }
}
