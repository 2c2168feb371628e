using System.Threading;
using static Hitmask.Native;

namespace Hitmask
{
    /// <summary>
    /// Textures and sprites, and the questions about them. One thread at a time uses a world, and any thread may. Other
    /// threads can ask at the same time through <see cref="CreateReader"/>.
    /// </summary>
    public sealed unsafe partial class World : WorldQueries
    {
        private readonly Callbacks callbacks = new Callbacks();

        /// <summary>Makes an empty world that tests pixels on the CPU.</summary>
        public World(WorldOptions options = default) : base(Supported(options)) { }

        /// <summary>The version of the native library, such as "0.2.0".</summary>
        public static string Version => Utf8.Read(hm_version_string());

        /// <summary>Makes a reader of this world. Several threads may call this at once.</summary>
        public WorldReader CreateReader() => new WorldReader(this);

        /// <summary>What a callback threw is the cause of any failure.</summary>
        internal override void Finish(HitmaskException failure)
        {
            callbacks.Take()?.Throw();
            base.Finish(failure);
        }

        private static WorldOptions Supported(WorldOptions options)
        {
            if (hm_version() >= (HM_VERSION_MAJOR << 16 | HM_VERSION_MINOR << 8 | HM_VERSION_PATCH)) return options;
            throw new HitmaskException(
                ErrorKind.Unsupported, $"the native library is {Version}, older than this binding; update it");
        }

        /// <summary>
        /// Whether to make again the second of two changes that belong together. A reader that began a call between
        /// them has had it refused, and the first must not stand alone.
        /// </summary>
        private static bool MustRepeat(int status)
        {
            if (status == HM_ERROR_BUSY) Thread.Yield();
            return status == HM_ERROR_BUSY;
        }
    }
}
