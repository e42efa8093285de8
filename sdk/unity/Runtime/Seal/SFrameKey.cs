using System;
using System.Linq;
using System.Security.Cryptography;
using System.Text;

namespace Mapweave
{
    /// <summary>
    /// The cipher suite AES_128_CTR_HMAC_SHA256_80 of SFrame (RFC 9605). It works in place, on a datagram
    /// that holds the metadata, the header, the text and the tag in that order.
    /// </summary>
    sealed class SFrameKey
    {
        public const ushort Suite = 1;
        public const int TagSize = 10;
        const int KeySize = 16, HashSize = 32, NonceSize = 12, Block = 16, Sizes = 3 * 8;

        readonly ICryptoTransform aes;
        readonly DatagramMac mac;
        readonly byte[] salt, nonce = new byte[NonceSize];
        byte[] scratch = new byte[0], keyStream = new byte[0];

        /// <summary>Derives the key and the salt, as in section 4.4.2.</summary>
        public SFrameKey(byte[] baseKey, ulong keyId = 0)
        {
            byte[] secret = Hmac(new byte[HashSize], baseKey);
            byte[] key = Expand(secret, "key", keyId, KeySize + HashSize);
            salt = Expand(secret, "salt", keyId, NonceSize);
            mac = new DatagramMac(key.Skip(KeySize).ToArray());
            // .NET has no counter mode, which is the block cipher applied to each counter.
            Aes cipher = Aes.Create();
            cipher.Mode = CipherMode.ECB;
            cipher.Padding = PaddingMode.None;
            cipher.Key = key.Take(KeySize).ToArray();
            aes = cipher.CreateEncryptor();
        }

        public static byte[] Hmac(byte[] key, byte[] message)
        {
            using (var hmac = new HMACSHA256(key)) return hmac.ComputeHash(message);
        }

        /// <summary>Encrypts the bytes from text to end, and writes the tag after them.</summary>
        public void Seal(byte[] datagram, int header, int text, int end, ulong counter)
        {
            Prepare(counter, end);
            Crypt(datagram, text, end);
            Buffer.BlockCopy(Tag(datagram, header, text, end), 0, datagram, end, TagSize);
        }

        /// <summary>Decrypts the bytes from text to end, if the tag after them is right.</summary>
        public bool Open(byte[] datagram, int header, int text, int end, ulong counter)
        {
            Prepare(counter, end);
            var expected = new ReadOnlySpan<byte>(Tag(datagram, header, text, end), 0, TagSize);
            if (!CryptographicOperations.FixedTimeEquals(expected, new ReadOnlySpan<byte>(datagram, end, TagSize))) return false;
            Crypt(datagram, text, end);
            return true;
        }

        public static void PutBigEndian(byte[] bytes, int at, int size, ulong value)
        {
            for (int i = at + size - 1; i >= at; i--, value >>= 8) bytes[i] = (byte)(value & 0xFF);
        }

        /// <summary>HKDF-Expand of RFC 5869.</summary>
        static byte[] Expand(byte[] secret, string what, ulong keyId, int size)
        {
            byte[] label = Encoding.ASCII.GetBytes($"SFrame 1.0 Secret {what} ").Concat(new byte[8 + 2]).ToArray();
            PutBigEndian(label, label.Length - 10, 8, keyId);
            PutBigEndian(label, label.Length - 2, 2, Suite);
            byte[] all = { }, block = { };
            for (byte i = 1; all.Length < size; i++)
            {
                block = Hmac(secret, block.Concat(label).Append(i).ToArray());
                all = all.Concat(block).ToArray();
            }
            return all.Take(size).ToArray();
        }

        void Prepare(ulong counter, int size)
        {
            PutBigEndian(nonce, 0, NonceSize, counter);
            for (int i = 0; i < NonceSize; i++) nonce[i] ^= salt[i];
            if (scratch.Length >= Sizes + NonceSize + size) return;
            scratch = new byte[Sizes + NonceSize + 2 * size];
            keyStream = new byte[scratch.Length];
        }

        void Crypt(byte[] datagram, int text, int end)
        {
            int size = 0;
            for (; size < end - text; size += Block)
            {
                Buffer.BlockCopy(nonce, 0, scratch, size, NonceSize);
                PutBigEndian(scratch, size + NonceSize, Block - NonceSize, (ulong)(size / Block));
            }
            if (size > 0) aes.TransformBlock(scratch, 0, size, keyStream, 0);
            for (int i = text; i < end; i++) datagram[i] ^= keyStream[i - text];
        }

        /// <summary>Section 4.5.1. The associated data is the header and then the metadata.</summary>
        byte[] Tag(byte[] datagram, int header, int text, int end)
        {
            const int data = Sizes + NonceSize;
            PutBigEndian(scratch, 0, 8, (ulong)text);
            PutBigEndian(scratch, 8, 8, (ulong)(end - text));
            PutBigEndian(scratch, 16, 8, TagSize);
            Buffer.BlockCopy(nonce, 0, scratch, Sizes, NonceSize);
            Buffer.BlockCopy(datagram, header, scratch, data, text - header);
            Buffer.BlockCopy(datagram, 0, scratch, data + text - header, header);
            Buffer.BlockCopy(datagram, text, scratch, data + text, end - text);
            return mac.Of(scratch, data + end);
        }
    }
}
