using System;

namespace Mapweave
{
    /// <summary>Estimates the path's delay in seconds, with the smoothing of RFC 6298.</summary>
    sealed class RoundTrip
    {
        const double FirstTimeout = 0.25, AckDelay = 0.04, MaxTimeout = 1;
        const int MaxBackoff = 5;

        double smoothed, variation;
        bool measured;
        int backoff;

        public double Least { get; private set; }

        /// <summary>How long to wait for any acknowledgement after sending.</summary>
        public double Timeout
        {
            get
            {
                double least = measured ? smoothed + 4 * variation + AckDelay : FirstTimeout;
                return Math.Max(least, Math.Min(least * (1 << backoff), MaxTimeout));
            }
        }

        /// <summary>How long after sending an overtaken segment counts as lost rather than late.</summary>
        public double Patience => smoothed + Math.Max(Math.Max(smoothed / 4, 2 * variation), 0.001);

        public void BackOff() => backoff = Math.Min(backoff + 1, MaxBackoff);

        public void Sample(double seconds)
        {
            if (!measured)
            {
                smoothed = Least = seconds;
                variation = seconds / 2;
                measured = true;
            }
            else
            {
                Least = Math.Min(Least, seconds);
                variation += (Math.Abs(smoothed - seconds) - variation) / 4;
                smoothed += (seconds - smoothed) / 8;
            }
            backoff = 0;
        }
    }
}
