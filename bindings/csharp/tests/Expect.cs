using System;
using System.Collections.Generic;
using System.Threading;
using Hitmask;

internal static class Expect
{
    public static void That(bool condition, string what = "the condition")
    {
        if (!condition) throw new Exception($"{what} does not hold");
    }

    public static void Equal<T>(T found, T expected) =>
        That(EqualityComparer<T>.Default.Equals(found, expected), $"{found} == {expected}");

    public static void Near(double found, double expected) =>
        That(Math.Abs(found - expected) < 1e-4, $"{found} ~ {expected}");

    public static void Items<T>(IEnumerable<T> found, params T[] expected) =>
        Equal(string.Join(", ", found), string.Join(", ", expected));

    public static T Throws<T>(Action action, string text = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            That(thrown.Message.Contains(text), $"'{text}' in '{thrown.Message}'");
            return thrown;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    public static void Refused(ErrorKind kind, Action action, string text = "") =>
        Equal(Throws<HitmaskException>(action, text).Kind, kind);

    /// <summary>After as many frames again to warm up, the frames allocate nothing.</summary>
    public static void NoGarbage(string name, int frames, Action frame)
    {
        That(Allocated(1, () => GC.KeepAlive(new byte[100])) >= 100, "the runtime counts small allocations");
        Allocated(frames, frame);
        long bytes = Allocated(frames, frame);
        Console.WriteLine($"{name}: {bytes} bytes of garbage in {frames} frames");
        Equal(bytes, 0);
    }

    public static void Collect()
    {
        for (int i = 0; i < 3; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    /// <summary>Mono scans stacks conservatively, so what must become garbage is made on a thread that ends.</summary>
    public static T OnThread<T>(Func<T> work)
    {
        T result = default;
        Exception failure = null;
        var thread = new Thread(() =>
        {
            try
            {
                result = work();
            }
            catch (Exception thrown)
            {
                failure = thrown;
            }
        });
        thread.Start();
        thread.Join();
        if (failure != null) throw new Exception("the thread failed", failure);
        return result;
    }

    private static long Allocated(int frames, Action frame)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < frames; i++) frame();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
