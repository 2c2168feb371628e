using System;

namespace Hitmask.Unity
{
    /// <summary>
    /// Takes the parts of a body's node out of one query, so that a graze ring does not stop its own core.
    /// </summary>
    internal readonly struct Hidden : IDisposable
    {
        private readonly Body first;
        private readonly Part spared;

        public Hidden(Body body, Part spared)
        {
            first = body != null && body.IsAlive ? body : null;
            this.spared = spared;
            Set(false);
        }

        public void Dispose() => Set(true);

        private void Set(bool isEnabled)
        {
            for (Body body = first; body != null; body = body.Sibling == first ? null : body.Sibling)
            {
                foreach (Part part in body.Parts.Values)
                {
                    if (part.IsShown && part != spared) body.Stage.World.SetEnabled(part.Sprite, isEnabled);
                }
            }
        }
    }
}
