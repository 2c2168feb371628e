using System;
using System.Collections.Generic;
using System.Linq;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, EnteredPlayMode }

    public sealed class InitializeOnLoadMethodAttribute : Attribute { }

    public class AssetPostprocessor { }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Raise() => beforeAssemblyReload();
    }

    public static class EditorApplication
    {
        public static event Action<PlayModeStateChange> playModeStateChanged;

        public static bool isPlaying => UnityEngine.Application.isPlaying;

        internal static void Raise(PlayModeStateChange change) => playModeStateChanged(change);
    }

    public static class Selection { public static Action selectionChanged; }

    public static class Undo
    {
        public delegate void UndoRedoCallback();

        public static UndoRedoCallback undoRedoPerformed;
    }

    public enum TextureImporterAlphaSource { None, FromInput }

    public class AssetImporter : Object
    {
        public string assetPath { get; set; }

        public static AssetImporter GetAtPath(string path) => AssetDatabase.LoadAssetAtPath<AssetImporter>(path);
    }

    public sealed class TextureImporter : AssetImporter
    {
        public TextureImporterAlphaSource alphaSource { get; set; } = TextureImporterAlphaSource.FromInput;
        public float spritePixelsPerUnit { get; set; }
    }

    public static class EditorUtility { public static void SetDirty(Object target) => AssetDatabase.Dirty.Add(target); }

    /// <summary>An asset's GUID is its path.</summary>
    public static class AssetDatabase
    {
        internal static readonly Dictionary<string, Object[]> Assets = new Dictionary<string, Object[]>();
        internal static readonly HashSet<Object> Dirty = new HashSet<Object>();

        /// <summary>What has been saved, and so is to be imported again.</summary>
        internal static readonly List<string> Saved = new List<string>();

        public static string[] FindAssets(string filter) =>
            Assets.Keys.Where(path => filter == $"t:{Assets[path][0].GetType().Name}").ToArray();

        public static string GUIDToAssetPath(string guid) => guid;
        public static string GetAssetPath(Object assetObject) =>
            Assets.Keys.First(it => Assets[it].Contains(assetObject));
        public static Object[] LoadAllAssetsAtPath(string assetPath) => Assets[assetPath];
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object =>
            Assets[assetPath].OfType<T>().FirstOrDefault();

        public static void SaveAssetIfDirty(Object obj)
        {
            if (Dirty.Remove(obj)) Saved.Add(GetAssetPath(obj));
        }
    }
}
