using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitmask.Unity
{
    /// <summary>
    /// Collides by the pixels of a sprite, a box or a circle. Its queries are in world units, and see it where it is
    /// now and other bodies as of the last sync. They never find the bodies of its own game object.
    /// </summary>
    [AddComponentMenu("Hitmask/Hitmask Collider")]
    public sealed class HitmaskCollider : HitmaskBody
    {
        [SerializeField] private HitmaskShape shape = new HitmaskShape();

        [Tooltip("In local units. The SpriteRenderer's flips mirror it.")]
        [SerializeField] private Vector2 offset = default;

        [NonSerialized] private SpriteRenderer drawn;

        /// <summary>Its shape, which may be changed at any time.</summary>
        public HitmaskShape Shape => shape;

        /// <summary>In local units. The SpriteRenderer's flips mirror it.</summary>
        public Vector2 Offset { get => offset; set => offset = value; }

        private Queries Queries => Body.Stage.Queries;

        /// <summary>Finds what it overlaps, or would after a move. Returns their number.</summary>
        public int Overlap(List<HitmaskHit> results, Vector2 movement = default, int layerMask = Physics2D.AllLayers) =>
            HitmaskHit.Copy(Queries.Overlaps(Body, movement.ToPoint(), layerMask), results);

        /// <summary>Finds how far it could go, and does not move it. It passes through nothing at any speed.</summary>
        public HitmaskSweep Sweep(Vector2 movement, int layerMask = Physics2D.AllLayers) =>
            new HitmaskSweep(Queries.Sweep(Body, movement.ToPoint(), layerMask));

        /// <summary>Finds the shortest move that frees it, and does not move it. False if none is that short.</summary>
        public bool FindPushOut(float maxDistance, out Vector2 movement, int layerMask = Physics2D.AllLayers)
        {
            Point? found = Queries.PushOut(Body, maxDistance, layerMask);
            movement = found.GetValueOrDefault().ToVector();
            return found.HasValue;
        }

        /// <summary>Moves its transform, sliding along what it meets.</summary>
        /// <param name="movement">In world units.</param>
        /// <param name="up">Away from floors, along x or y. Zero, for a game seen from above, makes all a wall.</param>
        /// <param name="stepHeight">The most that it climbs or descends for each collision pixel that it walks.</param>
        /// <param name="oneWayLayers">Shapes on these layers stop it only from above.</param>
        /// <param name="layerMask">Only shapes on these layers stop it.</param>
        public HitmaskSlide MoveAndSlide(
            Vector2 movement, Vector2 up = default, float stepHeight = 0, int oneWayLayers = 0,
            int layerMask = Physics2D.AllLayers)
        {
            Slid slid = Queries.Slide(Body, movement.ToPoint(), up.ToPoint(), stepHeight, oneWayLayers, layerMask);
            Vector3 from = transform.position;
            transform.position = new Vector3((float)(from.x + slid.Move.X), (float)(from.y + slid.Move.Y), from.z);
            Body.Stage.Sync(Body);
            return new HitmaskSlide(slid);
        }

        /// <summary>Describes its overlap with a shape that a query or an event gave, whatever their layers.</summary>
        public HitmaskContact GetContact(HitmaskHit other) =>
            other.Found ? new HitmaskContact(Queries.Contact(Body, other.Owner, other.Key), Body.Stage.Scale) : default;

        /// <summary>Describes its overlap with another collider, whatever their layers.</summary>
        public HitmaskContact GetContact(HitmaskCollider other) => new HitmaskContact(
            Queries.Contact(Body, Arguments.NotNull(other, nameof(other)).Body, default), Body.Stage.Scale);

        internal override void GatherParts(Body target)
        {
            bool isDrawn = drawn != null || TryGetComponent(out drawn);
            if (shape.kind == HitmaskShapeKind.DrawnSprite)
            {
                if (!isDrawn) target.Warn("renderer", "There is no SpriteRenderer here. Add one, or choose a shape.");
                else if (drawn.drawMode != SpriteDrawMode.Simple)
                    target.Warn("mode", "A sliced or tiled sprite collides as a simple one. Choose a box instead.");
            }
            target.SetTransform(transform.localToWorldMatrix.ToAffine());
            var local = Affine.Flipped(offset.ToPoint(), isDrawn && drawn.flipX, isDrawn && drawn.flipY);
            target.Put(default, shape.Resolve(drawn, AlphaThreshold), local);
        }
    }
}
