using System.Collections.Generic;
using UnityEngine;

namespace Hitmask.Unity
{
    /// <summary>
    /// Queries in world units, on the main thread. They see bodies as of the last tick or <see cref="Sync"/>. Those
    /// that take a list empty and fill it, and return its count. A layer mask of 0 finds nothing.
    /// </summary>
    public static class HitmaskWorld
    {
        private const int Default = Physics2D.DefaultRaycastLayers;

        /// <summary>Collision pixels in one world unit, from the <see cref="HitmaskSettings"/>.</summary>
        public static float PixelsPerUnit => (float)Engine.Stage.Scale.PerUnit;

        private static Queries Queries => Engine.Stage.Queries;

        /// <summary>
        /// Gathers every body's pose and shape now, for a query right after a move. It fires no events.
        /// </summary>
        public static void Sync() => Engine.Stage.Sync();

        /// <summary>
        /// Frees the masks that no body uses, and the alpha of atlases. Unloading a scene does it too.
        /// </summary>
        public static void ReleaseUnusedMasks() => Engine.ReleaseUnusedMasks();

        /// <summary>Finds the shapes that cover a point.</summary>
        public static int OverlapPoint(Vector2 point, List<HitmaskHit> results, int layerMask = Default) =>
            HitmaskHit.Copy(Queries.AtPoint(point.ToPoint(), layerMask), results);

        /// <summary>Finds the shapes that cover a pixel in an upright box.</summary>
        public static int OverlapBox(Vector2 center, Vector2 size, List<HitmaskHit> results, int layerMask = Default) =>
            HitmaskHit.Copy(Queries.InBox(center.ToPoint(), size.ToPoint(), layerMask), results);

        /// <summary>Finds the shapes that cover a pixel in a circle.</summary>
        public static int OverlapCircle(
            Vector2 center, float radius, List<HitmaskHit> results, int layerMask = Default) =>
            HitmaskHit.Copy(Queries.InCircle(center.ToPoint(), radius, layerMask), results);

        /// <summary>
        /// Finds the first shape on a line, leaving out the bodies of the game object of <c>ignore</c>.
        /// </summary>
        public static bool Linecast(
            Vector2 start, Vector2 end, out HitmaskLineHit hit, int layerMask = Default, HitmaskBody ignore = null)
        {
            hit = new HitmaskLineHit(Queries.Line(start.ToPoint(), end.ToPoint(), layerMask, BodyOf(ignore)));
            return hit.Hit.Found;
        }

        /// <summary>Finds every shape on a line, nearest first.</summary>
        public static int LinecastAll(
            Vector2 start, Vector2 end, List<HitmaskLineHit> results, int layerMask = Default,
            HitmaskBody ignore = null)
        {
            Arguments.NotNull(results, nameof(results)).Clear();
            foreach (Cast cast in Queries.LineAll(start.ToPoint(), end.ToPoint(), layerMask, BodyOf(ignore)))
            {
                results.Add(new HitmaskLineHit(cast));
            }
            return results.Count;
        }

        private static Body BodyOf(HitmaskBody component) => component != null ? component.Body : null;
    }
}
