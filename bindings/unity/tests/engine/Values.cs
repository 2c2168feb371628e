// This folder declares as much of Unity as the package uses, with just enough behaviour for the tests. It is not Unity.
// What is internal here has no counterpart there, and only the tests can reach it.

using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Hitmask.Unity.Tests")]

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 up => new Vector2(0, 1);
        public static Vector2 operator *(Vector2 a, float d) => new Vector2(a.x * d, a.y * d);
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
    }

    public struct Vector2Int
    {
        public Vector2Int(int x, int y) { this.x = x; this.y = y; }
        public int x { get; }
        public int y { get; }
    }

    public struct Vector3Int
    {
        public Vector3Int(int x, int y, int z) { this.x = x; this.y = y; this.z = z; }
        public int x { get; }
        public int y { get; }
        public int z { get; }
        public static implicit operator Vector3(Vector3Int v) => new Vector3(v.x, v.y, v.z);
        public override string ToString() => $"({x}, {y}, {z})";
    }

    /// <summary>The part that acts in the plane.</summary>
    public struct Matrix4x4
    {
        public float m00, m01, m03, m10, m11, m13;

        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => new Matrix4x4
        {
            m00 = a.m00 * b.m00 + a.m01 * b.m10,
            m01 = a.m00 * b.m01 + a.m01 * b.m11,
            m03 = a.m00 * b.m03 + a.m01 * b.m13 + a.m03,
            m10 = a.m10 * b.m00 + a.m11 * b.m10,
            m11 = a.m10 * b.m01 + a.m11 * b.m11,
            m13 = a.m10 * b.m03 + a.m11 * b.m13 + a.m13,
        };

        internal static Matrix4x4 Of(float x = 0, float y = 0, float degrees = 0, float scaleX = 1, float scaleY = 1)
        {
            float radians = degrees * (float)Math.PI / 180;
            float cos = (float)Math.Cos(radians), sin = (float)Math.Sin(radians);
            return new Matrix4x4
            {
                m00 = cos * scaleX, m01 = -sin * scaleY, m03 = x,
                m10 = sin * scaleX, m11 = cos * scaleY, m13 = y,
            };
        }
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) { this.width = width; this.height = height; }
        public float width { get; }
        public float height { get; }
    }

    public struct BoundsInt { public IEnumerable<Vector3Int> allPositionsWithin { get; internal set; } }

    public struct Color { public Color(float r, float g, float b) { } }

    public struct Color32 { public byte a; }

    public struct LayerMask
    {
        private int bits;
        public static implicit operator int(LayerMask mask) => mask.bits;
        public static implicit operator LayerMask(int bits) => new LayerMask { bits = bits };
    }

    public static class Mathf
    {
        public static int CeilToInt(float f) => (int)Math.Ceiling(f);
        public static int Clamp(int value, int min, int max) => Math.Max(min, Math.Min(value, max));
    }
}
