using System;
using System.Runtime.InteropServices;

/// <summary>A host's GL context with no window, current on the thread that made it.</summary>
internal sealed class Gl : IDisposable
{
    private const string Egl = "libEGL.so.1", Functions = "libGL.so.1";
    private const uint Surfaceless = 0x31DD, OpenGl = 0x30A2, Texture2D = 0x0DE1, Rgba = 0x1908, Bytes = 0x1401;
    private const int Major = 0x3098, Minor = 0x30FB, End = 0x3038;

    private readonly IntPtr display = eglGetPlatformDisplay(Surfaceless, IntPtr.Zero, IntPtr.Zero);
    private readonly IntPtr context;

    public Gl()
    {
        Expect.That(eglInitialize(display, IntPtr.Zero, IntPtr.Zero) && eglBindAPI(OpenGl), "EGL starts");
        context = eglCreateContext(display, IntPtr.Zero, IntPtr.Zero, new[] { Major, 3, Minor, 3, End });
        Expect.That(context != IntPtr.Zero && eglMakeCurrent(display, IntPtr.Zero, IntPtr.Zero, context), "GL starts");
    }

    public static IntPtr Load(string name) => eglGetProcAddress(name);

    /// <summary>Covers the whole of the bound target.</summary>
    public static void Fill()
    {
        glClearColor(1, 1, 1, 1);
        glClear(0x4000);
    }

    public static uint Texture(int width, int height, byte[] rgba)
    {
        uint name;
        glGenTextures(1, out name);
        glBindTexture(Texture2D, name);
        glTexImage2D(Texture2D, 0, Rgba, width, height, 0, Rgba, Bytes, rgba);
        return name;
    }

    public void Dispose()
    {
        eglMakeCurrent(display, IntPtr.Zero, IntPtr.Zero, IntPtr.Zero);
        eglDestroyContext(display, context);
    }

    [DllImport(Egl)] private static extern IntPtr eglGetProcAddress(string name);
    [DllImport(Egl)] private static extern IntPtr eglGetPlatformDisplay(uint platform, IntPtr native, IntPtr options);
    [DllImport(Egl)] private static extern bool eglInitialize(IntPtr display, IntPtr major, IntPtr minor);
    [DllImport(Egl)] private static extern bool eglBindAPI(uint api);
    [DllImport(Egl)]
    private static extern IntPtr eglCreateContext(IntPtr display, IntPtr config, IntPtr share, int[] options);
    [DllImport(Egl)]
    private static extern bool eglMakeCurrent(IntPtr display, IntPtr draw, IntPtr read, IntPtr context);
    [DllImport(Egl)] private static extern bool eglDestroyContext(IntPtr display, IntPtr context);
    [DllImport(Functions)] private static extern void glClearColor(float red, float green, float blue, float alpha);
    [DllImport(Functions)] private static extern void glClear(uint buffers);
    [DllImport(Functions)] private static extern void glGenTextures(int count, out uint name);
    [DllImport(Functions)] private static extern void glBindTexture(uint target, uint name);

    [DllImport(Functions)]
    private static extern void glTexImage2D(
        uint target, int level, uint inner, int width, int height, int border, uint format, uint type, byte[] pixels);
}
