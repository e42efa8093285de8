using System;
using System.Threading;

namespace Mapweave
{
    /// <summary>Runs a session: on a thread of its own, or else whenever the game polls. The session is also the lock.</summary>
    sealed class Driver
    {
        const int TickMilliseconds = 10;

        readonly Session session;
        readonly Thread thread; // null without one

        public Driver(Session session, bool threaded)
        {
            this.session = session;
            if (!threaded) return;
            thread = new Thread(() => Run(double.PositiveInfinity)) { Name = "Mapweave", IsBackground = true };
            thread.Start();
        }

        public void Poll()
        {
            if (thread == null) Step(out ITransport ignored);
        }

        /// <summary>Waits up to that many seconds for the session to close, and then closes it.</summary>
        public void Finish(double seconds)
        {
            if (thread == null) Run(Clock.Now + seconds);
            else thread.Join(TimeSpan.FromSeconds(seconds));
            lock (session) session.End("", "disposed");
        }

        void Run(double until)
        {
            while (Step(out ITransport awaited) && Clock.Now < until)
            {
                if (awaited == null) Thread.Sleep(TickMilliseconds);
                else awaited.Wait(TickMilliseconds);
            }
        }

        bool Step(out ITransport awaited)
        {
            lock (session)
            {
                try
                {
                    session.Step(Clock.Now);
                }
                catch (Exception fault)
                {
                    // Left alone on a thread, it would end the game's process.
                    session.End("", "the connection failed: " + fault);
                }
                awaited = session.Awaited;
                return !session.Closed;
            }
        }
    }
}
