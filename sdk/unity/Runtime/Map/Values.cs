using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>JSON text by key. The table is never changed once made, so a copy of this costs nothing. Methods return whether anything changed.</summary>
    struct Values
    {
        static readonly Dictionary<string, string> None = new Dictionary<string, string>();

        Dictionary<string, string> byKey; // null while there are none

        public IReadOnlyDictionary<string, string> All => byKey ?? None;

        public Values With(List<Property> changes)
        {
            if (changes.Count == 0) return this;
            var changed = new Dictionary<string, string>(byKey ?? None);
            foreach (Property change in changes)
            {
                if (change.Value == "") changed.Remove(change.Key);
                else changed[change.Key] = change.Value;
            }
            return new Values { byKey = changed };
        }

        public bool Merge(List<Property> changes) => Replace(With(changes));

        public bool Clear() => Replace(default(Values));

        public bool Replace(Values next)
        {
            bool same = byKey == next.byKey || (All.Count == next.All.Count && Within(All, next.All));
            byKey = next.byKey;
            return !same;
        }

        static bool Within(IReadOnlyDictionary<string, string> some, IReadOnlyDictionary<string, string> all) =>
            some.All(pair => all.TryGetValue(pair.Key, out string value) && value == pair.Value);
    }
}
