using UnityEngine;

namespace Hitmask.Unity
{
    internal static class Conversions
    {
        public static Point ToPoint(this Vector2 vector) => new Point(vector.x, vector.y);

        public static Vector2 ToVector(this Point point) => new Vector2((float)point.X, (float)point.Y);

        public static Cell ToCell(this Vector3Int cell) => new Cell(cell.x, cell.y, cell.z);

        /// <summary>As an orthographic camera that looks along z sees the plane z = 0.</summary>
        public static Affine ToAffine(this Matrix4x4 m) => new Affine(m.m00, m.m10, m.m01, m.m11, m.m03, m.m13);
    }
}
