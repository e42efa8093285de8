using System;

namespace Mapweave
{
    /// <summary>Where to connect, and as whom. The client reads these once, when it is made.</summary>
    public sealed class ClientOptions
    {
        /// <summary>Addresses as host:port for UDP, or as ws: or wss: URLs. They are tried in turn, at the start and after each outage.</summary>
        public string[] Servers = { "127.0.0.1:8050" };
        public string User = "";
        public string Nickname = "";
        public string Map = "";
        /// <summary>A JWT, if the server needs one. With it, all traffic is encrypted and authenticated.</summary>
        public string Token = "";
        /// <summary>Turn this off to load a saved map first, and then call RequestScene.</summary>
        public bool RequestScene = true;
        public TimeSpan ConnectTimeout = TimeSpan.FromSeconds(10);
        public TimeSpan ReconnectTimeout = TimeSpan.FromMinutes(10);
        /// <summary>Turn this off where there are no threads. Poll then keeps the connection, and must be called every second.</summary>
        public bool UseThread = true;
        /// <summary>Makes a transport of your own for an address of Servers, whose scheme is udp, ws or wss. It must not block.</summary>
        public Func<Uri, ITransport> Dial;
        /// <summary>Where an identity provider's token is traded, if that is neither the server's HTTPS port nor port 443 of its host.</summary>
        public string TicketUrl;
    }

    public enum ConnectionState
    {
        Connecting,
        Connected,
        /// <summary>Edits are kept, and go out once the server is back.</summary>
        Reconnecting,
        /// <summary>Final: the player left, was refused, kicked or taken over, or no server answered in time.</summary>
        Closed,
    }
}
