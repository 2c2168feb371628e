using UnityEngine;

namespace Hitmask.Unity
{
    /// <summary>The settings of the project: an asset named HitmaskSettings in a Resources folder.</summary>
    [CreateAssetMenu(fileName = Name, menuName = "Hitmask Settings")]
    public sealed class HitmaskSettings : ScriptableObject
    {
        internal const string Name = "HitmaskSettings";
        internal const float DefaultPixelsPerUnit = 100;

        [Tooltip("Collision pixels in one world unit. Match the Pixels Per Unit of your art.")]
        [SerializeField, Min(0.001f)] private float pixelsPerUnit = DefaultPixelsPerUnit;

        [Tooltip("In a player on OpenGL Core or ES 3, find events on the render thread. They come a few ticks late.")]
        [SerializeField] private bool useOpenGl = false;

        /// <summary>Collision pixels in one world unit.</summary>
        public float PixelsPerUnit => pixelsPerUnit;

        /// <summary>Whether a player on OpenGL finds events on its render thread.</summary>
        public bool UseOpenGl => useOpenGl;
    }
}
