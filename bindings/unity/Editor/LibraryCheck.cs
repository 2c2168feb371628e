using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Hitmask.Unity
{
    /// <summary>Stops the build of a player that would have no native library, and so throw at its first body.</summary>
    internal sealed class LibraryCheck : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            BuildTarget target = report.summary.platform;
            PluginImporter[] libraries = PluginImporter.GetImporters(target).Where(IsLibrary).ToArray();
            if (target == BuildTarget.Android) CheckAndroid(libraries);
            else if (libraries.Length == 0) throw Missing($"{target}", HowToGet(target));
        }

        /// <summary>It may be anywhere in the project, since a package from a tarball cannot be added to.</summary>
        private static bool IsLibrary(PluginImporter plugin) =>
            plugin.isNativePlugin
            && new[] { "hitmask", "libhitmask" }.Contains(Path.GetFileNameWithoutExtension(plugin.assetPath));

        private static void CheckAndroid(PluginImporter[] libraries)
        {
            var cpus = libraries.Select(it => it.GetPlatformData(BuildTarget.Android, "CPU").ToUpperInvariant());
            // By name, since not every version of Unity declares every architecture.
            string[] missing = $"{PlayerSettings.Android.targetArchitectures}".Replace("All", "ARMv7, ARM64")
                .Split(',').Select(name => name.Trim())
                .Where(name => name != "None" && !cpus.Contains(name.ToUpperInvariant())).ToArray();
            if (missing.Length == 0) return;
            throw Missing(
                $"Android on {string.Join(" and ", missing)}",
                $"{Repack(string.Join(" ", missing.Select(AndroidPlatform)))} Or untick it in Target Architectures.");
        }

        private static string AndroidPlatform(string cpu) =>
            cpu == "ARMv7" ? "android-arm" : cpu == "ARM64" ? "android-arm64" : "android-x64";

        private static string HowToGet(BuildTarget target)
        {
            switch (target)
            {
                case BuildTarget.StandaloneLinux64: return Repack("linux-x64");
                case BuildTarget.StandaloneWindows64: return Repack("win-x64");
                case BuildTarget.StandaloneOSX: return Repack("osx");
                case BuildTarget.iOS: return Repack("ios-arm64");
                case BuildTarget.WebGL: return Repack("browser-wasm");
                default:
                    return "Build one with `cargo build --release --target TARGET` in a checkout of hitmask, put it "
                        + "in Assets, and tick this platform in its inspector.";
            }
        }

        private static string Repack(string platforms) =>
            $"In a checkout of hitmask, add \"{platforms}\" to the PLATFORMS of `make unity-package`, and install "
            + "that package: see Platforms in its README.";

        private static BuildFailedException Missing(string platform, string advice) =>
            new BuildFailedException($"Hitmask has no native library for {platform}. {advice}");
    }
}
