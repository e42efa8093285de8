using System;
using System.Security.Cryptography;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Connects, reconnects and follows the cursor. It has no socket or thread; times are in seconds.</summary>
    sealed class Session
    {
        const double ConnectRepeat = 0.25, AddressSilence = 1, ServerSilence = 3;
        const long SerialsRemembered = 23 * 3600 * 1000; // an hour short of the server's 24

        public readonly Inbox Inbox = new Inbox();
        public readonly Outbox Outbox = new Outbox();

        readonly Connect connect = new Connect { Version = Packets.Version };
        readonly PlayerJoin join;
        readonly Action<Writer> send;
        readonly Writer datagram = new Writer();
        readonly double reconnectTimeout;
        ConnectionState state;
        Link link; // null until the Accept
        uint tag;
        long welcomedOrigin, heardOnWallClock = Clock.UnixMilliseconds;
        double heard, connectAt, giveUpAt;
        double? dialAt = 0; // null while an attempt or a connection is under way
        string trouble = "no server answered";

        public Session(double now, ClientOptions options, Action<Writer> send)
        {
            this.send = send;
            join = new PlayerJoin { User = options.User, Nickname = options.Nickname, Map = options.Map };
            SetToken(options.Token);
            giveUpAt = now + options.ConnectTimeout.TotalSeconds;
            reconnectTimeout = options.ReconnectTimeout.TotalSeconds;
            var random = new byte[8];
            using (var source = RandomNumberGenerator.Create()) source.GetBytes(random);
            connect.Client = BitConverter.ToUInt64(random, 0) | 1;
        }

        public bool Closed => state == ConnectionState.Closed;

        /// <summary>Whether the owner should turn to the next address, and then call Dialled.</summary>
        public bool WantsDial(double now) => !Closed && now >= dialAt;

        public void SetToken(string token)
        {
            // This throws, on the caller's thread, if the join outgrows its datagram.
            datagram.Datagram(connect).Frame(new PlayerJoin { User = join.User, Nickname = join.Nickname, Map = join.Map, HasToken = true, Token = token });
            join.HasToken = token != "";
            join.Token = token;
        }

        /// <summary>Starts an attempt. Failure is null, or says why the address is of no use.</summary>
        public void Dialled(double now, string failure)
        {
            trouble = failure ?? trouble;
            dialAt = failure == null ? (double?)null : now + ConnectRepeat;
            connect.Attempt++;
            connect.Cookie = 0;
            heard = connectAt = now;
        }

        /// <summary>Does what is due.</summary>
        public void Tick(double now)
        {
            if (Closed) return;
            if (link != null && now > heard + ServerSilence) Redial(now, now, "the server went silent");
            else if (link != null)
            {
                Outbox.Tick(now);
                link.Flush(now);
            }
            else if (Outbox.Leaving && Outbox.Count == 0) End("left");
            else if (Outbox.Count > 0 && Clock.UnixMilliseconds - heardOnWallClock > SerialsRemembered) End("the server was out of reach for too long to resend edits safely");
            else if (now > giveUpAt) End("gave up connecting: " + trouble);
            else if (dialAt == null) Knock(now);
        }

        public void Receive(double now, byte[] bytes, int size)
        {
            if (Closed || dialAt != null || size == 0 || bytes[0] != Writer.Magic) return;
            var reader = new Reader(bytes, 1, size);
            try
            {
                if (link == null) Handshake(now, reader.Frame());
                else Traffic(now, reader.Frame(), reader);
            }
            catch (FormatException)
            {
                // A damaged datagram is as good as a lost one.
            }
        }

        public void End(string reason)
        {
            Outbox.Use(link = null);
            if (!Closed) Become(ConnectionState.Closed, reason);
        }

        void Knock(double now)
        {
            if (now > heard + AddressSilence) dialAt = now;
            else if (now >= connectAt)
            {
                connectAt = now + ConnectRepeat;
                join.Time = Clock.UnixMilliseconds;
                send(datagram.Datagram(connect).Frame(join));
            }
        }

        void Handshake(double now, Packet first)
        {
            if (first is Challenge challenge && challenge.Echo == connect.Client && challenge.Cookie != connect.Cookie)
            {
                connect.Cookie = challenge.Cookie;
                heard = connectAt = now;
            }
            else if (first is Accept accept && accept.Client == connect.Client && accept.Attempt == connect.Attempt)
            {
                heard = now;
                tag = accept.Tag;
                Outbox.Use(link = new Link(accept.Connection, send));
            }
            else if (first is Close close && close.Echo == connect.Client) Obey(now, close);
        }

        void Traffic(double now, Packet first, Reader rest)
        {
            if (first is Data data && data.Connection == link.Connection)
            {
                heard = now;
                heardOnWallClock = Clock.UnixMilliseconds;
                link.Acknowledge(now, data);
                // Without an acknowledgement, the server holds back until the game polls again.
                if (data.Segment == 0 || Inbox.Full) return;
                link.Accept(data.Segment, rest.Rest().ToArray());
                for (byte[] frames; (frames = link?.Next()) != null;) Deliver(frames);
            }
            else if (first is Moves moves && moves.Tag == tag)
            {
                heard = now;
                for (Packet move; (move = rest.Frame()) != null;) Inbox.AddMove(move, moves.Tick);
            }
            else if (first is Challenge challenge && challenge.Echo == link.Connection)
            {
                send(datagram.Datagram(new Migrate { Connection = link.Connection, Cookie = challenge.Cookie }));
            }
            else if (first is Close close && close.Echo == link.Connection) Obey(now, close);
        }

        void Deliver(byte[] frames)
        {
            var reader = new Reader(frames, 0, frames.Length);
            try
            {
                for (Packet packet; (packet = reader.Frame()) != null;)
                {
                    Note(packet);
                    Inbox.Add(packet);
                }
            }
            catch (FormatException fault)
            {
                End("the server speaks another schema: " + fault.Message);
            }
        }

        void Note(Packet packet)
        {
            if (packet is Welcome welcome)
            {
                welcomedOrigin = welcome.Origin;
                if (state != ConnectionState.Connected) Become(ConnectionState.Connected, "");
            }
            else if (packet is Done done) Outbox.Done(done.Serial);
            else if (packet is Refusal refusal) Outbox.Refused(refusal.Serial);
            else if (packet is AssetCreate || packet is AssetMove || packet is AssetDelete || packet is MapInit || packet is MapReady)
            {
                // The old origin stays until here, so that a reconnect before this still gets its MapInit.
                if (connect.Origin != welcomedOrigin) connect.Since = 0;
                connect.Origin = welcomedOrigin;
                ulong serial = ((Command)packet).Serial;
                if (serial != 0) connect.Since = serial;
            }
        }

        void Obey(double now, Close close)
        {
            if (close.Retry) Redial(now, now + ConnectRepeat, close.Reason);
            else End(close.Reason);
        }

        void Redial(double now, double when, string reason)
        {
            Outbox.Use(link = null);
            dialAt = when;
            trouble = reason;
            if (state != ConnectionState.Connected) return;
            giveUpAt = now + reconnectTimeout;
            if (!Outbox.Leaving || Outbox.Count > 0) Become(ConnectionState.Reconnecting, reason);
        }

        void Become(ConnectionState next, string reason)
        {
            state = next;
            Inbox.Add(new Notice { State = next, Reason = reason });
        }
    }
}
