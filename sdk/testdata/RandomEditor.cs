// Edits at random, a few commands ahead of the server, and compares what was predicted with what came.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Mapweave;
using Mapweave.Protocol;

sealed class RandomEditor
{
    readonly Random random = new Random(1);
    readonly MapweaveClient client;

    RandomEditor(MapweaveClient client) { this.client = client; }

    /// <summary>Prints in how many rounds nothing was refused, so that the prediction had to hold.</summary>
    public static void Run(string server)
    {
        using (var client = new MapweaveClient(new ClientOptions { Servers = new[] { server }, User = "ann", Map = "7" }))
        {
            var editor = new RandomEditor(client);
            var stage = new Stage();
            var view = new MapView<Stage.Node>(client, stage);
            bool refused = false;
            ulong done = 0;
            int held = 0;
            client.Refused += refusal => refused = true;
            client.Received += packet => done = (packet as Done)?.Serial ?? done;
            for (int round = 0; round < 150; round++)
            {
                refused = false;
                for (int i = 0; i < 3; i++) editor.Act();
                Snapshot guess = new Snapshot(client.Predicted);
                for (ulong last = client.EndGesture(); done < last; Thread.Sleep(1)) client.Poll();
                view.Update(1);
                if (!refused) guess.Expect(client.Map, $"round {round}: the guess");
                new Snapshot(client.Predicted).Expect(client.Map, $"round {round}: the predicted map");
                if (client.UnconfirmedEdits != 0 || !new HashSet<string>(stage.Positions().Keys).SetEquals(client.Map.Objects.Keys)) throw new Exception($"round {round} left something behind");
                if (!refused) held++;
            }
            Console.WriteLine(held);
        }
    }

    void Act()
    {
        int kind = random.Next(100);
        if (kind < 55 || client.Predicted.Objects.Count < 3) client.Apply(Enumerable.Range(0, 1 + random.Next(2)).Select(i => Draw()).ToArray());
        else if (kind < 65) client.SetSelection(Some(), Some());
        else if (kind < 70) client.AddToSelection(Some());
        else if (kind < 74) client.RemoveFromSelection(Some());
        else if (kind < 79 && client.Predicted.Objects.Count < 40) client.Duplicate(Place(), Some());
        else if (kind < 80) client.Send(new MapInit());
        else
        {
            DragHandle drag = client.BeginDrag(Place());
            for (int i = 0; i < 3; i++) drag.To(Place(), Angles(), Size());
            if (kind < 85) drag.Cancel();
            else drag.Drop();
        }
    }

    Change Draw()
    {
        int kind = client.Predicted.Objects.Count == 0 ? 0 : random.Next(10);
        if (kind == 9) return Change.Delete(Some());
        if (kind == 8) return Change.UpdateMap().Set("k" + random.Next(2), Json());
        Change change = kind < 4 ? Change.Create(client.NewId(), "lamp") : Change.Update(Some());
        if (Coin() && client.Predicted.Objects.Count > 0) change.Under(random.Next(4) == 0 ? null : Some());
        if (Coin()) change.At(Place());
        if (Coin()) change.Turned(Angles());
        if (Coin()) change.Scaled(Size());
        if (Coin()) change.InWorld();
        return Coin() ? change : change.Set("k" + random.Next(2), Json());
    }

    bool Coin() => random.Next(2) == 0;
    string Json() => random.Next(3) == 0 ? null : random.Next(9).ToString();
    string Some() => client.Predicted.Objects.Keys.ElementAt(random.Next(client.Predicted.Objects.Count));
    Vector Place() => new Vector(random.Next(-9, 9), random.Next(-9, 9), random.Next(-9, 9));
    Vector Angles() => new Vector(random.Next(360), random.Next(360), random.Next(360));
    Vector Size() => Coin() ? Vector.One : new Vector(1.25f, 0.8f, 1);

    sealed class Snapshot
    {
        readonly Dictionary<string, Placement> worlds;
        readonly string rest;

        public Snapshot(MapScene scene)
        {
            worlds = scene.Objects.Values.ToDictionary(o => o.Id, o => o.World);
            rest = Show(scene.Objects.Values.Select(o => $"{o.Id} in {o.Parent?.Id} {Show(o.Properties)}")) + Show(scene.Properties) + Show(scene.Locks);
        }

        public void Expect(MapScene durable, string what)
        {
            var truth = new Snapshot(durable);
            if (rest != truth.rest) throw new Exception($"{what} has {rest}\nand the server {truth.rest}");
            var corner = new Placement(new Vector(1, 2, 3)); // shows the rotation and the scale too
            foreach (var pair in worlds)
            {
                Triple got = pair.Value.Compose(corner).Position, want = truth.worlds[pair.Key].Compose(corner).Position;
                if (!((got - want).Length < 0.001 * (1 + want.Length))) throw new Exception($"{what} has {pair.Key} at {pair.Value}, and the server at {truth.worlds[pair.Key]}");
            }
        }

        static string Show<T>(IEnumerable<T> items) => "{" + string.Join(" ", items.Select(item => item.ToString()).OrderBy(text => text, StringComparer.Ordinal)) + "}";
    }
}
