// Checks of the package's parts. Usage: Checks.exe NAME ARGUMENT...
using System;
using System.Globalization;
using System.Linq;
using Mapweave;
using Mapweave.Protocol;

static class Checks
{
    static void Main(string[] args)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        string[] rest = args.Skip(1).ToArray();
        switch (args[0])
        {
            case "seal": Seal(rest.Select(Unhex).ToArray()); break;
            case "mac": Mac(); break;
            case "geometry": Geometry(); break;
            case "packed": Packed(Unhex(Console.ReadLine())); break;
            case "smoothing": Smoothing(); break;
            case "poses": Garbage.Run(rest[0], rest[1], int.Parse(rest[2]), bool.Parse(rest[3])); break;
            case "predict": RandomEditor.Run(rest[0]); break;
            case "hostile": Hostile.Run(); break;
            default: throw new Exception("no such check");
        }
    }

    static string Hex(byte[] bytes, int from = 0) => BitConverter.ToString(bytes, from).Replace("-", "").ToLower();

    static byte[] Unhex(string hex) => Enumerable.Range(0, hex.Length / 2).Select(i => Convert.ToByte(hex.Substring(2 * i, 2), 16)).ToArray();

    /// <summary>Prints the header and the ciphertext, for a base key, metadata, a header and a text, with the RFC's key id and counter.</summary>
    static void Seal(byte[][] given)
    {
        byte[] datagram = given[1].Concat(given[2]).Concat(given[3]).Concat(new byte[SFrameKey.TagSize]).ToArray();
        int header = given[1].Length;
        new SFrameKey(given[0], 0x123).Seal(datagram, header, header + given[2].Length, datagram.Length - SFrameKey.TagSize, 0x4567);
        Console.WriteLine(Hex(datagram, header));
    }

    /// <summary>For each line of a key and a message, prints the package's HMAC and the platform's.</summary>
    static void Mac()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            byte[][] given = line.Split(' ').Select(Unhex).ToArray();
            var mac = new DatagramMac(given[0]);
            mac.Of(Enumerable.Repeat((byte)0xFF, 127).ToArray(), 127); // which must leave nothing behind
            Console.WriteLine($"{Hex(mac.Of(given[1], given[1].Length))} {Hex(SFrameKey.Hmac(given[0], given[1]))}");
        }
    }

    /// <summary>For each line of two placements and a pivot, prints Compose, Local, and Dragged with the first as the motion.</summary>
    static void Geometry()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            float[] n = line.Split(' ').Select(float.Parse).ToArray();
            Func<int, Vector> v = i => new Vector(n[3 * i], n[3 * i + 1], n[3 * i + 2]);
            Placement a = new Placement(v(0), v(1), v(2)), b = new Placement(v(3), v(4), v(5));
            var drag = new Drag { Translation = v(0), Rotation = v(1), HasScale = true, Scale = v(2), Pivot = v(6) };
            Placement[] results = { a.Compose(b), a.Local(b) ?? default(Placement), b.Dragged(drag) };
            Console.WriteLine(string.Join(" ", results.SelectMany(p => new[] { p.Position, p.Rotation, p.Scale }).Select(p => $"{p.X:G9} {p.Y:G9} {p.Z:G9}")));
        }
    }

    /// <summary>Prints the entries of a Poses frame, with the bits of each float.</summary>
    static void Packed(byte[] frame)
    {
        var reader = new Reader(frame, 0, frame.Length);
        var pose = new PackedPoses();
        reader.Next(out ushort id);
        for (pose.Begin(reader); pose.Next();)
        {
            var floats = new[] { pose.Position, pose.Rotation }.SelectMany(v => new[] { v.X, v.Y, v.Z });
            Console.WriteLine($"{pose.Slot} {pose.Time} {string.Join(" ", floats.Select(BitConverter.SingleToInt32Bits))}");
        }
    }

    static void Smoothing()
    {
        var figure = new Figure<string>("")
        {
            Shown = new Placement(new Vector(0, 0, 0), new Vector(0, 340, 0)),
            Target = new Placement(new Vector(8, 0, 0), new Vector(0, 60, 0), new Vector(5, 1, 1)),
            Left = 1,
        };
        foreach (float seconds in new[] { 0.25f, 0.25f, 3 }) Console.WriteLine($"{figure.Advance(seconds)} {figure.Shown}");
    }
}
