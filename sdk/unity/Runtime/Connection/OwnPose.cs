using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Where the user's avatar and camera are. Each is told again after a reconnect. Times are in seconds.</summary>
    sealed class OwnPose
    {
        const double Rest = 0.25, LookInterval = 0.1;

        readonly Writer frame = new Writer();
        readonly Pose pose = new Pose();
        readonly Look look = new Look();
        bool placed, lookUnsent;
        double? settleAt; // when the last pose goes on the stream, unless a newer one comes
        double lookAt;

        public void Move(double now, Channel channel, Vector position, Vector rotation)
        {
            pose.Stamp = (ushort)(Clock.UnixMilliseconds & 0xFFFF);
            pose.Position = position;
            pose.Rotation = rotation;
            placed = true;
            frame.Clear().Frame(pose);
            settleAt = channel?.SendOutside(frame.Bytes, frame.Length) == true ? now + Rest : (double?)null;
        }

        public void LookAt(Vector? position)
        {
            lookUnsent |= look.HasPosition != position.HasValue || !look.Position.Is(position.GetValueOrDefault());
            look.HasPosition = position.HasValue;
            look.Position = position.GetValueOrDefault();
        }

        public void Reconnected()
        {
            settleAt = placed ? 0 : (double?)null;
            lookUnsent = look.HasPosition;
        }

        public void Tick(double now, Channel channel)
        {
            if (now >= settleAt)
            {
                settleAt = null;
                channel.Queue(frame.Clear().Frame(pose).ToArray());
            }
            if (!lookUnsent || now < lookAt) return;
            lookUnsent = false;
            lookAt = now + LookInterval;
            channel.Queue(frame.Clear().Frame(look).ToArray());
        }
    }
}
