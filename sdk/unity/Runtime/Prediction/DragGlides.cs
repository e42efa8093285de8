using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Copies open drags from the durable map to the predicted one, and glides between their frames.</summary>
    sealed class DragGlides
    {
        sealed class Track
        {
            public readonly Glide Glide = new Glide(default(Placement));
            public Drag Newest;
            public Placement? Shown;
        }

        readonly Dictionary<string, Track> tracks = new Dictionary<string, Track>(); // by user

        public void Show(Selections shown, Dictionary<string, Drag> drags, string except, double? now)
        {
            EndFinished(shown, drags, except);
            foreach (Drag drag in drags.Values)
            {
                if (drag.User == except) continue;
                if (!tracks.TryGetValue(drag.User, out Track track)) tracks[drag.User] = track = new Track();
                if (track.Newest != drag) track.Glide.Add(now ?? 0, drag.Time, new Placement(drag.Translation, drag.Rotation, drag.HasScale ? drag.Scale : Vector.One));
                bool samePivot = track.Newest?.Pivot.Is(drag.Pivot) == true;
                track.Newest = drag;
                Placement motion = now == null ? track.Glide.Newest : track.Glide.At(now.Value);
                if (samePivot && track.Shown?.Is(motion) == true && shown.Drags.ContainsKey(drag.User)) continue;
                track.Shown = motion;
                shown.SetDrag(drag.User, new Drag
                {
                    User = drag.User, Number = drag.Number, Pivot = drag.Pivot,
                    Translation = motion.Position, Rotation = motion.Rotation, HasScale = true, Scale = motion.Scale,
                });
            }
        }

        public void EndFinished(Selections shown, Dictionary<string, Drag> drags, string except)
        {
            if (tracks.Count == 0) return;
            foreach (string user in tracks.Keys.ToArray())
            {
                if (user != except && drags.TryGetValue(user, out Drag drag) && drag.Number == tracks[user].Newest.Number) continue;
                tracks.Remove(user);
                shown.SetDrag(user, null);
            }
        }
    }
}
