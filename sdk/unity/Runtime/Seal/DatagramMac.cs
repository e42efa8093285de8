using System;

namespace Mapweave
{
    /// <summary>
    /// HMAC-SHA256 (RFC 2104, FIPS 180-4) that allocates nothing. Every way to finish a hash in Mono's class library allocates,
    /// TryComputeHash and IncrementalHash included, which would feed a game's garbage collector with each datagram.
    /// No branch or index depends on the key or on the message's bytes.
    /// </summary>
    sealed class DatagramMac
    {
        const int Block = 64, Words = 8, HashSize = 4 * Words;

        static readonly uint[] Initial = { 0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A, 0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19 };
        static readonly uint[] Rounds =
        {
            0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
            0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
            0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
            0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
            0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
            0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
            0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
            0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2,
        };

        readonly uint[] state = new uint[Words], schedule = new uint[64];
        readonly uint[] inner, outer; // the states after the key's block
        readonly byte[] tail = new byte[2 * Block], hash = new byte[HashSize];

        /// <summary>The key has at most 64 bytes.</summary>
        public DatagramMac(byte[] key)
        {
            inner = AfterKey(key, 0x36);
            outer = AfterKey(key, 0x5C);
        }

        /// <summary>The result is good until the next call.</summary>
        public byte[] Of(byte[] message, int size)
        {
            Hash(inner, message, size);
            Hash(outer, hash, HashSize);
            return hash;
        }

        uint[] AfterKey(byte[] key, byte pad)
        {
            var block = new byte[Block];
            key.CopyTo(block, 0);
            for (int i = 0; i < Block; i++) block[i] ^= pad;
            Initial.CopyTo(state, 0);
            Compress(block, Block);
            return (uint[])state.Clone();
        }

        void Hash(uint[] start, byte[] message, int size)
        {
            int rest = size % Block, padded = rest + 1 + 8 <= Block ? Block : 2 * Block;
            Array.Clear(tail, 0, padded);
            Buffer.BlockCopy(message, size - rest, tail, 0, rest);
            tail[rest] = 0x80;
            SFrameKey.PutBigEndian(tail, padded - 8, 8, 8 * (ulong)(Block + size));
            start.CopyTo(state, 0);
            Compress(message, size - rest);
            Compress(tail, padded);
            for (int i = 0; i < Words; i++) SFrameKey.PutBigEndian(hash, 4 * i, 4, state[i]);
        }

        void Compress(byte[] blocks, int size)
        {
            unchecked
            {
                uint[] w = schedule, k = Rounds;
                for (int at = 0; at < size;)
                {
                    for (int t = 0; t < 16; t++, at += 4) w[t] = (uint)(blocks[at] << 24 | blocks[at + 1] << 16 | blocks[at + 2] << 8 | blocks[at + 3]);
                    for (int t = 16; t < 64; t++)
                    {
                        uint x = w[t - 15], y = w[t - 2];
                        w[t] = w[t - 16] + (Rotate(x, 7) ^ Rotate(x, 18) ^ x >> 3) + w[t - 7] + (Rotate(y, 17) ^ Rotate(y, 19) ^ y >> 10);
                    }
                    uint a = state[0], b = state[1], c = state[2], d = state[3], e = state[4], f = state[5], g = state[6], h = state[7];
                    for (int t = 0; t < 64; t++)
                    {
                        uint t1 = h + (Rotate(e, 6) ^ Rotate(e, 11) ^ Rotate(e, 25)) + (e & f ^ ~e & g) + k[t] + w[t];
                        uint t2 = (Rotate(a, 2) ^ Rotate(a, 13) ^ Rotate(a, 22)) + (a & b ^ a & c ^ b & c);
                        h = g; g = f; f = e; e = d + t1;
                        d = c; c = b; b = a; a = t1 + t2;
                    }
                    state[0] += a; state[1] += b; state[2] += c; state[3] += d;
                    state[4] += e; state[5] += f; state[6] += g; state[7] += h;
                }
            }
        }

        static uint Rotate(uint word, int right) => word >> right | word << 32 - right;
    }
}
