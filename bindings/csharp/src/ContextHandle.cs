using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Hitmask
{
    /// <summary>Owns an <c>HmContext</c>, which it destroys once it is disposed and no call uses it.</summary>
    internal sealed unsafe class ContextHandle : SafeHandle
    {
        public ContextHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public int Create(HmContextDesc desc)
        {
            void* context;
            int status = Native.hm_context_create(&desc, &context);
            SetHandle((IntPtr)context);
            return status;
        }

        protected override bool ReleaseHandle()
        {
            // The library refuses every call from a thread that is inside a callback, even that of another context.
            if (Native.hm_context_destroy((void*)handle) == Native.HM_ERROR_BUSY)
            {
                ThreadPool.QueueUserWorkItem(context => Native.hm_context_destroy((void*)(IntPtr)context), handle);
            }
            return true;
        }
    }
}
