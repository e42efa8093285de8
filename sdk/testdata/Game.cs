// A game that the Go test plays. Usage: Game.exe USER MAP TOKEN thread|poll SERVER...
// It takes one order a line, and answers each with a line of JSON: the world as its events have shown it.
using System;
using System.Collections.Concurrent;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Threading;
using Mapweave;
using Mapweave.Protocol;

static class Game
{
    static MapweaveClient client;
    static Witness witness;
    static DragHandle drag;
    static bool stalled;

    static void Main(string[] args)
    {
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        if (1.5.ToString() != "1,5") throw new Exception("the culture has no decimal comma");
        Console.InputEncoding = new UTF8Encoding(false);
        var orders = new BlockingCollection<string>();
        new Thread(() =>
        {
            for (string line; (line = Console.ReadLine()) != null;) orders.Add(line);
            orders.CompleteAdding();
        }) { IsBackground = true }.Start();

        var options = new ClientOptions { User = args[0], Nickname = "별명", Map = args[1], Token = args[2], UseThread = args[3] == "thread", Servers = args.Skip(4).ToArray() };
        using (client = new MapweaveClient(options))
        {
            witness = new Witness(client);
            while (!orders.IsCompleted)
            {
                if (!stalled) witness.Poll();
                if (!orders.TryTake(out string order, 5)) continue;
                Obey(order.Split(' '));
                int unconfirmed = client.Unconfirmed; // first, as the effects of what it no longer counts may still wait for Poll
                if (!stalled) witness.Poll();
                Console.WriteLine(witness.Report(unconfirmed));
            }
        }
    }

    static void Obey(string[] order)
    {
        string[] rest = order.Skip(1).ToArray();
        switch (order[0])
        {
            case "create": // the objects FIRST to LAST
                foreach (string id in Ids(rest)) client.Send(new AssetCreate { Asset = "chair", Object = id, Type = "Object", Position = At(0) });
                break;
            case "drag": // OBJECT, in steps up to X
                for (int x = 1; x <= int.Parse(rest[1]); x++)
                {
                    client.Send(new AssetMove { Object = rest[0], Position = At(x) });
                    Thread.Sleep(2);
                }
                break;
            case "select": client.Send(new AssetSelect { Object = rest[0] }); break;
            case "delete": client.Send(new AssetDelete { Object = rest[0] }); break;
            case "clear": client.Send(new MapInit()); break;
            case "trust": client.Send(new ManagerEdit { Target = rest[0], Action = "Add" }); break;
            case "walk": client.MovePlayer(At(int.Parse(rest[0])), At(0)); break;
            case "many": client.Apply("many", Ids(rest).Select(id => Change.Create(id, "lamp").At(At(0)))); break;
            case "batch": client.Apply(rest.Select(ParseChange).ToArray()); break;
            case "hold": client.SetSelection(rest); break;
            case "add": client.AddToSelection(rest); break;
            case "release": client.RemoveFromSelection(rest); break;
            case "duplicate": client.Duplicate(Parse(rest[0])); break;
            case "grab": drag = client.BeginDrag(Parse(rest[0])); break;
            case "pull": drag.To(Parse(rest[0]), Parse(rest[1])); break;
            case "drop": drag.Drop(); break;
            case "cancel": drag.Cancel(); break;
            case "begin": client.BeginGesture("nudge"); break;
            case "end": client.EndGesture(); break;
            case "undo": client.Undo(); break;
            case "redo": client.Redo(); break;
            case "state": client.SetState(rest[0], rest.ElementAtOrDefault(1)); break;
            case "say": client.SendMessage("chat", Encoding.UTF8.GetBytes(string.Join(" ", rest))); break;
            case "whisper": client.SendUnreliable("aside", Encoding.UTF8.GetBytes(rest[1]), rest[0]); break;
            case "future": client.Send(new Future()); break;
            case "stall": stalled = true; break;
            case "resume": stalled = false; break;
            case "leave": client.Leave(); break;
            case "look": break;
            default: throw new Exception("no such order: " + order[0]);
        }
    }

    /// <summary>A command of a later release.</summary>
    sealed class Future : Command
    {
        public override ushort Id => 60000;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) { }
    }

    /// <summary>Reads +ID to create, -ID to delete or ID to update, and then parts such as ,at=1/2/3.</summary>
    static Change ParseChange(string text)
    {
        string[] parts = text.Split(',');
        string id = parts[0].TrimStart('+', '-');
        Change change = text[0] == '+' ? Change.Create(id, "lamp") : text[0] == '-' ? Change.Delete(id) : Change.Update(id);
        foreach (string[] part in parts.Skip(1).Select(part => part.Split('=')))
        {
            if (part[0] == "at") change.At(Parse(part[1]));
            else if (part[0] == "turn") change.Turned(Parse(part[1]));
            else if (part[0] == "scale") change.Scaled(Parse(part[1]));
            else if (part[0] == "under") change.Under(part[1]);
            else change.Set(part[0], part[1]);
        }
        return change;
    }

    static Vector Parse(string text)
    {
        float[] parts = text.Split('/').Select(part => float.Parse(part, CultureInfo.InvariantCulture)).ToArray();
        return new Vector(parts[0], parts[1], parts[2]);
    }

    static string[] Ids(string[] range) => Enumerable.Range(int.Parse(range[0]), int.Parse(range[1]) - int.Parse(range[0]) + 1).Select(id => id.ToString()).ToArray();

    static Vector At(int x) => new Vector(x, 0.5f, 0);
}
