namespace Mapweave
{
    /// <summary>What a MapView needs of an engine, whose scene nodes are of the type T.</summary>
    public interface IStage<T> where T : class
    {
        /// <summary>Makes the node of an object, or finds that of the saved map if its Asset is empty. Null shows nothing.</summary>
        T Spawn(MapObject o);

        /// <summary>Makes the node of another player. Null shows nothing.</summary>
        T Spawn(Player player);

        /// <summary>The node has no children of the map by then.</summary>
        void Despawn(T node);

        /// <summary>A null parent is the map's root. Place follows, unless the node is about to go.</summary>
        void SetParent(T node, T parent);

        /// <summary>Sets where the node stands in its parent.</summary>
        void Place(T node, Placement local);
    }
}
