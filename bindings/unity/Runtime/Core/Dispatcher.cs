using System;
using System.Collections.Generic;

namespace Hitmask.Unity
{
    /// <summary>
    /// Turns the library's events into enters and exits. A handler may move, disable or destroy anything, and a body
    /// that is not destroyed gets exactly one exit for each enter.
    /// </summary>
    internal sealed class Dispatcher
    {
        // Each holds pairs of slots: the receiver's first in `told`, and the earlier sprite's first in the others.
        private readonly HashSet<ulong> told = new HashSet<ulong>();
        private readonly List<ulong> postponed = new List<ulong>();
        private readonly HashSet<ulong> stillPostponed = new HashSet<ulong>();
        private readonly PartPool pool;
        private readonly IEngine engine;

        public Dispatcher(PartPool pool, IEngine engine)
        {
            this.pool = pool;
            this.engine = engine;
        }

        public void Deliver(List<PairEvent> events)
        {
            int earlier = postponed.Count;
            foreach (PairEvent change in events)
            {
                Part a = pool[change.UserA], b = pool[change.UserB];
                if (change.Began)
                {
                    Begin(a, b);
                    continue;
                }
                stillPostponed.Remove(Key(a, b));
                Tell(false, a, b);
                Tell(false, b, a);
            }
            for (int i = 0; i < earlier; i++)
            {
                ulong key = postponed[i];
                if (stillPostponed.Remove(key)) Begin(pool[key >> 32], pool[key & uint.MaxValue]);
            }
            postponed.RemoveRange(0, earlier);
        }

        private static ulong Key(Part first, Part second) => (ulong)first.Slot << 32 | (uint)second.Slot;

        private static bool IsThere(Part part) => !part.IsRemoved && part.Body.IsEnabled;

        private void Begin(Part a, Part b)
        {
            if (ReferenceEquals(a.Body.Node, b.Body.Node) || (a.Body.IsScenery && b.Body.IsScenery)) return;
            if (IsThere(a) && IsThere(b))
            {
                // Both hear of it whatever the first does: a bullet that removes itself has still hit.
                Tell(true, a, b);
                Tell(true, b, a);
            }
            else
            {
                // If it is enabled again before the next tick, the library sees no change and will not say so again.
                postponed.Add(Key(a, b));
                stillPostponed.Add(Key(a, b));
            }
        }

        private void Tell(bool hasEntered, Part own, Part other)
        {
            Body body = own.Body;
            bool isNews = hasEntered
                ? (body.CallbackLayers & other.Body.Layers) != 0 && told.Add(Key(own, other))
                : told.Remove(Key(own, other));
            if (!isNews) return;
            body.Touches += hasEntered ? 1 : -1;
            try
            {
                if (body.IsAlive) body.Host.Notify(hasEntered, own, other);
            }
            catch (Exception exception)
            {
                engine.Report(exception, body.Host);
            }
        }
    }
}
