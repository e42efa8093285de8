// Usage: Vectors.exe VECTORS...  Prints the number of vectors that hold.
using System;
using System.Collections;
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
        var random = new Random(1);
        foreach (string line in lines)
        {
            string[] parts = line.Split(new[] { ' ' }, 2);
            byte[] bytes = Enumerable.Range(0, parts[0].Length / 2).Select(i => Convert.ToByte(parts[0].Substring(2 * i, 2), 16)).ToArray();
            Packet packet = Read(bytes);
            if (Describe(packet) != parts[1]) throw new Exception($"read {Describe(packet)} from {line}");
            if (packet == null || packet is Unknown) continue;
            if (!new Writer().Frame(packet).ToArray().SequenceEqual(bytes)) throw new Exception("wrote other bytes than " + line);
            // Damage may be refused, but with no other exception.
            for (int i = 0; i < 200; i++)
            {
                byte[] damaged = bytes.ToArray();
                damaged[random.Next(bytes.Length)] = (byte)random.Next(256);
                Read(damaged);
            }
        }
        Console.WriteLine(lines.Length);
    }

    static Packet Read(byte[] bytes)
    {
        try { return new Reader(bytes, 0, bytes.Length).Frame(); }
        catch (FormatException) { return null; }
    }

    static string Describe(Packet packet)
    {
        if (packet == null) return "refused";
        var members = packet.GetType().GetFields().OrderBy(f => f.DeclaringType != typeof(Command)).ThenBy(f => f.MetadataToken);
        return packet.GetType().Name + string.Concat(members.Select(f => $" {char.ToLower(f.Name[0])}{f.Name.Substring(1)}={Show(f.GetValue(packet))}"));
    }

    static string Show(object value)
    {
        if (value is string) return $"\"{value}\"";
        if (value is IList) return "[" + string.Join(",", ((IList)value).Cast<object>().Select(Show)) + "]";
        return Convert.ToString(value, CultureInfo.InvariantCulture).ToLowerInvariant();
    }
}
