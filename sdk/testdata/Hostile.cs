// A seeded fuzzer: a server, in place of the transport, that accepts the client and then sends damaged frames.
using System;
using System.Collections.Generic;
using System.Linq;
using Mapweave;
using Mapweave.Protocol;

sealed class Hostile : ITransport
{
    readonly Queue<byte[]> arrivals = new Queue<byte[]>();
    readonly Random random;
    bool greeted;

    Hostile(Random random, bool stream)
    {
        this.random = random;
        IsStream = stream;
    }

    /// <summary>Prints how many clients got an object. None may throw, hang, or fail in any way but by closing.</summary>
    public static void Run()
    {
        var random = new Random(1);
        int reached = 0;
        for (int round = 0; round < 3000; round++)
        {
            var client = new MapweaveClient(new ClientOptions { User = "ann", Map = "7", UseThread = false, Dial = uri => new Hostile(random, round % 2 == 0) });
            client.StateChanged += (state, reason) => { if (reason.Contains("Exception")) throw new Exception(reason); };
            var view = new MapView<Stage.Node>(client, new Stage());
            for (int i = 0; i < 3; i++) client.Poll();
            view.Update(0.1f);
            if (client.Map.Objects.Count > 0) reached++;
        }
        Console.WriteLine(reached);
    }

    public bool IsStream { get; }
    public string Failure => null;
    public bool Open() => true;
    public void Wait(int milliseconds) { }
    public void Dispose() { }
    public ArraySegment<byte> Receive() => arrivals.Count > 0 ? new ArraySegment<byte>(arrivals.Dequeue()) : default(ArraySegment<byte>);

    public void Send(byte[] bytes, int size)
    {
        if (greeted) return;
        greeted = true;
        Writer frames = new Writer();
        if (!IsStream)
        {
            var open = (Open)new Reader(bytes, 1, size).Frame();
            Arrive(new Writer().Byte(0xFE).Frame(new Accept { Echo = open.Nonce, Connection = 1 }).Byte(0), random.Next(8) / 7);
            frames.Frame(new Ack { Through = 1, Mask = 5 }).Frame(Poses).Frame(new Drag { User = "bo", Serial = 9 }).Frame(new Segment { Number = 1 });
        }
        foreach (Packet packet in Play()) frames.Frame(packet);
        Arrive(IsStream ? frames : new Sealer(null, new byte[] { 0xFD, 1, 0, 0, 0 }, 300).Seal(frames), random.Next(4));
    }

    void Arrive(Writer message, int faults)
    {
        byte[] bytes = message.ToArray();
        while (faults-- > 0) bytes[random.Next(bytes.Length)] = (byte)(random.Next(2) == 0 ? random.Next(256) : '1' + random.Next(3));
        arrivals.Enqueue(bytes);
    }

    static Poses Poses => new Poses { Tick = 1, Packed = new ArraySegment<byte>(new byte[] { 10, 0, 255, 9, 1, 2, 3, 4, 5, 6, 7, 0, 0, 0, 1, 1 }) };

    static Packet[] Play() => new Packet[]
    {
        new Welcome { Branch = 1 }, new Avatar { Slot = 1, User = "bo" }, new SceneBegin { Seq = 3, Reset = true },
        new SceneObjects
        {
            Users = { "ann", "bo" }, Models = { new Model(), new Model { Asset = "lamp" } }, Deleted = { "4" },
            Objects = { new SceneObject { Object = "1", Model = 1, User = 1 }, new SceneObject { Object = "2", Parent = "1", Model = 1 } },
        },
        new Select { User = "bo", Objects = { "1" } }, new SceneEnd(), new MapReady(),
        new Batch { Serial = 4, Changes = { Change.Create("3", "lamp").Under("2").Set("a", "1"), Change.Update("1").Under("3"), Change.Delete("2") } },
        new Drag { User = "bo", Serial = 5, Rotation = Vector.One }, new PlayerState { User = "bo", Values = { new Property { Key = "a" } } },
        new PlayerLeave { User = "bo" }, Poses, new Done { Serial = 1 },
    };
}
