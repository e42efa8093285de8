using System.Collections.Generic;
using Mapweave;
using UnityEngine;
using Protocol = Mapweave.Protocol;

/// <summary>Put this on the player. It shows a map's objects as cubes, and the other players as capsules.</summary>
public sealed class SharedCubes : MonoBehaviour
{
    public string server = "127.0.0.1:8050", user = "ann", map = "7";

    readonly Dictionary<string, GameObject> cubes = new Dictionary<string, GameObject>();
    readonly Dictionary<string, GameObject> capsules = new Dictionary<string, GameObject>();
    MapweaveClient client;

    void Start()
    {
        client = new MapweaveClient(new ClientOptions { Servers = new[] { server }, User = user, Nickname = user, Map = map });
        client.StateChanged += (state, reason) => Debug.Log($"{state} {reason}");
        client.Refused += refusal => Debug.Log(refusal.Reason);
        client.Map.ObjectCreated += Show;
        client.Map.ObjectMoved += Show;
        client.Map.ObjectDeleted += id => Remove(cubes, id);
        client.Map.Cleared += () => new List<string>(cubes.Keys).ForEach(id => Remove(cubes, id));
        client.Map.PlayerMoved += player => Place(capsules, player.User, PrimitiveType.Capsule, player.Position, player.Rotation);
        client.Map.PlayerLeft += player => Remove(capsules, player.User);
        InvokeRepeating(nameof(SendPose), 0, 0.1f);
    }

    void Update() => client.Poll();

    void OnDestroy() => client?.Dispose();

    void SendPose() => client.MovePlayer(transform.position, transform.eulerAngles);

    [ContextMenu("Place a cube here")]
    public void PlaceCube() => client.Send(new Protocol.AssetCreate
    {
        Object = Random.Range(0, int.MaxValue).ToString(), Asset = "cube", Type = "Object",
        Position = transform.position, Scale = Vector3.one, MeshCollider = true, Rigidbody = true,
    });

    void Show(MapObject cube) => Place(cubes, cube.Id, PrimitiveType.Cube, cube.Position, cube.Rotation).localScale = cube.Scale;

    static Transform Place(Dictionary<string, GameObject> shapes, string id, PrimitiveType type, Vector3 position, Vector3 rotation)
    {
        if (!shapes.TryGetValue(id, out GameObject shape)) shapes[id] = shape = GameObject.CreatePrimitive(type);
        shape.transform.position = position;
        shape.transform.eulerAngles = rotation;
        return shape.transform;
    }

    static void Remove(Dictionary<string, GameObject> shapes, string id)
    {
        if (shapes.Remove(id, out GameObject shape)) Destroy(shape);
    }
}
