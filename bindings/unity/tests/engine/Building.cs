using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEditor
{
    public enum BuildTarget
    {
        StandaloneOSX, StandaloneWindows, iOS, Android, StandaloneWindows64, WebGL, StandaloneLinux64,
    }

    [Flags]
    public enum AndroidArchitecture : uint { None = 0, ARMv7 = 1, ARM64 = 2, X86 = 4, X86_64 = 8, All = 0xffffffff }

    public static class PlayerSettings
    {
        public static class Android { public static AndroidArchitecture targetArchitectures { get; set; } }
    }

    public sealed class PluginImporter : AssetImporter
    {
        internal static readonly List<PluginImporter> All = new List<PluginImporter>();

        internal BuildTarget Target { get; set; }
        internal string Cpu { get; set; }

        public bool isNativePlugin { get; set; }

        public static PluginImporter[] GetImporters(BuildTarget platform) =>
            All.Where(it => it.Target == platform).ToArray();

        public string GetPlatformData(BuildTarget platform, string key) =>
            platform == Target && key == "CPU" ? Cpu : "";
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary { public BuildTarget platform { get; set; } }

    public sealed class BuildReport { public BuildSummary summary { get; set; } }
}

namespace UnityEditor.Build
{
    public interface IPreprocessBuildWithReport
    {
        int callbackOrder { get; }

        void OnPreprocessBuild(Reporting.BuildReport report);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
}
