// Plays the scenarios that all clients share. Usage: Runner.exe ADDRESS MAP USER
// It answers each line of its input with one line.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Threading;
using Mapweave;
using Mapweave.Protocol;

static class Runner
{
    static readonly List<string> refusals = new List<string>(), heard = new List<string>();
    static readonly Glide glide = new Glide();
    static MapweaveClient client;
    static DragHandle drag;
    static bool ready;

    static void Main(string[] args)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Console.InputEncoding = Console.OutputEncoding = new UTF8Encoding(false);
        var lines = new BlockingCollection<string>();
        new Thread(() =>
        {
            for (string line; (line = Console.ReadLine()) != null;) lines.Add(line);
            lines.CompleteAdding();
        }) { IsBackground = true }.Start();

        var watch = Stopwatch.StartNew();
        using (client = new MapweaveClient(new ClientOptions { Servers = new[] { args[0] }, Map = args[1], User = args[2], Nickname = args[2] }))
        {
            client.Map.Ready += () => ready = true;
            client.StateChanged += (state, reason) => ready = false;
            client.Refused += r => refusals.Add($"{r.Code}:{r.Object}:{r.Holder}");
            client.MessageReceived += m => heard.Add($"{m.User}:{m.Topic}:{Encoding.UTF8.GetString(m.Body.ToArray())}");
            for (; !ready && client.State != ConnectionState.Closed; Thread.Sleep(1)) client.Poll();
            Console.WriteLine(ready ? "ok " + watch.ElapsedMilliseconds : "closed " + client.CloseCode);
            while (!lines.IsCompleted)
            {
                client.Poll();
                if (!lines.TryTake(out string line, 2)) continue;
                bool durable = line.StartsWith("durable ", StringComparison.Ordinal);
                string[] words = line.Split(' ').Skip(durable ? 1 : 0).ToArray(), rest = words.Skip(1).ToArray();
                string answer = Act(words[0], rest) ? "ok" : Ask(durable ? client.Map : client.Predicted, words[0], rest);
                Console.WriteLine(string.IsNullOrEmpty(answer) ? "-" : answer);
            }
        }
    }

    static bool Act(string verb, string[] w)
    {
        switch (verb)
        {
            case "apply": client.Apply(string.Join(" ", w).Split(new[] { " + " }, StringSplitOptions.None).Select(text => ReadChange(text.Split(' '))).ToArray()); break;
            case "select": client.SetSelection(w); break;
            case "add": client.AddToSelection(w); break;
            case "remove": client.RemoveFromSelection(w); break;
            case "duplicate": client.Duplicate(Read(w[0])); break;
            case "drag": drag = client.BeginDrag(Read(w[0])); break;
            case "to": drag.To(Read(w[0]), w.Length > 1 ? Read(w[1]) : default(Vector), w.Length > 2 ? Read(w[2]) : (Vector?)null); break;
            case "drop": drag.Drop(); break;
            case "cancel": drag.Cancel(); break;
            case "undo": client.Undo(); break;
            case "redo": client.Redo(); break;
            case "clear": client.Send(new MapInit()); break;
            case "begin": client.BeginGesture(w[0]); break;
            case "end": client.EndGesture(); break;
            case "creator": client.Send(new ManagerEdit { Target = w[0], Action = "Add" }); break;
            case "state": client.SetState(w[0], w[1]); break;
            case "say": client.SendMessage(w[0], Encoding.UTF8.GetBytes(w[1])); break;
            case "walk": client.MovePlayer(Read(w[0]), Read(w[1])); break;
            case "look": client.LookAt(Read(w[0])); break;
            case "glide": glide.Add(double.Parse(w[0]) / 1000, long.Parse(w[1]), new Placement(Read(w[2]), Read(w[3]))); break;
            default: return false;
        }
        return true;
    }

    static string Ask(MapScene scene, string question, string[] w)
    {
        Func<MapObject> named = () => scene.Objects.GetValueOrDefault(w[0]);
        Func<Player> player = () => client.Map.Players.GetValueOrDefault(w[0]);
        switch (question)
        {
            case "world": return named()?.World.ToString();
            case "parent-of": return named()?.Parent?.Id;
            case "property": return (w[0] == "-" ? scene.Properties : named()?.Properties)?.GetValueOrDefault(w[1]);
            case "selection": return Sorted(scene.Selection(w[0]));
            case "count": return scene.Objects.Count.ToString();
            case "unconfirmed": return client.UnconfirmedEdits.ToString();
            case "online": return ready ? "true" : "false";
            case "refusals": return string.Join(" ", refusals);
            case "heard": return string.Join(" ", heard);
            case "players": return Sorted(client.Map.Players.Keys);
            case "state-of": return player()?.State.GetValueOrDefault(w[1]);
            case "new-id": return client.NewId();
            case "time-drag": return TimeDrag(int.Parse(w[0])).ToString("F3");
            case "glided":
                Placement pose = glide.At(double.Parse(w[0]) / 1000);
                return $"{pose.Position} {pose.Rotation}";
            case "avatar":
                client.Animate();
                return player() == null ? null : $"{player().Position} {player().Rotation}";
            default: throw new Exception("no such word: " + question);
        }
    }

    static double TimeDrag(int frames)
    {
        drag = client.BeginDrag();
        var watch = Stopwatch.StartNew();
        for (int i = 1; i <= frames; i++)
        {
            drag.To(new Vector(i, 0, 0), new Vector(0, i, 0));
            if (client.Predicted.Selection(client.User).Any(id => float.IsNaN(client.Predicted.Objects[id].Position.X))) throw new Exception("an object is nowhere");
        }
        drag.Drop();
        return watch.Elapsed.TotalMilliseconds / frames;
    }

    static Change ReadChange(string[] w)
    {
        string id = w[1] == "-" ? "" : w[1];
        switch (w[0])
        {
            case "create": return Change.Create(id, new Model { Asset = "crate", Type = "prop" }).At(Read(w[2])).Under(w.ElementAtOrDefault(3));
            case "move": return Change.Update(id).InWorld().At(new Placement(Read(w[2]), w.Length > 3 ? Read(w[3]) : default(Vector)));
            case "parent": return Change.Update(id).Under(w[2] == "-" ? null : w[2]);
            case "set": return Change.Update(id).Set(w[2], w[3]);
            case "unset": return Change.Update(id).Set(w[2], null);
            case "delete": return Change.Delete(id);
            default: throw new Exception("no such change: " + w[0]);
        }
    }

    static Vector Read(string text)
    {
        float[] parts = text.Split('/').Select(float.Parse).ToArray();
        return new Vector(parts[0], parts[1], parts[2]);
    }

    static string Sorted(IEnumerable<string> words) => string.Join(" ", words.OrderBy(word => word, StringComparer.Ordinal));
}
