using System.Collections.Generic;

namespace Mapweave
{
    /// <summary>An engine's node, and how far it has come on its way to where the map has it.</summary>
    sealed class Figure<T> where T : class
    {
        public readonly T Node;
        public readonly HashSet<Figure<T>> Children = new HashSet<Figure<T>>();
        public Figure<T> Parent;
        public Placement Shown, Target;
        /// <summary>The seconds until it is at the target.</summary>
        public float Left;

        public Figure(T node) { Node = node; }

        /// <summary>Moves on at the even pace that arrives in time, and returns whether it has.</summary>
        public bool Advance(float seconds)
        {
            Shown = seconds < Left ? Shown.Towards(Target, seconds / Left) : Target;
            return (Left -= seconds) <= 0;
        }
    }
}
