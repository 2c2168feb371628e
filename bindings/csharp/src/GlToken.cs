using System;

namespace Hitmask
{
    /// <summary>Names one attachment to a render thread. It is harmless once that, or its world, is gone.</summary>
    public readonly unsafe struct GlToken
    {
        internal GlToken(void* data)
        {
            Data = (IntPtr)data;
        }

        /// <summary>The native function that <see cref="Run"/> calls, for <c>IssuePluginEventAndData</c>.</summary>
        public static IntPtr Function => Native.hm_gl_get_render_event();

        /// <summary>The data to pass to <see cref="Function"/>, after the number of a <see cref="GlEvent"/>.</summary>
        public IntPtr Data { get; }

        /// <summary>
        /// Does the GL work that is waiting. Call it on the render thread, with the GL context current.
        /// </summary>
        public void Run(GlEvent glEvent) => Native.hm_gl_render_event((int)glEvent, (void*)Data);
    }
}
