using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Passes each frame of the reliable stream to the part of the map that it changes.</summary>
    sealed class Updates : Handler
    {
        readonly LiveMap map;
        readonly Document document;
        readonly Roster roster;

        public Updates(LiveMap map, Document document, Roster roster)
        {
            this.map = map;
            this.document = document;
            this.roster = roster;
        }

        public override void OnWelcome(Welcome welcome) => roster.Reconnected();
        public override void OnRosterEnd(RosterEnd end) => roster.RemoveStale();
        public override void OnMapReady(MapReady ready) => map.TellReady();
        public override void OnRights(Rights rights) => map.Rights = rights;
        public override void OnAvatar(Avatar avatar) => roster.Name(avatar);
        public override void OnPlayerJump(PlayerJump jump) => roster.Jump(jump);
        public override void OnPlayerState(PlayerState state) => roster.SetState(state);
        public override void OnAssetCreate(AssetCreate create) => document.Create(create);
        public override void OnAssetMove(AssetMove move) => document.Move(move, true);
        public override void OnAssetDelete(AssetDelete delete) => document.Delete(delete.Object);
        public override void OnBatch(Batch batch) => document.Apply(batch);
        public override void OnDrag(Drag drag) => document.Drag(drag);
        public override void OnMapInit(MapInit init) => document.Clear();
        public override void OnAssetSelect(AssetSelect select) => document.Selections.Lock(select.Object, select.User);
        public override void OnAssetDeselect(AssetDeselect deselect) => document.Selections.Unlock(deselect.Object);
        public override void OnSelect(Select select) => select.Objects.ForEach(id => document.Selections.Lock(id, select.User));
        public override void OnDeselect(Deselect deselect) => deselect.Objects.ForEach(document.Selections.Unlock);

        public override void OnPlayerLeave(PlayerLeave leave)
        {
            document.Selections.Release(leave.User);
            roster.Remove(leave.User);
        }
    }
}
