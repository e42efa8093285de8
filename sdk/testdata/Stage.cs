using System.Collections.Generic;
using System.Linq;
using Mapweave;

/// <summary>An engine that, as real ones do, destroys a node's children with it.</summary>
sealed class Stage : IStage<Stage.Node>
{
    public sealed class Node
    {
        public string Id;
        public Node Parent;
        public Placement Local;
        public bool Gone;

        public bool Alive => !Gone && (Parent == null || Parent.Alive);
        public Placement World => Parent?.World.Compose(Local) ?? Local;
    }

    readonly List<Node> nodes = new List<Node>();

    public Node Spawn(MapObject o)
    {
        nodes.Add(new Node { Id = o.Id });
        return nodes.Last();
    }

    public Node Spawn(Player player) => null;
    public void Despawn(Node node) => node.Gone = true;
    public void SetParent(Node node, Node parent) => node.Parent = parent;
    public void Place(Node node, Placement local) => node.Local = local;

    public Dictionary<string, string> Positions() => nodes.Where(node => node.Alive).ToDictionary(node => node.Id, node => node.World.Position.ToString());
}
