// Usage: Vectors.exe VECTORS...  Prints the number of vectors that hold.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Mapweave.Protocol;

static class Vectors
{
    static void Main(string[] files)
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        string[] lines = files.SelectMany(File.ReadAllLines).Where(line => line != "" && line[0] != '#').ToArray();
        var used = new Dictionary<ushort, Packet>();
        var random = new Random(1);
        foreach (string line in lines)
        {
            string[] parts = line.Split(new[] { ' ' }, 2);
            byte[] bytes = Enumerable.Range(0, parts[0].Length / 2).Select(i => Convert.ToByte(parts[0].Substring(2 * i, 2), 16)).ToArray();
            Packet packet = Read(bytes);
            string want = parts[1].Replace(" ...", "");
            if (Describe(packet) != want) throw new Exception($"read {Describe(packet)} from {line}");
            if (packet == null) continue;
            // A packet that is used again must keep nothing of what it held.
            if (!used.ContainsKey(packet.Id)) used[packet.Id] = Packets.Create(packet.Id);
            var reader = new Reader(bytes, 0, bytes.Length);
            if (!reader.Next(out ushort id) || Describe(reader.Into(used[id])) != want) throw new Exception("a used packet differs from " + line);
            if (want == parts[1] && !new Writer().Frame(packet).ToArray().SequenceEqual(bytes)) throw new Exception("wrote other bytes than " + line);
            // Damage may be refused, but with no other exception.
            for (int i = 0; i < 200; i++)
            {
                byte[] damaged = bytes.ToArray();
                damaged[random.Next(bytes.Length)] = (byte)random.Next(256);
                Read(damaged);
            }
        }
        ReadWithoutAllocating();
        Console.WriteLine(lines.Length);
    }

    static void ReadWithoutAllocating()
    {
        var sent = new Everything { User = "ann", Note = "note", Blob = new ArraySegment<byte>(new byte[9]), Path = { new Vector(1, 2, 3) } };
        sent.Whole.Others.Add(new TestPart { Label = "part" });
        byte[] bytes = new Writer().Frame(sent).ToArray();
        var reader = new Reader();
        var into = new Everything();
        long before = 0;
        for (int i = 0; i < 1000; i++)
        {
            if (i == 1) before = GC.GetAllocatedBytesForCurrentThread();
            reader.Reset(bytes, 0, bytes.Length).Next(out ushort id);
            reader.Into(into);
        }
        if (GC.GetAllocatedBytesForCurrentThread() != before || Describe(into) != Describe(sent)) throw new Exception("reading allocates");
    }

    static Packet Read(byte[] bytes)
    {
        try { return new Reader(bytes, 0, bytes.Length).Frame(); }
        catch (FormatException) { return null; }
    }

    static string Describe(Packet packet)
    {
        if (packet == null) return "refused";
        return packet is Unknown ? "Unknown serial=" + ((Unknown)packet).Serial : packet.GetType().Name + " " + Show(packet);
    }

    static readonly string[] Zeros = { "0", "false", "\"\"", "[]", "{}", "0/0/0" };

    static string Show(object value)
    {
        if (value is string) return $"\"{value}\"";
        if (value is IEnumerable) return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Show)) + "]";
        if (value is Enum) return ((Enum)value).ToString("d");
        if (value is Vector) return string.Join("/", value.GetType().GetFields().Select(f => Show(f.GetValue(value))));
        if ((value is float || value is double) && 1 / Convert.ToDouble(value) == double.NegativeInfinity) return "-0";
        if (!(value is Shape)) return Convert.ToString(value, CultureInfo.InvariantCulture).ToLowerInvariant();
        var members = value.GetType().GetFields().OrderBy(f => f.DeclaringType != typeof(Command)).ThenBy(f => f.MetadataToken)
            .Where(f => !Zeros.Contains(Show(f.GetValue(value))));
        return "{" + string.Join(" ", members.Select(f => $"{char.ToLower(f.Name[0])}{f.Name.Substring(1)}={Show(f.GetValue(value))}")) + "}";
    }
}
