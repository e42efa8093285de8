using System;
using System.Text;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Connects and reconnects, one channel after another. It has no thread and never blocks; times are in seconds.</summary>
    sealed class Session
    {
        const double RedialPause = 0.25, FirstPatience = 1, ServerSilence = 3, OpenPatience = 5, RedirectPause = 60;
        const int MaxName = 128;
        const long SerialsRemembered = 23 * 3600 * 1000; // an hour short of the server's 24

        public readonly Inbox Inbox = new Inbox();
        public readonly Outbox Outbox = new Outbox();

        readonly Connect connect = new Connect { Version = Packets.Version, Client = Secret.Random() };
        readonly PlayerJoin join;
        readonly Servers servers;
        readonly Intake intake;
        readonly Func<bool> full;
        readonly string ticketUrl;
        readonly double reconnectTimeout;
        Credentials credentials;
        ConnectionState state;
        Channel channel; // null between attempts
        int failures; // attempts since the last success
        long onlineOnWallClock = Clock.UnixMilliseconds;
        double dialAt, giveUpAt, redirectableAt;
        string trouble = "no server answered";

        public Session(double now, ClientOptions options)
        {
            servers = new Servers(options);
            join = new PlayerJoin { User = options.User, Nickname = options.Nickname, Map = options.Map };
            // The server refuses a name that is a little too long. These could not even be sent.
            if (Encoding.UTF8.GetByteCount(join.User + join.Nickname + join.Map) > 3 * MaxName) throw new ArgumentException($"User, Nickname and Map have at most {MaxName} bytes each.");
            intake = new Intake(Inbox, Outbox, Welcomed);
            full = () => Inbox.Full && !Outbox.Leaving; // A game that is leaving may never poll again.
            ticketUrl = options.TicketUrl;
            SetToken(options.Token);
            giveUpAt = now + options.ConnectTimeout.TotalSeconds;
            reconnectTimeout = options.ReconnectTimeout.TotalSeconds;
        }

        public bool Closed => state == ConnectionState.Closed;

        /// <summary>What to wait on for input, or null if only time will bring work.</summary>
        public ITransport Awaited => full() && channel?.Transport.IsStream == true ? null : channel?.Transport;

        public void SetToken(string token)
        {
            var next = new Credentials(token, join.Map, ticketUrl);
            if (next.Token != "") servers.CheckPrivate();
            if (next.Token != credentials?.Token) credentials = next;
        }

        /// <summary>Takes in what has arrived, and does what is due.</summary>
        public void Step(double now)
        {
            if (Closed) return;
            if (state != ConnectionState.Connected) GiveUpIfDue(now);
            if (Closed) return;
            if (channel == null && now >= dialAt) Dial(now);
            if (channel == null) return;
            channel.Read(now, full);
            if (channel.Ended == null) Flush(now);
            if (channel.Ended != null) Obey(now, channel.Ended, RedialPause);
            else if (now > channel.Heard + Patience) TimeOut(now);
            else if (state == ConnectionState.Connected && now == channel.Heard) onlineOnWallClock = Clock.UnixMilliseconds;
        }

        /// <summary>Sends what is due.</summary>
        public void Flush(double now)
        {
            Outbox.Tick(now);
            channel?.Flush(now);
        }

        public void End(string code, string reason)
        {
            HangUp();
            if (!Closed) Become(ConnectionState.Closed, code, reason);
        }

        // An attempt waits longer after failures, in case the path is slow.
        double Patience =>
            !channel.IsOpen ? OpenPatience : state == ConnectionState.Connected ? ServerSilence : Math.Min(FirstPatience + failures / 4, ServerSilence);

        void GiveUpIfDue(double now)
        {
            if (Outbox.Leaving && Outbox.Count == 0) End("left", "left");
            else if (Outbox.Count > 0 && Clock.UnixMilliseconds - onlineOnWallClock > SerialsRemembered) End("", "the server was out of reach for too long to resend edits safely");
            else if (now > giveUpAt) End("", "gave up connecting: " + trouble);
        }

        void Dial(double now)
        {
            ITransport transport = servers.Next();
            connect.Attempt++;
            connect.Redirectable = !transport.IsStream && now >= redirectableAt;
            connect.Branch = intake.Branch;
            connect.Since = intake.Position;
            join.Time = Clock.UnixMilliseconds;
            join.Token = credentials.Token;
            join.HasToken = transport.IsStream && join.Token != "";
            Writer frames = new Writer(Reassembler.MaxFrame).Frame(connect).Frame(join);
            if (transport.IsStream) channel = new StreamChannel(now, transport, intake, frames.ToArray());
            else channel = new DatagramChannel(now, transport, intake, new Handshake(credentials, servers.Current, frames), connect.Client);
        }

        void Welcomed()
        {
            if (state == ConnectionState.Connected) return;
            failures = 0;
            Outbox.Use(channel);
            Become(ConnectionState.Connected, "", "");
        }

        void TimeOut(double now)
        {
            Close close = channel.Unproven ?? Channel.Retry(state == ConnectionState.Connected ? "the server went silent" : "no server answered");
            if (close.Code == "token_signature") credentials.Forget(); // The key that signed a ticket has been retired.
            close.Retry |= state != ConnectionState.Connecting; // A forged Close must not cost the edits that are kept.
            Obey(now, close, 0);
        }

        void Obey(double now, Close close, double pause)
        {
            if (!close.Retry) End(close.Code, close.Reason);
            else if (Outbox.Left) End("left", "left");
            if (Closed) return;
            bool moved = close == channel.Ended && close.Address != "" && connect.Redirectable;
            if (moved)
            {
                servers.Redirect(close.Address);
                redirectableAt = now + RedirectPause; // in case that node is out of reach from here
            }
            HangUp();
            dialAt = moved ? now : now + pause;
            trouble = close.Reason;
            failures++;
            if (state != ConnectionState.Connected) return;
            giveUpAt = now + reconnectTimeout;
            Become(ConnectionState.Reconnecting, close.Code, close.Reason);
        }

        void HangUp()
        {
            channel?.Transport.Dispose();
            Outbox.Use(channel = null);
        }

        void Become(ConnectionState next, string code, string reason)
        {
            state = next;
            Inbox.Add(new Notice { State = next, Code = code, Reason = reason });
        }
    }
}
