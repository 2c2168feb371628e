using System.Collections.Generic;

namespace Hitmask.Unity
{
    /// <summary>The bodies of a stage, with those of each node linked in a ring.</summary>
    internal sealed class Roster
    {
        private readonly List<Body> bodies = new List<Body>();
        private readonly Dictionary<object, Body> oneOfNode = new Dictionary<object, Body>();

        public int Count => bodies.Count;

        public Body this[int index] => bodies[index];

        public void Add(Body body)
        {
            body.Index = bodies.Count;
            bodies.Add(body);
            Body sibling;
            if (!oneOfNode.TryGetValue(body.Node, out sibling)) sibling = body;
            body.Sibling = sibling.Sibling;
            sibling.Sibling = body;
            oneOfNode[body.Node] = body;
        }

        public void Remove(Body body)
        {
            Body last = bodies[bodies.Count - 1];
            bodies[last.Index = body.Index] = last;
            bodies.RemoveAt(bodies.Count - 1);
            body.Index = -1;

            Body before = body;
            while (before.Sibling != body) before = before.Sibling;
            before.Sibling = body.Sibling;
            if (before == body) oneOfNode.Remove(body.Node);
            else oneOfNode[body.Node] = before;
        }
    }
}
