using System;

namespace Mapweave
{
    /// <summary>
    /// Carries bytes to and from one server, for one attempt to connect. Only Wait may block. The client makes
    /// one call at a time, except that Wait may overlap Send and Dispose.
    /// </summary>
    public interface ITransport : IDisposable
    {
        /// <summary>True for a WebSocket, whose bytes all arrive, in order, cut anywhere. False for datagrams.</summary>
        bool IsStream { get; }

        /// <summary>Goes on opening, and says whether that is done. Send and Receive are called only after it is.</summary>
        bool Open();

        /// <summary>Why the transport is of no more use, or null.</summary>
        string Failure { get; }

        /// <summary>Keeps no reference to the bytes.</summary>
        void Send(byte[] bytes, int size);

        /// <summary>The next datagram or part of the stream, which is good until the next call. Empty if there is none.</summary>
        ArraySegment<byte> Receive();

        /// <summary>Returns after that long, or sooner if something arrives.</summary>
        void Wait(int milliseconds);
    }
}
