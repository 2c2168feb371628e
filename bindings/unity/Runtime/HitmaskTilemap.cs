using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Hitmask.Unity
{
    /// <summary>
    /// Makes a tile map solid by its tiles' own pixels, except for tiles whose collider type is None.
    /// </summary>
    [AddComponentMenu("Hitmask/Hitmask Tilemap"), RequireComponent(typeof(Tilemap)), DisallowMultipleComponent]
    public sealed class HitmaskTilemap : HitmaskBody
    {
        private readonly List<Vector3Int> changed = new List<Vector3Int>();

        [NonSerialized] private Tilemap map;

        // That of the last reading of all cells; 0 if they must be read again.
        [NonSerialized] private int readAtThreshold;

        /// <summary>Reads every cell again at the next sync, after a change that Unity does not announce.</summary>
        public void Refresh() => readAtThreshold = 0;

        internal override Body NewBody()
        {
            Refresh();
            map = GetComponent<Tilemap>();
            return new Body(Engine.Stage, this, gameObject, isScenery: true);
        }

        internal override void OnEnable()
        {
            base.OnEnable();
            Refresh();
            Tilemap.tilemapTileChanged += OnTilesChanged;
        }

        internal override void OnDisable()
        {
            Tilemap.tilemapTileChanged -= OnTilesChanged;
            base.OnDisable();
        }

        internal override void GatherParts(Body target)
        {
            target.SetTransform(transform.localToWorldMatrix.ToAffine());
            if (readAtThreshold != AlphaThreshold)
            {
                readAtThreshold = AlphaThreshold;
                target.BeginAll();
                foreach (Vector3Int cell in map.cellBounds.allPositionsWithin) Read(target, cell);
                target.EndAll();
            }
            else
            {
                foreach (Vector3Int cell in changed) Read(target, cell);
            }
            changed.Clear();
        }

        private void OnTilesChanged(Tilemap source, Tilemap.SyncTile[] tiles)
        {
            if (source != map) return;
            foreach (Tilemap.SyncTile tile in tiles) changed.Add(tile.position);
        }

        private void Read(Body target, Vector3Int cell)
        {
            Sprite sprite = map.GetSprite(cell);
            if (sprite == null || map.GetColliderType(cell) == Tile.ColliderType.None)
            {
                target.Put(cell.ToCell(), default, default);
                return;
            }
            Vector3 anchor = map.CellToLocalInterpolated((Vector3)cell + map.tileAnchor);
            var local =
                Affine.At(anchor.x, anchor.y) * (map.orientationMatrix * map.GetTransformMatrix(cell)).ToAffine();
            target.Put(cell.ToCell(), Shape.Of(sprite, AlphaThreshold), local);
        }
    }
}
