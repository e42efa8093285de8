using System;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Sorts the server's frames: it settles the outbox, follows the cursor, gathers scenes, and fills the inbox.</summary>
    sealed class Intake
    {
        readonly Inbox inbox;
        readonly Outbox outbox;
        readonly Action welcomed;
        readonly PackedPoses poses = new PackedPoses();
        SceneUpdate scene; // between a SceneBegin and its SceneEnd
        ulong serverBranch;

        public Intake(Inbox inbox, Outbox outbox, Action welcomed)
        {
            this.inbox = inbox;
            this.outbox = outbox;
            this.welcomed = welcomed;
        }

        /// <summary>The cursor, which names the scene that the game has once it has polled.</summary>
        public ulong Branch { get; private set; }
        public ulong Position { get; private set; }

        /// <summary>Takes a frame that may have overtaken others, or be late.</summary>
        public void FromOutside(ushort id, Reader reader)
        {
            if (id == Ids.Poses)
            {
                for (poses.Begin(reader); poses.Next();) inbox.Poses.Put(poses);
            }
            else if (id == Ids.AssetMove || id == Ids.Drag) inbox.AddMotion((Command)reader.Into(Packets.Create(id)));
            else if (id == Ids.PlayerMessage && !inbox.Full) inbox.Add(reader.Into(new PlayerMessage()), Writer.MaxDatagram);
        }

        public void FromStream(ushort id, Reader reader, int size)
        {
            if (id == Ids.Poses)
            {
                FromOutside(id, reader);
                return;
            }
            Packet packet = reader.Into(Packets.Create(id));
            if (packet is SceneBegin begin) scene = new SceneUpdate(begin);
            else if (packet is SceneEnd) EndScene();
            else if (id != Ids.Ping && scene?.Gather(packet, size) != true)
            {
                Note(packet);
                inbox.Add(packet, size);
            }
        }

        void Note(Packet packet)
        {
            if (packet is Welcome welcome)
            {
                serverBranch = welcome.Branch;
                scene = null;
                welcomed();
            }
            else if (packet is NewBranch renamed) serverBranch = renamed.Branch;
            else if (packet is Done done) outbox.Done(done.Serial);
            else if (packet is Refusal refusal) outbox.Refused(refusal.Serial);
            else if (packet is Command command && MovesCursor(command)) Reach(command.Serial);
        }

        public static bool MovesCursor(Command c) =>
            c.Serial != 0 && (c is AssetCreate || c is AssetMove || c is AssetDelete || c is Batch || c is MapInit || c is MapReady);

        void EndScene()
        {
            if (scene == null) return;
            Reach(scene.Begin.Seq);
            inbox.Add(scene, scene.Size);
            scene = null;
        }

        void Reach(ulong position)
        {
            Branch = serverBranch;
            Position = position;
        }
    }
}
