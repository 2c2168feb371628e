using System.Collections.Generic;

namespace Hitmask.Unity
{
    /// <summary>A texture of the library, and the size of its texels in the units of the body that uses it.</summary>
    internal readonly struct Mask
    {
        public readonly TextureId Texture;
        public readonly int Width, Height;
        public readonly Point Pivot;
        public readonly Affine TexelsToUnits;

        public Mask(World world, TextureId texture, Affine texelsToUnits)
        {
            var info = world.GetInfo(texture);
            Texture = texture;
            Width = info.Width;
            Height = info.Height;
            Pivot = new Point(info.PivotX, info.PivotY);
            TexelsToUnits = texelsToUnits;
        }

        /// <summary>255 for each solid texel and 0 for each other, in <c>alpha</c> if that is long enough.</summary>
        public byte[] Read(World world, byte[] alpha = null)
        {
            if (alpha == null || alpha.Length < Width * Height) alpha = new byte[Width * Height];
            world.ReadTexels(Texture, alpha);
            return alpha;
        }

        /// <summary>
        /// The ends of the lines between solid texels and others, two by two, in texels from the pivot.
        /// </summary>
        public List<Point> Outline(World world)
        {
            var ends = new List<Point>();
            byte[] alpha = Read(world);
            Trace(alpha, ends, isAlongRows: true);
            Trace(alpha, ends, isAlongRows: false);
            return ends;
        }

        private void Trace(byte[] alpha, List<Point> ends, bool isAlongRows)
        {
            for (int line = 0; line <= (isAlongRows ? Height : Width); line++)
            {
                bool wasEdge = false;
                for (int step = 0; step <= (isAlongRows ? Width : Height); step++)
                {
                    int x = isAlongRows ? step : line, y = isAlongRows ? line : step;
                    bool isSolidBefore = isAlongRows ? IsSolid(alpha, x, y - 1) : IsSolid(alpha, x - 1, y);
                    bool isEdge = IsSolid(alpha, x, y) != isSolidBefore;
                    if (isEdge != wasEdge) ends.Add(new Point(x - Pivot.X, y - Pivot.Y));
                    wasEdge = isEdge;
                }
            }
        }

        private bool IsSolid(byte[] alpha, int x, int y) =>
            x >= 0 && y >= 0 && x < Width && y < Height && alpha[y * Width + x] != 0;
    }
}
