// A game that the Go test plays. Usage: Game.exe USER MAP TOKEN SERVER...
// It takes one order a line, and answers each with a line of JSON: the world as its events have shown it.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Threading;
using Mapweave;
using Mapweave.Protocol;

static class Game
{
    static readonly Dictionary<string, string> objects = new Dictionary<string, string>();
    static readonly Dictionary<string, string> players = new Dictionary<string, string>();
    static readonly Dictionary<string, string> locks = new Dictionary<string, string>();
    static readonly List<string> states = new List<string>(), refusals = new List<string>();
    static MapweaveClient client;
    static string reason = "";
    static int readies;
    static bool stalled;

    static void Main(string[] args)
    {
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        if (1.5.ToString() != "1,5") throw new Exception("the culture has no decimal comma");
        var orders = new BlockingCollection<string>();
        new Thread(() =>
        {
            for (string line; (line = Console.ReadLine()) != null;) orders.Add(line);
            orders.CompleteAdding();
        }) { IsBackground = true }.Start();

        using (client = new MapweaveClient(new ClientOptions { User = args[0], Nickname = "별명", Map = args[1], Token = args[2], Servers = args.Skip(3).ToArray() }))
        {
            Listen();
            while (!orders.IsCompleted)
            {
                if (!stalled) client.Poll(500);
                if (!orders.TryTake(out string order, 5)) continue;
                Obey(order.Split(' '));
                Report();
            }
        }
    }

    static void Listen()
    {
        Thread game = Thread.CurrentThread;
        client.Received += packet => { if (Thread.CurrentThread != game) Environment.Exit(3); };
        client.StateChanged += (state, why) => { states.Add(state.ToString()); reason = why; };
        client.Refused += refusal => refusals.Add(Packets.Create(refusal.Command).GetType().Name);
        client.Map.ObjectCreated += o => objects[o.Id] = o.Position.ToString();
        client.Map.ObjectMoved += o => objects[o.Id] = o.Position.ToString();
        client.Map.ObjectDeleted += id => objects.Remove(id);
        client.Map.Cleared += objects.Clear;
        client.Map.LockChanged += (id, holder) => { if (holder == null) locks.Remove(id); else locks[id] = holder; };
        client.Map.PlayerJoined += player => players.Add(player.User, "");
        client.Map.PlayerMoved += player => players[player.User] = player.Position.ToString();
        client.Map.PlayerLeft += player => players.Remove(player.User);
        client.Map.Ready += () => readies++;
    }

    static void Obey(string[] order)
    {
        switch (order[0])
        {
            case "create": // the objects FIRST to LAST
                for (int id = int.Parse(order[1]); id <= int.Parse(order[2]); id++)
                {
                    client.Send(new AssetCreate { Asset = "chair", Object = id.ToString(), Type = "Object", Position = At(0), Scale = At(1) });
                }
                break;
            case "drag": // OBJECT, in steps up to X
                for (int x = 1; x <= int.Parse(order[2]); x++)
                {
                    client.Send(new AssetMove { Object = order[1], Position = At(x), Scale = At(1) });
                    Thread.Sleep(2);
                }
                break;
            case "select": client.Send(new AssetSelect { Object = order[1] }); break;
            case "deselect": client.Send(new AssetDeselect { Object = order[1] }); break;
            case "delete": client.Send(new AssetDelete { Object = order[1] }); break;
            case "clear": client.Send(new MapInit()); break;
            case "trust": client.Send(new ManagerEdit { Target = order[1], Action = "Add" }); break;
            case "walk": client.MovePlayer(At(int.Parse(order[1])), At(0)); break;
            case "stall": stalled = true; break;
            case "resume": stalled = false; break;
            case "leave": client.Leave(); break;
            case "look": break;
            default: throw new Exception("no such order: " + order[0]);
        }
    }

    static Vector At(int x) => new Vector(x, 0.5f, 0);

    static void Report() => Console.WriteLine(
        $"{{\"States\":{Json(states)},\"Reason\":{Json(reason)},\"Readies\":{readies},\"Unconfirmed\":{client.Unconfirmed}," +
        $"\"Refusals\":{Json(refusals)},\"Objects\":{Json(objects)},\"Players\":{Json(players)},\"Locks\":{Json(locks)}}}");

    static string Json(string text) => "\"" + string.Concat(text.Select(c => c < ' ' || c > '~' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : c.ToString())) + "\"";
    static string Json(List<string> list) => "[" + string.Join(",", list.Select(Json)) + "]";
    static string Json(Dictionary<string, string> table) => "{" + string.Join(",", table.Select(e => Json(e.Key) + ":" + Json(e.Value))) + "}";
}
