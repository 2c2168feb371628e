using System;
using UnityEngine;

namespace Hitmask.Unity
{
    /// <summary>Any number of shapes of one kind, given as arrays, with no game object each.</summary>
    [AddComponentMenu("Hitmask/Hitmask Bullets")]
    public sealed class HitmaskBullets : HitmaskBody
    {
        private static readonly Func<Vector2, Point> ToPoint = Conversions.ToPoint;

        [SerializeField] private HitmaskShape shape = new HitmaskShape { kind = HitmaskShapeKind.Sprite };

        private readonly Volley volley = new Volley();

        /// <summary>The shape of each bullet, as of the next <see cref="Set"/>.</summary>
        public HitmaskShape Shape => shape;

        /// <summary>
        /// Replaces all bullets, as of the next sync. One that keeps its id is the same bullet, moved.
        /// </summary>
        /// <param name="count">The elements of each array to use.</param>
        /// <param name="ids">Numbers of your choice, no two alike, by which hits name the bullets.</param>
        /// <param name="positions">In world units. This object's transform does not apply.</param>
        /// <param name="degrees">Counterclockwise; null: none is turned.</param>
        public void Set(int count, int[] ids, Vector2[] positions, float[] degrees = null)
        {
            SpriteRenderer drawn;
            TryGetComponent(out drawn);
            Shape resolved = shape.Resolve(drawn, AlphaThreshold);
            volley.Set(Body, resolved, count, ids, positions, degrees, ToPoint);
            if (resolved.IsNone && count > 0) Body.Warn("shape", "These bullets have no shape. Give them a sprite.");
        }

        /// <summary>Removes a bullet at once, so that it hits nothing else in this tick.</summary>
        public void Remove(int id) => Body.Put(new Cell(id), default, default);

        internal override void GatherParts(Body target) { }
    }
}
