using System;
using System.Runtime.CompilerServices;

namespace Hitmask.Unity
{
    /// <summary>What a mask is made from, and the key by which it is shared. The default is no shape.</summary>
    internal readonly struct Shape : IEquatable<Shape>
    {
        /// <summary>The engine's sprite; null for a rectangle or a circle.</summary>
        public readonly object Image;

        public readonly int AlphaThreshold;
        public readonly bool IsCircle;

        /// <summary>Of a rectangle or a circle, in units.</summary>
        public readonly double Width, Height;

        private Shape(object image, int alphaThreshold, bool isCircle, double width, double height)
        {
            Image = image;
            AlphaThreshold = alphaThreshold;
            IsCircle = isCircle;
            Width = width;
            Height = height;
        }

        public bool IsNone => Image == null && !(Width > 0 && Height > 0);

        public static Shape Of(object image, int alphaThreshold) => new Shape(image, alphaThreshold, false, 0, 0);

        public static Shape Rectangle(double width, double height) => new Shape(null, 0, false, width, height);

        public static Shape Circle(double radius) => new Shape(null, 0, true, 2 * radius, 2 * radius);

        public bool Equals(Shape other) =>
            ReferenceEquals(Image, other.Image) && AlphaThreshold == other.AlphaThreshold
            && IsCircle == other.IsCircle && Width.Equals(other.Width) && Height.Equals(other.Height);

        public override bool Equals(object other) => other is Shape && Equals((Shape)other);

        public override int GetHashCode() =>
            unchecked(RuntimeHelpers.GetHashCode(Image) + Width.GetHashCode() * 31 + Height.GetHashCode());
    }
}
