using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Hitmask.Unity
{
    /// <summary>Reads sprites, and keeps the alpha of their textures, so that an atlas is read back once.</summary>
    internal sealed class SpriteReader
    {
        private readonly Dictionary<Texture2D, Atlas> atlases = new Dictionary<Texture2D, Atlas>();

        public void Clear() => atlases.Clear();

        public Frame Read(Sprite sprite)
        {
            if (sprite == null || sprite.texture == null)
            {
                throw new InvalidOperationException("its sprite has no texture; load the sprite's atlas first");
            }
            Atlas atlas;
            if (!atlases.TryGetValue(sprite.texture, out atlas)) atlases[sprite.texture] = atlas = Read(sprite.texture);
            return new Frame
            {
                Atlas = atlas,
                Width = Mathf.CeilToInt(sprite.rect.width),
                Height = Mathf.CeilToInt(sprite.rect.height),
                PixelsPerUnit = sprite.pixelsPerUnit,
                Pivot = sprite.pivot.ToPoint(),
                Vertices = Array.ConvertAll(sprite.vertices, Conversions.ToPoint),
                Uvs = Array.ConvertAll(sprite.uv, Conversions.ToPoint),
                Triangles = sprite.triangles,
            };
        }

        private static Atlas Read(Texture2D texture)
        {
            Color32[] colors = texture.isReadable ? texture.GetPixels32() : ReadBack(texture);
            var alpha = new byte[colors.Length];
            for (int i = 0; i < alpha.Length; i++) alpha[i] = colors[i].a;
            return new Atlas { Width = texture.width, Height = texture.height, Alpha = alpha };
        }

        private static Color32[] ReadBack(Texture2D texture)
        {
            if (SystemInfo.graphicsDeviceType == GraphicsDeviceType.Null)
            {
                throw new InvalidOperationException(
                    $"there is no GPU from which to read {texture.name}; turn on Read/Write in its import settings");
            }
            RenderTexture active = RenderTexture.active;
            var target = RenderTexture.GetTemporary(texture.width, texture.height, 0, RenderTextureFormat.ARGB32);
            var copy = new Texture2D(texture.width, texture.height, TextureFormat.RGBA32, false);
            try
            {
                Graphics.Blit(texture, target);
                RenderTexture.active = target;
                copy.ReadPixels(new Rect(0, 0, texture.width, texture.height), 0, 0, false);
                return copy.GetPixels32();
            }
            finally
            {
                RenderTexture.active = active;
                RenderTexture.ReleaseTemporary(target);
                if (Application.isPlaying) UnityEngine.Object.Destroy(copy);
                else UnityEngine.Object.DestroyImmediate(copy);
            }
        }
    }
}
