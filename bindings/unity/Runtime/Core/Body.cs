using System;
using System.Collections.Generic;

namespace Hitmask.Unity
{
    /// <summary>The parts of one component. Changes to them reach the library when the stage next syncs.</summary>
    internal sealed class Body
    {
        public readonly Stage Stage;
        public readonly IHost Host;

        /// <summary>The engine's object. Bodies of one object do not meet each other.</summary>
        public readonly object Node;

        /// <summary>A tile map, which does not meet other tile maps.</summary>
        public readonly bool IsScenery;

        public readonly Dictionary<Cell, Part> Parts = new Dictionary<Cell, Part>();

        /// <summary>Its place in the stage's list; -1 once it is destroyed.</summary>
        public int Index = -1;

        /// <summary>The next body of the same node, in a ring.</summary>
        public Body Sibling;

        /// <summary>The pairs that it has been told have begun, and not yet that they have ended.</summary>
        public int Touches;

        private readonly List<Part> unkept = new List<Part>();
        private HashSet<string> warnings;

        public Body(Stage stage, IHost host, object node, bool isScenery = false)
        {
            Stage = stage;
            Host = host;
            Node = node;
            IsScenery = isScenery;
            stage.Roster.Add(this);
        }

        /// <summary>False once it or its stage is gone, as after play mode has ended.</summary>
        public bool IsAlive => Index >= 0 && !Stage.IsDisposed;

        public bool IsEnabled { get; private set; }
        public Affine Transform { get; private set; } = Affine.Identity;
        public uint Layers { get; private set; }
        public uint Ignores { get; private set; }
        public uint CallbackLayers { get; private set; }
        public int MinPixels { get; private set; }

        /// <summary>Disabling takes effect at once. Enabling waits for the next sync, which knows the pose.</summary>
        public void SetEnabled(bool isEnabled)
        {
            if (!IsAlive || isEnabled == IsEnabled) return;
            IsEnabled = isEnabled;
            foreach (Part part in Parts.Values)
            {
                if (isEnabled) Stage.Placer.Change(part);
                else part.Show(Stage.World, false);
            }
        }

        /// <summary>
        /// The masks are Unity's: the matrix and both bodies' exclusions decide, and callbacks are one-sided.
        /// </summary>
        public void SetFilter(int layer, int excludeLayers, int callbackLayers, int minPixels)
        {
            uint layers = 1u << layer, ignores = (uint)(~Stage.GetCollisionMask(layer) | excludeLayers);
            CallbackLayers = (uint)callbackLayers;
            if (layers == Layers && ignores == Ignores && minPixels == MinPixels) return;
            Layers = layers;
            Ignores = ignores;
            MinPixels = minPixels;
            foreach (Part part in Parts.Values)
            {
                if (part.Sprite.IsNone) continue;
                Stage.World.SetLayers(part.Sprite, layers, ignores);
                Stage.World.SetMinPixels(part.Sprite, minPixels);
            }
        }

        public void SetTransform(Affine transform)
        {
            if (transform.IsSame(Transform)) return;
            Transform = transform;
            foreach (Part part in Parts.Values) Stage.Placer.Change(part);
        }

        /// <summary>Adds or changes a part, or with no shape removes it.</summary>
        public void Put(Cell key, Shape shape, Affine local)
        {
            Part part;
            bool exists = Parts.TryGetValue(key, out part);
            if (shape.IsNone)
            {
                if (exists) Remove(part);
                return;
            }
            if (!exists) Parts[key] = part = Stage.Pool.Take(this, key);
            part.IsKept = true;
            if (exists && shape.Equals(part.Shape) && local.IsSame(part.Local)) return;
            part.Shape = shape;
            part.Local = local;
            Stage.Placer.Change(part);
        }

        /// <summary><see cref="EndAll"/> will remove the parts that are not put from here on.</summary>
        public void BeginAll()
        {
            foreach (Part part in Parts.Values) part.IsKept = false;
        }

        public void EndAll()
        {
            foreach (Part part in Parts.Values)
            {
                if (!part.IsKept) unkept.Add(part);
            }
            foreach (Part part in unkept) Remove(part);
            unkept.Clear();
        }

        public void Destroy()
        {
            if (!IsAlive) return;
            BeginAll();
            EndAll();
            IsEnabled = false;
            Stage.Roster.Remove(this);
        }

        /// <summary>Gives the lines around its solid texels, in world units.</summary>
        public void Outline(Action<Point, Point> draw)
        {
            foreach (Part part in Parts.Values)
            {
                if (!part.IsPlaced) continue;
                Affine to = part.ToWorld;
                List<Point> ends = Stage.Masks.OutlineOf(part.Mask);
                for (int i = 0; i < ends.Count; i += 2)
                {
                    draw(to.Apply(ends[i].X, ends[i].Y), to.Apply(ends[i + 1].X, ends[i + 1].Y));
                }
            }
        }

        /// <summary>Warns once for each topic, and not in every tick.</summary>
        public void Warn(string topic, string message)
        {
            if (warnings == null) warnings = new HashSet<string>();
            if (warnings.Add(topic)) Stage.Engine.Warn(message, Host);
        }

        private void Remove(Part part)
        {
            Parts.Remove(part.Key);
            Stage.Placer.Remove(part);
            Stage.Pool.Retire(part);
        }
    }
}
