// Follows a client through its events alone, as a game does, and reports what it has seen as JSON.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading;
using Mapweave;
using Mapweave.Protocol;
using Table = System.Collections.Generic.Dictionary<string, string>;

sealed class Witness
{
    readonly Table objects = new Table(), details = new Table(), flat = new Table(), players = new Table(), playerStates = new Table(), locks = new Table();
    readonly List<string> states = new List<string>(), refusals = new List<string>(), messages = new List<string>(), sizes = new List<string>();
    readonly MapweaveClient client;
    readonly Stage stage = new Stage();
    readonly MapView<Stage.Node> view;
    string reason = "", properties = "";
    int readies;

    public Witness(MapweaveClient client)
    {
        this.client = client;
        LiveMap map = client.Map;
        view = new MapView<Stage.Node>(client, stage);
        Thread game = Thread.CurrentThread;
        client.Received += packet =>
        {
            if (Thread.CurrentThread != game) Environment.Exit(3);
            if (packet is AssetCreate create) flat[create.Object] = create.Position.ToString();
            if (packet is AssetMove move) flat[move.Object] = move.Position.ToString();
            if (packet is AssetDelete delete) flat.Remove(delete.Object);
            if (packet is MapInit) flat.Clear();
        };
        client.StateChanged += (state, why) => { states.Add(state.ToString()); reason = why; };
        client.Refused += r => refusals.Add($"{Packets.Create(r.Command).GetType().Name} {r.Code} {r.Object} {r.Holder}".Trim());
        client.MessageReceived += m => messages.Add($"{m.User} {m.Topic} {Encoding.UTF8.GetString(m.Body.ToArray())}");
        map.ObjectCreated += Show;
        map.ObjectMoved += Show;
        map.ObjectReparented += Show;
        map.ObjectPropertiesChanged += Show;
        map.ObjectDeleted += id => { objects.Remove(id); details.Remove(id); };
        map.Cleared += () => { objects.Clear(); details.Clear(); };
        map.PropertiesChanged += () => properties = Show(map.Properties);
        map.LockChanged += (id, holder) => { if (holder == null) locks.Remove(id); else locks[id] = holder; };
        map.PlayerJoined += player => players.Add(player.User, "");
        map.PlayerMoved += player => players[player.User] = player.Position.ToString();
        map.PlayerStateChanged += player => playerStates[player.User] = Show(player.State);
        map.PlayerLeft += player => { players.Remove(player.User); playerStates.Remove(player.User); };
        map.Ready += () => readies++;
    }

    public void Poll()
    {
        client.Poll(500);
        view.Update(0.05f);
    }

    public string Report(int unconfirmed) =>
        $"{{\"States\":{Json(states)},\"Reason\":{Json(reason)},\"Code\":{Json(client.CloseCode)},\"Readies\":{readies},\"Unconfirmed\":{unconfirmed}," +
        $"\"Refusals\":{Json(refusals)},\"Messages\":{Json(messages)},\"Sizes\":{Json(sizes)},\"Properties\":{Json(properties)}," +
        $"\"Objects\":{Json(objects)}," +
        (objects.Count > 100 ? "" : $"\"Details\":{Json(details)},\"Flat\":{Json(flat)},\"Staged\":{Json(stage.Positions())},") + // too slow for a large map
        $"\"Players\":{Json(players)},\"PlayerStates\":{Json(playerStates)},\"Locks\":{Json(locks)}}}";

    void Show(MapObject o)
    {
        objects[o.Id] = o.Position.ToString();
        details[o.Id] = $"{o.Local} in={o.Parent?.Id} {Show(o.Properties)}".Trim();
        string size = client.Map.Objects.Count.ToString();
        if (sizes.LastOrDefault() != size) sizes.Add(size);
    }

    static string Show(IReadOnlyDictionary<string, string> values) => string.Join(" ", values.OrderBy(v => v.Key, StringComparer.Ordinal).Select(v => v.Key + "=" + v.Value));

    static readonly Func<char, bool> Plain = c => c >= ' ' && c <= '~' && c != '"' && c != '\\';

    static string Json(string text) => "\"" + (text.All(Plain) ? text : string.Concat(text.Select(c => Plain(c) ? c.ToString() : $"\\u{(int)c:x4}"))) + "\"";
    static string Json(List<string> list) => "[" + string.Join(",", list.Select(Json)) + "]";
    static string Json(Table table) => "{" + string.Join(",", table.Select(e => Json(e.Key) + ":" + Json(e.Value))) + "}";
}
