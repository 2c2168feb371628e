namespace Hitmask
{
    /// <summary>What a draw callback is told.</summary>
    public readonly unsafe struct DrawInfo
    {
        private const int MatrixLength = 16;

        private readonly HmDrawInfo raw;

        internal DrawInfo(HmDrawInfo raw)
        {
            this.raw = raw;
        }

        /// <summary>The sprite's box, which fills the viewport with its least y at the bottom.</summary>
        public PixelRect Bounds => new PixelRect(raw.bounds);

        /// <summary>
        /// Writes the 16 numbers that take world pixels to clip space, for <c>glUniformMatrix4fv</c>.
        /// </summary>
        public void CopyWorldToClip(float[] matrix)
        {
            Arguments.Room(Arguments.NotNull(matrix, nameof(matrix)).Length, MatrixLength, nameof(matrix));
            var copy = raw;
            for (int i = 0; i < MatrixLength; i++) matrix[i] = copy.world_to_clip[i];
        }
    }
}
