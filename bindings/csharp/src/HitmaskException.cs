using System;

namespace Hitmask
{
    /// <summary>A call that the library refused. It has changed nothing.</summary>
    public sealed class HitmaskException : Exception
    {
        /// <summary>Makes an exception of a kind.</summary>
        public HitmaskException(ErrorKind kind, string message) : base(message)
        {
            Kind = kind;
        }

        /// <summary>Why the call failed.</summary>
        public ErrorKind Kind { get; }

        /// <summary>What this thread's last call returned, as an exception; null if it succeeded.</summary>
        internal static unsafe HitmaskException Of(int status) =>
            status == Native.HM_OK ? null : new HitmaskException((ErrorKind)status, Utf8.Read(Native.hm_last_error()));
    }
}
