using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    public sealed partial class LiveMap
    {
        /// <summary>What each frame of the reliable stream does to the map.</summary>
        sealed class Changes : Handler
        {
            readonly LiveMap map;

            public Changes(LiveMap map) { this.map = map; }

            public override void OnAvatar(Avatar avatar) => map.Name(avatar);
            public override void OnAssetCreate(AssetCreate create) => map.Create(create);
            public override void OnAssetSelect(AssetSelect select) => map.Lock(select.Object, select.User);
            public override void OnAssetDeselect(AssetDeselect deselect) => map.Unlock(deselect.Object);

            public override void OnWelcome(Welcome welcome)
            {
                map.stalePlayers.UnionWith(map.players.Keys);
                map.staleLocks.UnionWith(map.holders.Keys);
                map.slots.Clear();
            }

            public override void OnMapReady(MapReady ready)
            {
                foreach (string user in map.stalePlayers.ToArray()) map.RemovePlayer(user);
                foreach (string id in map.staleLocks.ToArray()) map.Unlock(id);
                map.events.Enqueue(() => map.Ready?.Invoke());
            }

            public override void OnRights(Rights rights)
            {
                map.IsCreator = rights.Creator;
                map.IsAdmin = rights.Admin;
            }

            public override void OnPlayerJump(PlayerJump jump)
            {
                if (!map.players.TryGetValue(jump.User, out Player player)) return;
                if (jump.HasPose) map.Place(player, jump.Position, jump.Rotation);
                map.Raise(map.PlayerJumped, player);
            }

            public override void OnPlayerLeave(PlayerLeave leave)
            {
                map.UnlockHeldBy(leave.User);
                map.RemovePlayer(leave.User);
            }

            public override void OnAssetMove(AssetMove move)
            {
                if (!map.objects.ContainsKey(move.Object)) map.objects[move.Object] = new MapObject { Id = move.Object };
                map.Move(move);
            }

            public override void OnAssetDelete(AssetDelete delete)
            {
                map.objects.Remove(delete.Object);
                map.Unlock(delete.Object);
                map.Raise(map.ObjectDeleted, delete.Object);
            }

            public override void OnMapInit(MapInit init)
            {
                map.objects.Clear();
                foreach (string id in map.holders.Keys.ToArray()) map.Unlock(id);
                map.events.Enqueue(() => map.Cleared?.Invoke());
            }
        }
    }
}
