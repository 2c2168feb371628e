using System;
using System.IO;
using Hitmask;

/// <summary>Runs the code of docs/csharp.md, which the build makes into the method Manual.Run.</summary>
internal static class ManualTests
{
    public static void TheManualPrintsWhatItSays()
    {
        string home = Directory.GetCurrentDirectory(), folder = Path.Combine(Path.GetTempPath(), $"{Guid.NewGuid()}");
        var console = Console.Out;
        var printed = new StringWriter();
        Directory.SetCurrentDirectory(Directory.CreateDirectory(folder).FullName);
        Console.SetOut(printed);
        try
        {
            Scene.With((scene, world) => world.DrawPng(new View { Area = new PixelRect(0, 0, 16, 10) }, "ship.png"));
            using (new Gl()) Manual.Run(Gl.Load);
        }
        finally
        {
            Console.SetOut(console);
            Directory.SetCurrentDirectory(home);
            Directory.Delete(folder, recursive: true);
        }
        Expect.Equal(printed.ToString(), Manual.Prints);
    }
}
