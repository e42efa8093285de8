using System;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading;
using System.Threading.Tasks;
using Mapweave.Protocol;

namespace Mapweave
{
    sealed class UdpTransport : ITransport
    {
        const int ReceiveBuffer = 1 << 20;

        readonly byte[] buffer = new byte[Writer.MaxDatagram];
        readonly Task<IPAddress[]> lookup;
        readonly int port, round;
        Socket socket;

        /// <summary>Each round takes the next of the host's IP addresses.</summary>
        public UdpTransport(Uri server, int round)
        {
            lookup = Dns.GetHostAddressesAsync(server.DnsSafeHost);
            port = server.Port;
            this.round = round;
        }

        public bool IsStream => false;
        public string Failure { get; private set; }

        public bool Open()
        {
            if (socket != null || Failure != null || !lookup.IsCompleted) return socket != null;
            try
            {
                // IPv4 first: it is where a server on "localhost" listens.
                IPAddress[] all = lookup.GetAwaiter().GetResult().OrderBy(ip => ip.AddressFamily).ToArray();
                if (all.Length == 0) throw new SocketException((int)SocketError.NoData);
                IPAddress address = all[round % all.Length];
                socket = new Socket(address.AddressFamily, SocketType.Dgram, ProtocolType.Udp) { Blocking = false, ReceiveBufferSize = ReceiveBuffer };
                socket.Connect(new IPEndPoint(address, port));
            }
            catch (SocketException failure)
            {
                Failure = failure.Message;
            }
            return Failure == null;
        }

        // Errors, such as an unreachable port, count as loss: the session notices the silence.
        public void Send(byte[] bytes, int size) => socket.Send(bytes, 0, size, SocketFlags.None, out SocketError ignored);

        public ArraySegment<byte> Receive()
        {
            int size = socket.Receive(buffer, 0, buffer.Length, SocketFlags.None, out SocketError error);
            return new ArraySegment<byte>(buffer, 0, error == SocketError.Success ? size : 0);
        }

        public void Wait(int milliseconds)
        {
            try
            {
                if (socket == null) Thread.Sleep(milliseconds);
                else socket.Poll(milliseconds * 1000, SelectMode.SelectRead);
            }
            catch (Exception fault) when (fault is ObjectDisposedException || fault is SocketException)
            {
                // It was closed meanwhile.
            }
        }

        public void Dispose() => socket?.Dispose();
    }
}
