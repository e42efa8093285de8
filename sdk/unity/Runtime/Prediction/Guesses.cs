using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>
    /// What the user's commands will probably do. A command's effects arrive before its answer, so doing one again must be
    /// harmless: it never guesses a refusal, and skips only a change that cannot apply.
    /// </summary>
    sealed class Guesses : Handler
    {
        readonly Overlay overlay;

        public Guesses(Overlay overlay) { this.overlay = overlay; }

        public override void OnBatch(Batch batch) => batch.Changes.ForEach(Apply);
        public override void OnMapInit(MapInit init) => overlay.Clear();
        public override void OnSelect(Select select) => overlay.Select(select.Objects, select.Add);
        public override void OnDeselect(Deselect deselect) => overlay.Deselect(deselect.Objects);
        public override void OnAssetSelect(AssetSelect select) => overlay.Select(new[] { select.Object }, false);
        public override void OnAssetDeselect(AssetDeselect deselect) => overlay.Deselect(new[] { deselect.Object });
        public override void OnAssetCreate(AssetCreate create) => Apply(Change.Of(create));
        public override void OnAssetDelete(AssetDelete delete) => overlay.Delete(delete.Object);
        public override void OnAssetMove(AssetMove move) => Apply(Change.Update(move.Object).At(new Placement(move.Position, move.Rotation, move.Scale)).InWorld());

        void Apply(Change change)
        {
            if (change.Kind == ChangeKind.Delete)
            {
                overlay.Delete(change.Object);
                return;
            }
            bool creates = change.Kind == ChangeKind.Create && change.Object != "";
            Sketch old = creates ? new Sketch { Model = change.Model } : overlay.Find(change.Object);
            if (old == null) return;
            string parent = change.HasParent && change.Object != "" ? change.Parent : old.Parent;
            Placement? above = overlay.World(parent, change.Object), local = above == null ? (Placement?)null : old.Local;
            if (parent != old.Parent && (change.World || !creates)) local = Within(above, creates ? old.Local : overlay.World(change.Object));
            if (local == null) return;
            if (!change.World || parent == "") local = change.Over(local.Value);
            else if (change.HasPosition || change.HasRotation || change.HasScale) local = Within(above, change.Over(above.Value.Compose(local.Value)));
            if (local == null) return;
            overlay.Put(change.Object, new Sketch { Model = old.Model, Parent = parent, Local = local.Value, Values = old.Values.With(change.Properties) });
        }

        static Placement? Within(Placement? parent, Placement? world) => world == null ? null : parent?.Local(world.Value);
    }
}
