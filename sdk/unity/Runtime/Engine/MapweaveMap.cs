#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Mapweave
{
    /// <summary>Joins a map, and shows its objects and players as prefabs under this transform. The logic is in MapView.</summary>
    public sealed class MapweaveMap : MonoBehaviour, IStage<Transform>
    {
        const float PoseInterval = 0.1f;

        [Serializable]
        public struct AssetPrefab
        {
            public string asset;
            public GameObject prefab;
        }

        public string[] servers = { "127.0.0.1:8050" };
        public string user = "", nickname = "", map = "";
        [Tooltip("Turn this off to call Connect yourself, with a token.")]
        public bool connectOnStart = true;
        public AssetPrefab[] prefabs = { };
        [Tooltip("Stands for an asset that has no prefab. Without it, an empty object does.")]
        public GameObject fallbackPrefab;
        public GameObject playerPrefab;
        [Tooltip("The user's own avatar, whose pose is sent ten times a second.")]
        public Transform avatar;
        [Tooltip("The seconds that an object takes to get where another player's edit has put it.")]
        public float smoothing = 0.15f;

        readonly Dictionary<string, GameObject> byAsset = new Dictionary<string, GameObject>();
        float sincePose;

        /// <summary>Null until Connect.</summary>
        public MapweaveClient Client { get; private set; }
        public MapView<Transform> View { get; private set; }

        /// <summary>Leaves the map that it is on, if any, and joins the one that the fields name.</summary>
        public MapweaveClient Connect(string token = "")
        {
            Disconnect();
            byAsset.Clear();
            foreach (AssetPrefab entry in prefabs) byAsset[entry.asset] = entry.prefab;
            Client = new MapweaveClient(new ClientOptions { Servers = servers, User = user, Nickname = nickname, Map = map, Token = token });
            Client.StateChanged += (state, reason) => Debug.Log($"Mapweave: {state} {reason}");
            View = new MapView<Transform>(Client, this) { Smoothing = smoothing };
            return Client;
        }

        public void Disconnect()
        {
            Client?.Dispose();
            View?.Clear();
            Client = null;
            View = null;
        }

        void Start()
        {
            if (connectOnStart && Client == null) Connect();
        }

        void Update()
        {
            Client?.Poll(2000);
            View?.Update(Time.unscaledDeltaTime);
            if (Client == null || avatar == null || (sincePose += Time.unscaledDeltaTime) < PoseInterval) return;
            sincePose = 0;
            Client.MovePlayer(transform.InverseTransformPoint(avatar.position), (Quaternion.Inverse(transform.rotation) * avatar.rotation).eulerAngles);
        }

        void OnDestroy() => Client?.Dispose();

        Transform IStage<Transform>.Spawn(MapObject o)
        {
            if (o.Asset == "") return null;
            return Spawn(byAsset.TryGetValue(o.Asset, out GameObject prefab) ? prefab : fallbackPrefab, o.Id);
        }

        Transform IStage<Transform>.Spawn(Player player) => Spawn(playerPrefab, player.User);

        // The game may have destroyed a node, which Unity then compares equal to null.

        void IStage<Transform>.Despawn(Transform node)
        {
            if (node != null) Destroy(node.gameObject);
        }

        void IStage<Transform>.SetParent(Transform node, Transform parent)
        {
            if (node != null) node.SetParent(parent != null ? parent : transform, false);
        }

        void IStage<Transform>.Place(Transform node, Placement local)
        {
            if (node == null) return;
            node.localPosition = local.Position;
            node.localEulerAngles = local.Rotation;
            node.localScale = local.Scale;
        }

        Transform Spawn(GameObject prefab, string label)
        {
            GameObject made = prefab != null ? Instantiate(prefab) : new GameObject();
            made.name = label;
            made.transform.SetParent(transform, false);
            return made.transform;
        }
    }
}
#endif
