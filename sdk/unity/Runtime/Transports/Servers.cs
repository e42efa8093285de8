using System;
using System.Linq;

namespace Mapweave
{
    /// <summary>The addresses of the options, taken in turn.</summary>
    sealed class Servers
    {
        readonly Uri[] addresses;
        readonly Func<Uri, ITransport> dial;
        int turn = -1;
        Uri redirect; // for the next attempt

        public Servers(ClientOptions options)
        {
            addresses = options.Servers.Select(Parse).ToArray();
            dial = options.Dial;
            if (addresses.Length == 0) throw new ArgumentException("Servers has no address.");
        }

        /// <summary>The one whose turn it is. A token is traded only at its host, and never at one that a redirect has named.</summary>
        public Uri Current => addresses[turn % addresses.Length];

        /// <summary>Has the next attempt go to this host:port, if that is one.</summary>
        public void Redirect(string address)
        {
            if (Uri.TryCreate("udp://" + address, UriKind.Absolute, out Uri uri) && uri.Port > 0) redirect = uri;
        }

        public ITransport Next()
        {
            Uri next = redirect ?? addresses[++turn % addresses.Length];
            redirect = null;
            if (dial != null) return dial(next);
            return next.Scheme == "udp" ? new UdpTransport(next, turn / addresses.Length) : (ITransport)new WebSocketTransport(next);
        }

        /// <summary>Throws if a token would cross a network in clear.</summary>
        public void CheckPrivate()
        {
            Uri open = addresses.FirstOrDefault(address => address.Scheme == "ws" && !address.IsLoopback);
            if (open != null) throw new ArgumentException($"A token needs wss: in place of {open}, where anyone on the way could read it.");
        }

        static Uri Parse(string address)
        {
            string url = address.Contains("://") ? address.Trim() : "udp://" + address.Trim();
            if (Uri.TryCreate(url, UriKind.Absolute, out Uri uri))
            {
                if (uri.Scheme == "udp" && uri.Port > 0 && uri.PathAndQuery == "/") return uri;
                if (uri.Scheme == "ws" || uri.Scheme == "wss") return uri.AbsolutePath == "/" ? new Uri(uri, "/ws" + uri.Query) : uri;
            }
            throw new ArgumentException($"The server address \"{address}\" is neither host:port nor a ws: or wss: URL.");
        }
    }
}
