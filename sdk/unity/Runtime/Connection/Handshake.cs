using System;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>One attempt's way to an Accept over UDP.</summary>
    sealed class Handshake
    {
        const double Repeat = 0.25;
        const int Padding = 32; // pays for the Challenge that says where tickets are

        readonly Open open = new Open { Nonce = Secret.Random() };
        readonly Credentials credentials;
        readonly Uri server;
        readonly Writer join;
        Secret secret; // null while a ticket is missing
        byte[] acceptPrefix;
        double greetAt;

        /// <summary>join holds the Connect and the PlayerJoin.</summary>
        public Handshake(Credentials credentials, Uri server, Writer join)
        {
            this.credentials = credentials;
            this.server = server;
            this.join = join;
        }

        public Accept Accepted { get; private set; }
        /// <summary>A Close that is to be obeyed at once.</summary>
        public Close Refusal { get; private set; }
        public Close Unproven { get; private set; }

        /// <summary>A key of the accepted connection.</summary>
        public SFrameKey Key(string use) => secret.Key(use, acceptPrefix);

        /// <summary>The datagram that is due, or null.</summary>
        public Writer Greeting(double now)
        {
            Refusal = Refusal ?? credentials.TakeFailure();
            if (secret == null && (secret = credentials.Secret) != null)
            {
                open.Suite = secret.Suite;
                open.Claims = secret.Claims;
                greetAt = now;
            }
            if (now < greetAt || Refusal != null) return null;
            greetAt = now + Repeat;
            Writer datagram = new Writer().Byte(Channel.HandshakeMark).Frame(open);
            if (secret == null) return datagram.Append(new byte[Padding], 0, Padding);
            byte[] prefix = datagram.ToArray();
            return new Sealer(secret.Key(Secret.Opening, prefix), prefix, 0).Seal(join);
        }

        /// <summary>Takes an answer, and returns whether it brought the attempt further.</summary>
        public bool Take(byte[] datagram, int size)
        {
            var reader = new Reader(datagram, 1, size);
            Packet answer = reader.Frame();
            if (answer is Challenge challenge && challenge.Echo == open.Nonce) return Take(challenge);
            if (secret == null) return false;
            byte[] prefix = new ArraySegment<byte>(datagram, 0, size - reader.Left).ToArray();
            Func<bool> proven = () => new Opener(secret.Key(Secret.FromServer, prefix)).Open(datagram, prefix.Length, size, reader);
            if (answer is Accept accept && accept.Echo == open.Nonce && proven())
            {
                Accepted = accept;
                acceptPrefix = prefix;
                return true;
            }
            if (answer is Close close && close.Echo == open.Nonce)
            {
                if (secret.Suite == 0 || proven()) Refusal = close;
                else Unproven = close;
            }
            return false;
        }

        bool Take(Challenge challenge)
        {
            if (secret == null)
            {
                if (!credentials.Trading && credentials.Secret == null) credentials.Trade(server, challenge);
                return true;
            }
            if (challenge.Cookie == open.Cookie) return false;
            open.Cookie = challenge.Cookie;
            greetAt = 0;
            return true;
        }
    }
}
