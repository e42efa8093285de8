using System;
using System.Diagnostics;

namespace Mapweave
{
    static class Clock
    {
        static readonly Stopwatch Running = Stopwatch.StartNew();

        /// <summary>Seconds that never go back, but may stand still while the device sleeps.</summary>
        public static double Now => Running.Elapsed.TotalSeconds;

        public static long UnixMilliseconds => DateTimeOffset.UtcNow.ToUnixTimeMilliseconds();
    }
}
