using System;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;

namespace Mapweave
{
    /// <summary>An HS256 token in two parts: the claims, which are sent, and the signature, which the server works out again.</summary>
    sealed class Secret
    {
        public const string Opening = "mapweave open", FromClient = "mapweave client", FromServer = "mapweave server";
        const int MaxToken = 700;

        static readonly Secret None = new Secret { Claims = "" };
        static readonly Regex Parts = new Regex(@"^(([A-Za-z0-9_-]+)\.[A-Za-z0-9_-]+)\.([A-Za-z0-9_-]{43})\z");
        static readonly Regex Hs256 = new Regex(@"""alg""\s*:\s*""HS256""");

        byte[] signature;

        public string Claims { get; private set; }
        public ushort Suite => signature == null ? (ushort)0 : SFrameKey.Suite;

        /// <summary>Returns null for a token that must be traded for a ticket. No token gives a secret that seals nothing.</summary>
        public static Secret Of(string token)
        {
            if (token == "") return None;
            Match parts = Parts.Match(token);
            if (token.Length > MaxToken || !parts.Success || parts.Groups[2].Length % 4 == 1) return null;
            if (!Hs256.IsMatch(Encoding.UTF8.GetString(FromBase64Url(parts.Groups[2].Value)))) return null;
            return new Secret { Claims = parts.Groups[1].Value, signature = FromBase64Url(parts.Groups[3].Value) };
        }

        /// <summary>The key for one side's bodies, tied to the prefix of a datagram of the handshake. Null without a token.</summary>
        public SFrameKey Key(string use, byte[] prefix) =>
            signature == null ? null : new SFrameKey(SFrameKey.Hmac(signature, Encoding.ASCII.GetBytes(use).Concat(prefix).ToArray()));

        /// <summary>A number that is not zero, and cannot be guessed.</summary>
        public static ulong Random()
        {
            var random = new byte[8];
            using (var source = RandomNumberGenerator.Create()) source.GetBytes(random);
            return BitConverter.ToUInt64(random, 0) | 1;
        }

        static byte[] FromBase64Url(string text) =>
            Convert.FromBase64String(text.Replace('-', '+').Replace('_', '/').PadRight((text.Length + 3) / 4 * 4, '='));
    }
}
