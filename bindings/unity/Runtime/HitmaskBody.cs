using System;
using UnityEngine;
using UnityEngine.Events;

namespace Hitmask.Unity
{
    /// <summary>What colliders, tile maps and bullets share. A body is on the layer of its game object.</summary>
    public abstract class HitmaskBody : MonoBehaviour, IHost
    {
        [Tooltip("A texel is solid where its alpha is at least this.")]
        [SerializeField, Range(1, 255)] private int alphaThreshold = 128;

        [Tooltip("A collision with this body needs at least this many shared pixels.")]
        [SerializeField, Min(1)] private int minPixels = 1;

        [Tooltip("Layers that it does not collide with, besides those of the Physics 2D layer collision matrix.")]
        [SerializeField] private LayerMask excludeLayers = 0;

        [Tooltip("Layers whose collisions it is told of. The other body decides for itself.")]
        [SerializeField] private LayerMask callbackLayers = ~0;

        [SerializeField] private UnityEvent<HitmaskCollision> onEnter = new UnityEvent<HitmaskCollision>();
        [SerializeField] private UnityEvent<HitmaskCollision> onExit = new UnityEvent<HitmaskCollision>();

        [NonSerialized] private Body body;

        internal HitmaskBody() { }

        /// <summary>A texel is solid where its alpha is at least this, from 1 to 255.</summary>
        public int AlphaThreshold { get => alphaThreshold; set => alphaThreshold = Mathf.Clamp(value, 1, 255); }

        /// <summary>A collision with this body needs at least this many shared pixels.</summary>
        public int MinPixels { get => minPixels; set => minPixels = Math.Max(value, 1); }

        /// <summary>Layers that it does not collide with, besides those of the Physics 2D matrix.</summary>
        public LayerMask ExcludeLayers { get => excludeLayers; set => excludeLayers = value; }

        /// <summary>Layers whose collisions it is told of. The other body decides for itself.</summary>
        public LayerMask CallbackLayers { get => callbackLayers; set => callbackLayers = value; }

        /// <summary>Invoked after a step of physics, for each pair of shapes that began to share pixels.</summary>
        public UnityEvent<HitmaskCollision> OnEnter => onEnter;

        /// <summary>
        /// Invoked once for each enter, also when either shape is disabled or the other is destroyed.
        /// </summary>
        public UnityEvent<HitmaskCollision> OnExit => onExit;

        /// <summary>True between an enter and its exit.</summary>
        public bool IsTouching => body != null && body.IsAlive && body.Touches > 0;

        /// <summary>Made again if its stage has been closed, as by a domain reload.</summary>
        internal Body Body
        {
            get
            {
                if (body != null && body.IsAlive) return body;
                if (this == null) throw new ObjectDisposedException(GetType().Name);
                return body = NewBody();
            }
        }

        /// <summary>Empties this body's texels under a circle in the world. True if any changed.</summary>
        public bool EraseCircle(Vector2 center, float radius) =>
            Brush.Circle(Engine.Stage.Scale, center.ToPoint(), radius).Paint(Body, isSolid: false);

        /// <summary>Empties this body's texels under an upright box in the world. True if any changed.</summary>
        public bool EraseBox(Vector2 center, Vector2 size) =>
            Brush.Box(Engine.Stage.Scale, center.ToPoint(), size.ToPoint()).Paint(Body, isSolid: false);

        /// <summary>Empties this body's texels under a collider, which may be disabled. True if any changed.</summary>
        public bool Erase(HitmaskCollider brush) =>
            Brush.Of(Arguments.NotNull(brush, nameof(brush)).Body).Paint(Body, isSolid: false);

        /// <summary>Makes solid the texels that <see cref="EraseCircle"/> would empty.</summary>
        public bool FillCircle(Vector2 center, float radius) =>
            Brush.Circle(Engine.Stage.Scale, center.ToPoint(), radius).Paint(Body, isSolid: true);

        /// <summary>Makes solid the texels that <see cref="EraseBox"/> would empty.</summary>
        public bool FillBox(Vector2 center, Vector2 size) =>
            Brush.Box(Engine.Stage.Scale, center.ToPoint(), size.ToPoint()).Paint(Body, isSolid: true);

        /// <summary>Makes solid the texels that <see cref="Erase"/> would empty.</summary>
        public bool Fill(HitmaskCollider brush) =>
            Brush.Of(Arguments.NotNull(brush, nameof(brush)).Body).Paint(Body, isSolid: true);

        /// <summary>
        /// The mask of a collider, or of a tile map's cell: 255 for each solid texel and 0 for each other, with the
        /// bottom row first. It is written to <c>buffer</c> if that is long enough. Null if there is no such shape.
        /// </summary>
        public byte[] ReadMask(out Vector2Int size, Vector3Int cell = default, byte[] buffer = null)
        {
            Body.Stage.Sync(Body);
            Part part;
            bool isThere = Body.Parts.TryGetValue(cell.ToCell(), out part) && part.IsPlaced;
            size = isThere ? new Vector2Int(part.Mask.Width, part.Mask.Height) : default;
            return isThere ? part.Mask.Read(Body.Stage.World, buffer) : null;
        }

        void IHost.Gather(Body target)
        {
            target.SetFilter(gameObject.layer, excludeLayers, callbackLayers, Math.Max(minPixels, 1));
            GatherParts(target);
        }

        void IHost.Notify(bool hasEntered, Part own, Part other) =>
            (hasEntered ? onEnter : onExit).Invoke(new HitmaskCollision(own, other));

        internal abstract void GatherParts(Body target);

        internal virtual Body NewBody() => new Body(Engine.Stage, this, gameObject);

        internal virtual void OnEnable()
        {
            HitmaskTicker.Ensure();
            Body.SetEnabled(true);
        }

        internal virtual void OnDisable() => body?.SetEnabled(false);

        internal void OnDestroy() => body?.Destroy();

        internal void OnDrawGizmosSelected()
        {
            if (!enabled) return;
            // Outside play mode OnDestroy is not called, so the body lasts for this repaint only.
            Body shown = Application.isPlaying ? Body : NewBody();
            if (!Application.isPlaying) shown.Stage.Sync(shown);
            Gizmos.color = new Color(0.3f, 1, 0.4f);
            float z = transform.position.z;
            shown.Outline((from, to) => Gizmos.DrawLine(
                new Vector3((float)from.X, (float)from.Y, z), new Vector3((float)to.X, (float)to.Y, z)));
            if (Application.isPlaying) return;
            shown.Destroy();
            shown.Stage.Tick();
        }
    }
}
