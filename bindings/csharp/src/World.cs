using System;
using System.Collections.Generic;
using System.Threading;
using static Hitmask.Native;

namespace Hitmask
{
    /// <summary>
    /// Textures and sprites, and the questions about them. One thread at a time uses a world, and any thread may. A
    /// query that gives a list makes a new one, or empties and fills <c>into</c>, which makes no garbage.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly ContextHandle handle = new ContextHandle();
        private readonly Callbacks callbacks = new Callbacks();
        private volatile bool isDisposed;
        private int isBusy;

        /// <summary>Makes an empty world that tests pixels on the CPU.</summary>
        public World(WorldOptions options = default)
        {
            if (hm_version() < (HM_VERSION_MAJOR << 16 | HM_VERSION_MINOR << 8 | HM_VERSION_PATCH))
            {
                throw new HitmaskException(
                    ErrorKind.Unsupported, $"the native library is {Version}, older than this binding; update it");
            }
            Check(handle.Create(options.ToDesc()));
        }

        /// <summary>The version of the native library, such as "0.1.0".</summary>
        public static string Version => Utf8.Read(hm_version_string());

        /// <summary>
        /// Frees the world and all that it holds, at once or when the call that is using it returns. It makes no call
        /// on a host's GL context: <see cref="DetachGl"/> first.
        /// </summary>
        public void Dispose()
        {
            isDisposed = true;
            handle.Dispose();
        }

        /// <summary>What the world holds and what it runs on.</summary>
        public WorldInfo GetInfo()
        {
            var info = HmContextInfo.Init;
            using (var call = Enter()) Check(hm_context_get_info(call.Context, &info));
            return new WorldInfo(info);
        }

        /// <summary>
        /// What the last query for pairs or events did, counting a submitted one when it is collected.
        /// </summary>
        public Stats GetStats()
        {
            var stats = HmStats.Init;
            using (var call = Enter()) Check(hm_context_get_stats(call.Context, &stats));
            return new Stats(stats);
        }

        /// <summary>All sprites, disabled ones too, in the order of their insertion.</summary>
        public List<SpriteId> GetSprites(List<SpriteId> into = null)
        {
            ulong* sprites;
            UIntPtr count;
            using (var call = Enter())
            {
                Check(hm_context_get_sprites(call.Context, &sprites, &count));
                return Results.Copy(sprites, count, into);
            }
        }

        /// <summary>All textures, in the order in which they were made.</summary>
        public List<TextureId> GetTextures(List<TextureId> into = null)
        {
            ulong* textures;
            UIntPtr count;
            using (var call = Enter())
            {
                Check(hm_context_get_textures(call.Context, &textures, &count));
                return Results.Copy(textures, count, into);
            }
        }

        private static void Check(int status)
        {
            if (status != HM_OK) throw HitmaskException.Of(status);
        }

        /// <summary>Ends a call that may have run callbacks. What one threw is the cause of any failure.</summary>
        private void Finish(HitmaskException failure)
        {
            callbacks.Take()?.Throw();
            if (failure != null) throw failure;
        }

        /// <summary>
        /// The library's own guard ends with its call. This one lasts until the results are copied, so no other thread
        /// can overwrite or free them.
        /// </summary>
        private Call Enter()
        {
            if (isDisposed) throw new ObjectDisposedException(nameof(World));
            if (Interlocked.Exchange(ref isBusy, 1) != 0)
            {
                throw new HitmaskException(
                    ErrorKind.Busy,
                    "another call is using the world; use it from one thread at a time, and never from its callbacks");
            }
            bool isHeld = false;
            try
            {
                handle.DangerousAddRef(ref isHeld);
                return new Call(this);
            }
            finally
            {
                if (!isHeld) Volatile.Write(ref isBusy, 0);
            }
        }

        private readonly struct Call : IDisposable
        {
            private readonly World world;

            public Call(World world)
            {
                this.world = world;
            }

            public void* Context => (void*)world.handle.DangerousGetHandle();

            public void Dispose()
            {
                Volatile.Write(ref world.isBusy, 0);
                world.handle.DangerousRelease();
            }
        }
    }
}
