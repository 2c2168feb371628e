using System;
using System.Collections.Generic;

namespace Hitmask.Unity
{
    /// <summary>Where a line or a moving body meets a part, in units. The part is null if there is none.</summary>
    internal struct Cast
    {
        public Part Part;
        public Point Normal;
        public float Fraction;
        public bool StartedInside;

        /// <summary>For a line, where it meets the part. For a body, the move that is free.</summary>
        public Point Reach;
    }

    /// <summary>What became of a body that slid, in units.</summary>
    internal struct Slid
    {
        public Point Move;
        public Cast Floor, Wall, Ceiling;
        public bool IsCrushed;
    }

    /// <summary>The library's queries in units and Unity's layer masks. The next query overwrites a list.</summary>
    internal sealed class Queries
    {
        private readonly List<Hit> hits = new List<Hit>();
        private readonly List<Pair> pairs = new List<Pair>();
        private readonly List<RayHit> rayHits = new List<RayHit>();
        private readonly List<Part> parts = new List<Part>();
        private readonly List<Cast> casts = new List<Cast>();
        private readonly Stage stage;
        private readonly World world;
        private readonly PixelScale scale;

        public Queries(Stage stage)
        {
            this.stage = stage;
            world = stage.World;
            scale = stage.Scale;
        }

        public List<Part> AtPoint(Point point, int layerMask) =>
            Parts(world.CollidePoint(Pixels(point.X), Pixels(point.Y), On(layerMask), hits));

        public List<Part> InBox(Point center, Point size, int layerMask) => Parts(world.CollideRect(
            Pixels(center.X - size.X / 2), Pixels(center.Y - size.Y / 2), Pixels(size.X), Pixels(size.Y),
            On(layerMask), hits));

        public List<Part> InCircle(Point center, double radius, int layerMask) =>
            Parts(world.CollideCircle(Pixels(center.X), Pixels(center.Y), Pixels(radius), On(layerMask), hits));

        public Cast Line(Point start, Point end, int layerMask, Body ignored)
        {
            using (new Hidden(ignored, null)) return ToCast(world.CastRay(ToRay(start, end), On(layerMask)));
        }

        public List<Cast> LineAll(Point start, Point end, int layerMask, Body ignored)
        {
            using (new Hidden(ignored, null)) world.CastRayAll(ToRay(start, end), On(layerMask), rayHits);
            casts.Clear();
            foreach (RayHit hit in rayHits) casts.Add(ToCast(hit));
            return casts;
        }

        /// <summary>The parts that a collider would overlap after a move.</summary>
        public List<Part> Overlaps(Body body, Point move, int layerMask)
        {
            Part own = Subject(body);
            var matrix = scale.ToMatrix(Affine.At(move.X, move.Y) * own.ToWorld);
            using (new Hidden(body, own)) world.Probe(own.Sprite, matrix, On(layerMask), pairs);
            parts.Clear();
            foreach (Pair pair in pairs) parts.Add(stage.Pool[pair.UserB]);
            return parts;
        }

        public Cast Sweep(Body body, Point move, int layerMask)
        {
            Part own = Subject(body);
            SweepHit hit;
            using (new Hidden(body, own)) hit = world.Sweep(own.Sprite, Pixels(move.X), Pixels(move.Y), On(layerMask));
            Cast cast = Met(hit.Found, hit.UserData, hit.NormalX, hit.NormalY);
            cast.Reach = MoveTo(own, hit.X, hit.Y);
            cast.Fraction = hit.Fraction;
            cast.StartedInside = hit.StartedInside;
            return cast;
        }

        /// <summary>The shortest move that frees a collider; null if there is none that short.</summary>
        public Point? PushOut(Body body, double maxDistance, int layerMask)
        {
            Part own = Subject(body);
            PushOut push;
            using (new Hidden(body, own)) push = world.FindPushOut(own.Sprite, Whole(maxDistance, 1), On(layerMask));
            return push.Found ? MoveTo(own, push.X, push.Y) : (Point?)null;
        }

        /// <summary>The caller makes the move in the engine, and syncs the body.</summary>
        public Slid Slide(Body body, Point move, Point up, double stepHeight, int oneWayLayers, int layerMask)
        {
            Part own = Subject(body);
            var options = new SlideOptions
            {
                UpX = (float)up.X,
                UpY = (float)up.Y,
                StepHeight = Whole(stepHeight, 0),
                OneWayLayers = (uint)oneWayLayers,
            };
            Slide slide;
            using (new Hidden(body, own))
                slide = world.MoveAndSlide(own.Sprite, Pixels(move.X), Pixels(move.Y), options, On(layerMask));
            stage.Placer.Change(own);
            return new Slid
            {
                Move = MoveTo(own, slide.X, slide.Y),
                Floor = Met(slide.Floor),
                Wall = Met(slide.Wall),
                Ceiling = Met(slide.Ceiling),
                IsCrushed = slide.Crushed,
            };
        }

        /// <summary>The overlap of a collider with a part of another body; no pixels if that part is gone.</summary>
        public Contact Contact(Body body, Body other, Cell key)
        {
            Part own = Subject(body), theirs;
            if (!other.IsAlive) return default;
            stage.Sync(other);
            bool isThere = other.Parts.TryGetValue(key, out theirs) && theirs.IsPlaced;
            return isThere ? world.CollideContact(own.Sprite, theirs.Sprite) : default;
        }

        /// <summary>A collider's one part, where the engine has it now.</summary>
        public Part Subject(Body body)
        {
            stage.Sync(body);
            Part part;
            if (body.Parts.TryGetValue(default, out part) && part.IsPlaced) return part;
            throw new InvalidOperationException(
                "the collider has no shape; give it a sprite or a size, and a finite pose");
        }

        private static Filter On(int layerMask) => new Filter { Layers = (uint)layerMask };

        private float Pixels(double units) => scale.ToPixels(units);

        /// <summary>A distance in whole pixels. A negative one stays so, and is refused.</summary>
        private int Whole(double units, int least) =>
            units >= 0 ? (int)Math.Max(least, Math.Min(Math.Round(Pixels(units)), int.MaxValue)) : -1;

        private Segment ToRay(Point start, Point end) =>
            new Segment(Pixels(start.X), Pixels(start.Y), Pixels(end.X), Pixels(end.Y));

        /// <summary>
        /// From the engine's position, not the rounded one, so that the body lands where it tested free.
        /// </summary>
        private Point MoveTo(Part part, float x, float y)
        {
            Point end = scale.ToUnits(x, y);
            Affine now = part.ToWorld;
            return new Point(end.X - now.X, end.Y - now.Y);
        }

        private List<Part> Parts(List<Hit> found)
        {
            parts.Clear();
            foreach (Hit hit in found) parts.Add(stage.Pool[hit.UserData]);
            return parts;
        }

        private Cast Met(bool isFound, ulong slot, float normalX, float normalY) =>
            new Cast { Part = isFound ? stage.Pool[slot] : null, Normal = new Point(normalX, normalY) };

        private Cast Met(Surface surface) => Met(surface.Found, surface.UserData, surface.NormalX, surface.NormalY);

        private Cast ToCast(RayHit hit)
        {
            Cast cast = Met(hit.Found, hit.UserData, hit.NormalX, hit.NormalY);
            cast.Reach = scale.ToUnits(hit.X, hit.Y);
            cast.Fraction = hit.Fraction;
            cast.StartedInside = hit.StartedInside;
            return cast;
        }
    }
}
