using UnityEditor;

namespace Hitmask.Unity
{
    /// <summary>The editor never unloads a native library, so the world is freed before it would be lost.</summary>
    internal sealed class EditorLifetime : AssetPostprocessor
    {
        [InitializeOnLoadMethod]
        private static void Subscribe()
        {
            AssemblyReloadEvents.beforeAssemblyReload += Engine.Close;
            EditorApplication.playModeStateChanged += change =>
            {
                if (change == PlayModeStateChange.EnteredEditMode) Engine.Close();
            };
        }

        /// <summary>The gizmos' masks may be of a texture or of settings that have just changed.</summary>
        private static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] from)
        {
            if (!EditorApplication.isPlaying) Engine.Close();
        }
    }
}
