using Hitmask.Unity;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using static Expect;

/// <summary>A player is built only if it has the native library.</summary>
internal static class BuildTests
{
    private static void Build(BuildTarget target) =>
        new LibraryCheck().OnPreprocessBuild(new BuildReport { summary = new BuildSummary { platform = target } });

    private static void Stops(BuildTarget target, string advice) =>
        Throws<BuildFailedException>(() => Build(target), advice);

    private static void Add(BuildTarget target, string path, string cpu = "", bool native = true) =>
        PluginImporter.All.Add(
            new PluginImporter { Target = target, assetPath = path, Cpu = cpu, isNativePlugin = native });

    public static void APlatformWithNoLibraryIsToldHowToGetOne()
    {
        PluginImporter.All.Clear();
        Add(BuildTarget.StandaloneLinux64, "Packages/com.hitmask.unity/Runtime/Plugins/linux-x64/libhitmask.so");
        Add(BuildTarget.WebGL, "Assets/libother.a");
        Add(BuildTarget.StandaloneWindows64, "Assets/hitmask.dll", native: false);
        Build(BuildTarget.StandaloneLinux64);
        Stops(BuildTarget.WebGL, "\"browser-wasm\" to the PLATFORMS");
        Stops(BuildTarget.iOS, "\"ios-arm64\"");
        Stops(BuildTarget.StandaloneOSX, "\"osx\"");
        Stops(BuildTarget.StandaloneWindows64, "\"win-x64\"");
        Stops(BuildTarget.StandaloneWindows, "put it in Assets");
        Add(BuildTarget.StandaloneWindows, "Assets/Plugins/hitmask.dll");
        Build(BuildTarget.StandaloneWindows);
    }

    public static void AndroidNeedsOneForEachArchitecture()
    {
        PluginImporter.All.Clear();
        PlayerSettings.Android.targetArchitectures = AndroidArchitecture.All;
        Stops(BuildTarget.Android, "\"android-arm android-arm64\"");
        Add(BuildTarget.Android, "Assets/arm64/libhitmask.so", "ARM64");
        PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64 | AndroidArchitecture.X86_64;
        Stops(BuildTarget.Android, "Android on X86_64. In a checkout of hitmask, add \"android-x64\"");
        PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64;
        Build(BuildTarget.Android);
    }
}
