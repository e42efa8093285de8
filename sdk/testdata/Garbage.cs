// Counts what a client allocates in a crowd, from the socket to the game's handler, on both of its threads.
using System;
using System.Collections.Generic;
using System.Threading;
using Mapweave;
using Mapweave.Protocol;

static class Garbage
{
    const int MostRounds = 20;

    /// <summary>Once every avatar has moved, prints the bytes that are allocated in each round of ten poses an avatar, until they are none.</summary>
    public static void Run(string server, string token, int avatars, bool threaded)
    {
        Metered transport = null;
        var options = new ClientOptions { Servers = new[] { server }, User = "ann", Map = "7", Token = token, UseThread = threaded, Dial = uri => transport = new Metered(uri) };
        using (var client = new MapweaveClient(options))
        {
            var moved = new HashSet<Player>();
            int poses = 0;
            client.Map.PlayerMoved += player => { moved.Add(player); poses++; };
            while (moved.Count < avatars) Frame(client);
            for (long round = 0, bytes = -1; round < MostRounds && bytes != 0; round++)
            {
                long before = GC.GetAllocatedBytesForCurrentThread() + transport.Allocated;
                for (poses = 0; poses < 10 * avatars;) Frame(client);
                Console.WriteLine(bytes = GC.GetAllocatedBytesForCurrentThread() + transport.Allocated - before);
            }
        }
    }

    static void Frame(MapweaveClient client)
    {
        client.Poll();
        client.MovePlayer(new Vector((float)(Clock.Now % 10), 0, 0), default(Vector));
        if (client.State == ConnectionState.Closed) throw new Exception("closed: " + client.CloseCode);
        Thread.Sleep(16);
    }

    /// <summary>Notes what the client's own thread, which alone waits, has allocated.</summary>
    sealed class Metered : ITransport
    {
        readonly UdpTransport udp;
        long allocated;

        public Metered(Uri server) { udp = new UdpTransport(server, 0); }

        public long Allocated => Interlocked.Read(ref allocated);
        public bool IsStream => false;
        public string Failure => udp.Failure;
        public bool Open() => udp.Open();
        public void Send(byte[] bytes, int size) => udp.Send(bytes, size);
        public ArraySegment<byte> Receive() => udp.Receive();
        public void Dispose() => udp.Dispose();

        public void Wait(int milliseconds)
        {
            Interlocked.Exchange(ref allocated, GC.GetAllocatedBytesForCurrentThread());
            udp.Wait(milliseconds);
        }
    }
}
