using System;
using System.IO;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;

namespace Mapweave
{
    /// <summary>Looks at its tasks and never awaits one, so it runs on whichever thread drives the client.</summary>
    sealed class WebSocketTransport : ITransport
    {
        const int Chunk = 32 << 10;

        readonly ClientWebSocket socket = new ClientWebSocket();
        readonly MemoryStream unsent = new MemoryStream();
        readonly Task opening;
        byte[] filling = new byte[Chunk], filled = new byte[Chunk];
        Task sending = Task.CompletedTask;
        Task<WebSocketReceiveResult> receiving;

        public WebSocketTransport(Uri server) { opening = socket.ConnectAsync(server, CancellationToken.None); }

        public bool IsStream => true;
        public string Failure { get; private set; }

        public bool Open()
        {
            if (receiving == null && Succeeded(opening)) Listen();
            return receiving != null;
        }

        public void Send(byte[] bytes, int size)
        {
            unsent.Write(bytes, 0, size);
            Flush();
        }

        public ArraySegment<byte> Receive()
        {
            Flush();
            if (Failure != null || !Succeeded(receiving)) return default(ArraySegment<byte>);
            WebSocketReceiveResult result = receiving.Result;
            if (result.MessageType == WebSocketMessageType.Close)
            {
                Failure = ("the server closed the WebSocket " + result.CloseStatusDescription).TrimEnd();
                return default(ArraySegment<byte>);
            }
            byte[] arrived = filling;
            filling = filled;
            filled = arrived;
            Listen();
            return new ArraySegment<byte>(arrived, 0, result.Count);
        }

        public void Wait(int milliseconds) => Task.WaitAny(new[] { receiving ?? opening }, milliseconds);

        public void Dispose() => socket.Dispose();

        // The server's pings are answered only while a receive is under way.
        void Listen() => receiving = Start(() => socket.ReceiveAsync(new ArraySegment<byte>(filling), CancellationToken.None));

        // A WebSocket takes one send at a time. Its failure is left to the receive, which may first bring a Close.
        void Flush()
        {
            if (unsent.Position == 0 || !sending.IsCompleted) return;
            var message = new ArraySegment<byte>(unsent.ToArray());
            unsent.SetLength(0);
            sending = SendInChunks(message);
        }

        async Task SendInChunks(ArraySegment<byte> bytes)
        {
            for (int at = 0; at < bytes.Count; at += Chunk)
            {
                var chunk = new ArraySegment<byte>(bytes.Array, at, Math.Min(Chunk, bytes.Count - at));
                await socket.SendAsync(chunk, WebSocketMessageType.Binary, true, CancellationToken.None).ConfigureAwait(false);
            }
        }

        // A socket that has failed throws at once, and this turns that into a failed task.
        static async Task<T> Start<T>(Func<Task<T>> call) => await call().ConfigureAwait(false);

        bool Succeeded(Task task)
        {
            if (task.IsFaulted || task.IsCanceled) Failure = task.Exception?.GetBaseException().Message ?? "the WebSocket was aborted";
            return task.Status == TaskStatus.RanToCompletion;
        }
    }
}
