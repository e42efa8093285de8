using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>JSON text by key. It takes no memory while there is none, and its methods return whether anything changed.</summary>
    struct Values
    {
        static readonly Dictionary<string, string> None = new Dictionary<string, string>();

        Dictionary<string, string> byKey;

        public IReadOnlyDictionary<string, string> All => byKey ?? None;

        public bool Merge(List<Property> changes)
        {
            bool changed = false;
            foreach (Property change in changes)
            {
                if (Holds(change)) continue;
                changed = true;
                if (change.Value == "") byKey.Remove(change.Key);
                else (byKey ?? (byKey = new Dictionary<string, string>()))[change.Key] = change.Value;
            }
            return changed;
        }

        public bool Replace(List<Property> all)
        {
            if (all.Count == All.Count && (all.Count == 0 || all.All(Holds))) return false;
            Clear();
            Merge(all);
            return true;
        }

        public bool Clear()
        {
            bool any = All.Count > 0;
            byKey = null;
            return any;
        }

        bool Holds(Property property) => (All.TryGetValue(property.Key, out string value) ? value : "") == property.Value;
    }
}
