using System;

namespace Hitmask.Unity
{
    /// <summary>The alpha of one of the engine's textures, a byte a texel, with the bottom row first.</summary>
    internal sealed class Atlas
    {
        public int Width, Height;
        public byte[] Alpha;

        public byte At(double u, double v) => Alpha[Index(v, Height) * Width + Index(u, Width)];

        private static int Index(double fraction, int size) => Math.Max(0, Math.Min((int)(fraction * size), size - 1));
    }

    /// <summary>
    /// One of the engine's sprites, as its mesh. That is what gets drawn, however a packer turned, trimmed or scaled
    /// the picture, and it leaves out the neighbours that a tight packing puts inside the picture's rectangle.
    /// </summary>
    internal sealed class Frame
    {
        // A texel's centre on the edge between two triangles must not fall out of both.
        private const double Slack = 1e-6;

        public Atlas Atlas;
        public int Width, Height;
        public double PixelsPerUnit;

        /// <summary>In texels from the bottom left corner.</summary>
        public Point Pivot;

        /// <summary>In units from the pivot.</summary>
        public Point[] Vertices;

        public Point[] Uvs;
        public ushort[] Triangles;

        /// <summary>The alpha of the upright, untrimmed picture, with the bottom row first.</summary>
        public byte[] Render()
        {
            var alpha = new byte[Width * Height];
            for (int i = 0; i + 2 < Triangles.Length; i += 3)
            {
                Fill(alpha, Triangles[i], Triangles[i + 1], Triangles[i + 2]);
            }
            return alpha;
        }

        private Point InTexels(int vertex) =>
            new Point(Vertices[vertex].X * PixelsPerUnit + Pivot.X, Vertices[vertex].Y * PixelsPerUnit + Pivot.Y);

        private void Fill(byte[] alpha, int first, int second, int third)
        {
            Point a = InTexels(first), b = InTexels(second), c = InTexels(third);
            double area = Cross(a, b, c.X, c.Y);
            if (area == 0) return;
            int left = First(a.X, b.X, c.X), right = End(a.X, b.X, c.X, Width), top = End(a.Y, b.Y, c.Y, Height);
            for (int y = First(a.Y, b.Y, c.Y); y < top; y++)
            for (int x = left; x < right; x++)
            {
                double ofA = Cross(b, c, x + 0.5, y + 0.5) / area, ofB = Cross(c, a, x + 0.5, y + 0.5) / area;
                double ofC = 1 - ofA - ofB;
                if (ofA < -Slack || ofB < -Slack || ofC < -Slack) continue;
                alpha[y * Width + x] = Atlas.At(
                    ofA * Uvs[first].X + ofB * Uvs[second].X + ofC * Uvs[third].X,
                    ofA * Uvs[first].Y + ofB * Uvs[second].Y + ofC * Uvs[third].Y);
            }
        }

        private static double Cross(Point from, Point to, double x, double y) =>
            (to.X - from.X) * (y - from.Y) - (to.Y - from.Y) * (x - from.X);

        private static int First(double a, double b, double c) => (int)Math.Max(0, Math.Min(a, Math.Min(b, c)));

        private static int End(double a, double b, double c, int size) =>
            (int)Math.Min(size, Math.Max(a, Math.Max(b, c)) + 1);
    }
}
