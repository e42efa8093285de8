using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>A UDP socket that turns from one server address to the next.</summary>
    sealed class Transport : IDisposable
    {
        const int ReceiveBuffer = 1 << 20;

        readonly Uri[] servers;
        readonly Queue<IPEndPoint> candidates = new Queue<IPEndPoint>();
        int nextServer;
        Socket socket;

        public Transport(IEnumerable<string> addresses)
        {
            servers = addresses.Select(Parse).ToArray();
            if (servers.Length == 0) throw new ArgumentException("Servers has no address.");
        }

        static Uri Parse(string address)
        {
            if (Uri.TryCreate("udp://" + address.Trim(), UriKind.Absolute, out Uri uri) && uri.Port > 0 && uri.PathAndQuery == "/") return uri;
            throw new ArgumentException($"The server address \"{address}\" is not host:port.");
        }

        /// <summary>Turns to the next address, which may wait for DNS. Returns null, or why that failed.</summary>
        public string Dial()
        {
            Dispose();
            if (candidates.Count == 0) nextServer++;
            Uri server = servers[(nextServer - 1) % servers.Length];
            try
            {
                if (candidates.Count == 0) Resolve(server);
                if (candidates.Count == 0) return server.Authority + " has no IP address";
                IPEndPoint address = candidates.Dequeue();
                socket = new Socket(address.AddressFamily, SocketType.Dgram, ProtocolType.Udp) { Blocking = false, ReceiveBufferSize = ReceiveBuffer };
                socket.Connect(address);
                return null;
            }
            catch (SocketException failure)
            {
                Dispose();
                return server.Authority + ": " + failure.Message;
            }
        }

        void Resolve(Uri server)
        {
            // IPv4 first: it is where a server on "localhost" listens.
            foreach (IPAddress ip in Dns.GetHostAddresses(server.DnsSafeHost).OrderBy(ip => ip.AddressFamily))
            {
                candidates.Enqueue(new IPEndPoint(ip, server.Port));
            }
        }

        public void Wait(int milliseconds)
        {
            if (socket == null) Thread.Sleep(milliseconds);
            else socket.Poll(milliseconds * 1000, SelectMode.SelectRead);
        }

        // Errors, such as an unreachable port, count as loss: the session notices the silence.
        public void Send(Writer datagram) => socket.Send(datagram.Bytes, 0, datagram.Length, SocketFlags.None, out SocketError ignored);

        /// <summary>Returns the size of the next datagram, or zero if there is none.</summary>
        public int Receive(byte[] buffer)
        {
            if (socket == null) return 0;
            int size = socket.Receive(buffer, 0, buffer.Length, SocketFlags.None, out SocketError error);
            return error == SocketError.Success ? size : 0;
        }

        public void Dispose()
        {
            socket?.Dispose();
            socket = null;
        }
    }
}
