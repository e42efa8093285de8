using System;
using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>The frames from a SceneBegin to its SceneEnd, which are applied together.</summary>
    sealed class SceneUpdate
    {
        public readonly SceneBegin Begin;
        public readonly List<SceneObjects> Parts = new List<SceneObjects>();
        public readonly List<Select> Selections = new List<Select>();
        public readonly List<Drag> Drags = new List<Drag>();

        public SceneUpdate(SceneBegin begin) { Begin = begin; }

        public long Size { get; private set; }

        /// <summary>Returns whether the packet belongs to the scene.</summary>
        public bool Gather(Packet packet, int size)
        {
            if (packet is SceneObjects part) Parts.Add(Checked(part));
            else if (packet is Select selection) Selections.Add(selection);
            else if (packet is Drag drag) Drags.Add(drag);
            else return false;
            Size += size;
            return true;
        }

        static SceneObjects Checked(SceneObjects part)
        {
            if (part.Objects.TrueForAll(o => o.User < part.Users.Count && o.Model < part.Models.Count)) return part;
            throw new FormatException("An object's user or model is not in its frame.");
        }
    }
}
