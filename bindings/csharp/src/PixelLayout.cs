using System;

namespace Hitmask
{
    /// <summary>How an image lies in an array of bytes.</summary>
    public struct PixelLayout
    {
        /// <summary>Rows that follow each other with no gap, row 0 first.</summary>
        public PixelLayout(int width, int height, PixelFormat format = PixelFormat.Rgba8) : this()
        {
            Width = width;
            Height = height;
            Format = format;
        }

        /// <summary>From 1 to 16,384.</summary>
        public int Width { get; set; }

        /// <summary>From 1 to 16,384.</summary>
        public int Height { get; set; }

        /// <summary>The bytes of one pixel.</summary>
        public PixelFormat Format { get; set; }

        /// <summary>Bytes from the start of one row to that of the next; 0: no gap.</summary>
        public int Stride { get; set; }

        /// <summary>The last row comes first in the array.</summary>
        public bool BottomUp { get; set; }

        private int PixelSize
        {
            get
            {
                switch (Format)
                {
                    case PixelFormat.A8:
                        return 1;
                    case PixelFormat.Rgb8:
                    case PixelFormat.Bgr8:
                        return 3;
                    case PixelFormat.Rgba8:
                    case PixelFormat.Bgra8:
                    case PixelFormat.Argb8:
                    case PixelFormat.Abgr8:
                    case PixelFormat.Rgbx8:
                    case PixelFormat.Bgrx8:
                        return 4;
                    default:
                        throw new ArgumentException($"Format is {Format}; name a PixelFormat", nameof(Format));
                }
            }
        }

        /// <summary>Describes the bytes to the library, which cannot know how many there are.</summary>
        internal unsafe HmPixels Over(byte* pixels, int length)
        {
            uint width = Arguments.Unsigned(Width, nameof(Width)), height = Arguments.Unsigned(Height, nameof(Height));
            long row = (long)width * PixelSize;
            Arguments.Room(length, row, nameof(pixels));
            int stride = Stride == 0 ? (int)row : (int)Arguments.Unsigned(Stride, nameof(Stride));
            long lastRow = (long)stride * Math.Max(Height - 1, 0);
            Arguments.Room(length, lastRow + row, nameof(pixels));
            return new HmPixels
            {
                data = BottomUp ? pixels + lastRow : pixels,
                width = width,
                height = height,
                stride = BottomUp ? -stride : stride,
                format = (uint)Format,
            };
        }
    }
}
