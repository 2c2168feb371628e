using System;

namespace Hitmask.Unity
{
    /// <summary>What a stage needs of the engine.</summary>
    internal interface IEngine
    {
        /// <summary>Throws <see cref="InvalidOperationException"/> for an image that cannot be read.</summary>
        Frame ReadFrame(object image);

        /// <summary>A row of the layer collision matrix.</summary>
        int GetCollisionMask(int layer);

        /// <summary>The host is null for what concerns no one body.</summary>
        void Warn(string message, IHost host);

        void Report(Exception exception, IHost host);
    }

    /// <summary>The component behind a body.</summary>
    internal interface IHost
    {
        /// <summary>Tells the body how things stand now.</summary>
        void Gather(Body body);

        void Notify(bool hasEntered, Part own, Part other);
    }
}
