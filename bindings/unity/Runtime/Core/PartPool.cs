using System.Collections.Generic;

namespace Hitmask.Unity
{
    /// <summary>Finds parts by slot, and reuses them, but only once no event can name them any more.</summary>
    internal sealed class PartPool
    {
        private readonly List<Part> bySlot = new List<Part>();
        private readonly Queue<Part> removed = new Queue<Part>();
        private readonly Stack<Part> free = new Stack<Part>();
        private long queries;

        public int Count => bySlot.Count;

        public Part this[ulong slot] => bySlot[(int)slot];

        public Part Take(Body body, Cell key)
        {
            if (free.Count == 0)
            {
                bySlot.Add(new Part(bySlot.Count));
                free.Push(bySlot[bySlot.Count - 1]);
            }
            Part part = free.Pop();
            part.Body = body;
            part.Key = key;
            part.IsRemoved = false;
            return part;
        }

        public void Retire(Part part)
        {
            part.IsRemoved = true;
            part.RemovedAfter = queries;
            removed.Enqueue(part);
        }

        /// <summary>Returns the number of a query for events that begins now.</summary>
        public long BeginQuery() => ++queries;

        /// <summary>
        /// That query's events have been delivered, and so every exit of the parts removed before it.
        /// </summary>
        public void EndQuery(long query)
        {
            while (removed.Count > 0 && removed.Peek().RemovedAfter < query)
            {
                Part part = removed.Dequeue();
                part.Body = null;
                part.Shape = default;
                free.Push(part);
            }
        }
    }
}
