using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum TextureFormat { RGBA32 }
    public enum RenderTextureFormat { ARGB32 }
    public enum SpriteDrawMode { Simple, Sliced, Tiled }

    public class Texture : Object
    {
        internal Color32[] Colors;

        public int width { get; internal set; }
        public int height { get; internal set; }
        public bool isReadable { get; internal set; } = true;
    }

    public sealed class Texture2D : Texture
    {
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain)
        {
            this.width = width;
            this.height = height;
        }

        public Color32[] GetPixels32() => isReadable ? Colors : throw new ArgumentException("not readable");
        public void ReadPixels(Rect source, int destX, int destY, bool mipMaps) => Colors = RenderTexture.active.Colors;
    }

    public class RenderTexture : Texture
    {
        public static RenderTexture active { get; set; }

        public static RenderTexture GetTemporary(int width, int height, int depthBuffer, RenderTextureFormat format) =>
            new RenderTexture();

        public static void ReleaseTemporary(RenderTexture temp) { }
    }

    public sealed class Sprite : Object
    {
        public Texture2D texture { get; internal set; }
        public Rect rect { get; internal set; }
        public Vector2 pivot { get; internal set; }
        public float pixelsPerUnit { get; internal set; }
        public Vector2[] vertices { get; internal set; }
        public Vector2[] uv { get; internal set; }
        public ushort[] triangles { get; internal set; }
    }

    public sealed class SpriteRenderer : Component
    {
        public Sprite sprite { get; set; }
        public bool flipX { get; set; }
        public bool flipY { get; set; }
        public SpriteDrawMode drawMode { get; set; }
    }
}

namespace UnityEngine.Tilemaps
{
    public class TileBase : ScriptableObject { }

    public class Tile : TileBase
    {
        public enum ColliderType { None, Sprite, Grid }

        public Sprite sprite { get; set; }
        public Matrix4x4 transform { get; set; } = Matrix4x4.Of();
        public ColliderType colliderType { get; set; } = ColliderType.Sprite;
    }

    /// <summary>Its cells are one unit square.</summary>
    public sealed class Tilemap : Component
    {
        internal readonly Dictionary<Vector3Int, Tile> Tiles = new Dictionary<Vector3Int, Tile>();

        public static event Action<Tilemap, SyncTile[]> tilemapTileChanged;

        public BoundsInt cellBounds => new BoundsInt { allPositionsWithin = Tiles.Keys.ToList() };
        public Vector3 tileAnchor { get; set; } = new Vector3(0.5f, 0.5f, 0);
        public Matrix4x4 orientationMatrix { get; set; } = Matrix4x4.Of();

        public Vector3 CellToLocalInterpolated(Vector3 cellPosition) => cellPosition;
        public Sprite GetSprite(Vector3Int position) => Tiles.ContainsKey(position) ? Tiles[position]?.sprite : null;
        public Tile.ColliderType GetColliderType(Vector3Int position) => Tiles[position].colliderType;
        public Matrix4x4 GetTransformMatrix(Vector3Int position) => Tiles[position].transform;

        public void SetTile(Vector3Int position, TileBase tile)
        {
            Tiles[position] = (Tile)tile;
            tilemapTileChanged?.Invoke(this, new[] { new SyncTile { position = position } });
        }

        public struct SyncTile { public Vector3Int position { get; internal set; } }
    }
}
