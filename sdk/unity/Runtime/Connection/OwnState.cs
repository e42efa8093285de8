using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>The user's own player state. The server does not store it, so each new connection is told again.</summary>
    sealed class OwnState
    {
        Dictionary<string, string> values = new Dictionary<string, string>();

        public bool Any => values.Count > 0;

        /// <summary>Throws, and changes nothing, past the limits: the server would refuse the whole state after each reconnect.</summary>
        public void Merge(PlayerState change)
        {
            var merged = new Dictionary<string, string>(values);
            foreach (Property property in change.Values) merged[property.Key] = property.Value ?? "";
            // A removal is kept while there is room, as the server may not have heard of it.
            if (!Fits(merged)) merged = merged.Where(pair => pair.Value != "").ToDictionary(pair => pair.Key, pair => pair.Value);
            if (!Fits(merged)) throw new ArgumentException($"A player's state holds at most {Limits.MaxStateKeys} keys and {Limits.MaxStateBytes} bytes.");
            values = merged;
        }

        public PlayerState Whole() => new PlayerState { Values = values.Select(pair => new Property { Key = pair.Key, Value = pair.Value }).ToList() };

        static bool Fits(Dictionary<string, string> state) =>
            state.Count <= Limits.MaxStateKeys && state.Sum(pair => Encoding.UTF8.GetByteCount(pair.Key + pair.Value)) <= Limits.MaxStateBytes;
    }
}
