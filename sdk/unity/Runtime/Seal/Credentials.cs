using System;
using System.IO;
using System.Net;
using System.Text.RegularExpressions;
using System.Threading.Tasks;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>A token, and the ticket that it is traded for if it cannot seal UDP itself. A session can outlast its token on that ticket.</summary>
    sealed class Credentials
    {
        const int MaxAnswer = 16 << 10, TimeoutMilliseconds = 10000;

        public readonly string Token;

        readonly string map, ticketUrl;
        Task<Close> trade; // gives null once it has set the ticket
        volatile Secret secret;

        public Credentials(string token, string map, string ticketUrl)
        {
            Token = (token ?? "").Trim();
            this.map = map;
            this.ticketUrl = ticketUrl;
            secret = Secret.Of(Token);
        }

        /// <summary>Null until a trade has brought one.</summary>
        public Secret Secret => secret;

        public bool Trading => trade != null;

        /// <summary>Has the next attempt trade again, if the secret is a ticket's.</summary>
        public void Forget()
        {
            secret = Secret.Of(Token);
            trade = null;
        }

        /// <summary>
        /// Starts a trade. Only a port is taken from the Challenge, which anyone could have sent: the token
        /// leaves this machine only for a holder of the host's certificate.
        /// </summary>
        public void Trade(Uri server, Challenge challenge)
        {
            bool plain = !challenge.HTTPS && server.IsLoopback;
            string route = ticketUrl ?? $"{(plain ? "http" : "https")}://{server.Host}:{(plain || challenge.HTTPS ? challenge.HTTPPort : 443)}/ticket";
            trade = Task.Run(() => Ask(route));
        }

        /// <summary>Why the trade has failed, once; or null.</summary>
        public Close TakeFailure()
        {
            if (trade == null || !trade.IsCompleted) return null;
            Close failure = trade.IsFaulted ? Channel.Retry("getting a ticket: " + trade.Exception.GetBaseException().Message) : trade.Result;
            trade = null;
            return failure;
        }

        Close Ask(string route)
        {
            HttpWebRequest request = WebRequest.CreateHttp(route + "?map=" + Uri.EscapeDataString(map));
            request.Method = "POST";
            request.ContentLength = 0;
            request.Headers["Authorization"] = "Bearer " + Token;
            request.AllowAutoRedirect = false; // which could lead the token off HTTPS
            request.Timeout = request.ReadWriteTimeout = TimeoutMilliseconds;
            if (request.RequestUri.IsLoopback) request.Proxy = null;
            using (HttpWebResponse response = Answer(request))
            {
                var text = new char[MaxAnswer];
                string json = new string(text, 0, new StreamReader(response.GetResponseStream()).ReadBlock(text, 0, text.Length));
                string ticket = Member(json, "ticket"), code = Member(json, "code");
                if (ticket != "" && (secret = Secret.Of(ticket)) != null) return null;
                if (code != "" && (int)response.StatusCode < 429) return new Close { Code = code, Reason = Member(json, "message") };
                return Channel.Retry($"getting a ticket: {route} answered {(int)response.StatusCode}");
            }
        }

        static HttpWebResponse Answer(WebRequest request)
        {
            try { return (HttpWebResponse)request.GetResponse(); }
            catch (WebException refused) when (refused.Response != null) { return (HttpWebResponse)refused.Response; }
        }

        // .NET Standard has no JSON reader, and the answer is a flat object of strings.
        static string Member(string json, string name) =>
            Regex.Unescape(Regex.Match(json, $@"""{name}""\s*:\s*""((?:[^""\\]|\\.)*)""").Groups[1].Value);
    }
}
