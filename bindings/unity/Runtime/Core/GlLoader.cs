using System;
using System.Runtime.InteropServices;

namespace Hitmask.Unity
{
    /// <summary>Finds the functions of the GL context that is current, in the way of the player's platform.</summary>
    internal static class GlLoader
    {
#if UNITY_STANDALONE_WIN
        public static IntPtr Load(string name)
        {
            // The functions of OpenGL 1.1 are exports of the DLL. For them, drivers give a number from -1 to 3.
            IntPtr address = wglGetProcAddress(name);
            bool isMissing = (long)address >= -1 && (long)address <= 3;
            return isMissing ? GetProcAddress(GetModuleHandleA("opengl32"), name) : address;
        }

        [DllImport("opengl32")] private static extern IntPtr wglGetProcAddress(string name);
        [DllImport("kernel32")] private static extern IntPtr GetModuleHandleA(string name);
        [DllImport("kernel32")] private static extern IntPtr GetProcAddress(IntPtr module, string name);
#elif UNITY_STANDALONE_OSX
        private static readonly IntPtr AnyLibrary = new IntPtr(-2);

        public static IntPtr Load(string name) => dlsym(AnyLibrary, name);

        [DllImport("/usr/lib/libSystem.dylib")] private static extern IntPtr dlsym(IntPtr library, string name);
#elif UNITY_STANDALONE_LINUX
        [DllImport("libGL.so.1", EntryPoint = "glXGetProcAddressARB")] public static extern IntPtr Load(string name);
#elif UNITY_ANDROID
        [DllImport("EGL", EntryPoint = "eglGetProcAddress")] public static extern IntPtr Load(string name);
#else
        public static IntPtr Load(string name) =>
            throw new PlatformNotSupportedException("there is no way to find GL's functions on this platform");
#endif
    }
}
