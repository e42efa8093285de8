using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Retells scenes, batches and drags as Asset commands in world space, for programs that follow Received.</summary>
    static class FlatCommands
    {
        /// <summary>Null if no Asset command says what has happened. A scene has no cause.</summary>
        public static Command Of(LiveMap map, string id, News news, Command cause)
        {
            Command command = null;
            if (!map.Objects.TryGetValue(id, out MapObject o)) command = new AssetDelete { Object = id };
            else if ((news & News.Created) != 0)
            {
                command = new AssetCreate
                {
                    Object = id, Asset = o.Asset, Type = o.Type, MeshCollider = o.MeshCollider, Rigidbody = o.Rigidbody,
                    Position = o.Position, Rotation = o.Rotation, Scale = o.Scale,
                };
            }
            else if ((news & News.Moved) != 0) command = new AssetMove { Object = id, Position = o.Position, Rotation = o.Rotation, Scale = o.Scale };
            else return null;
            command.User = cause?.User ?? o?.User ?? "";
            command.Time = cause?.Time ?? 0;
            command.Serial = cause?.Serial ?? o?.Version ?? 0;
            return command;
        }

        public static IEnumerable<Command> Of(Select select) =>
            select.Objects.Select(id => new AssetSelect { User = select.User, Time = select.Time, Serial = select.Serial, Object = id });

        public static IEnumerable<Command> Of(Deselect deselect) =>
            deselect.Objects.Select(id => new AssetDeselect { User = deselect.User, Time = deselect.Time, Serial = deselect.Serial, Object = id });
    }
}
