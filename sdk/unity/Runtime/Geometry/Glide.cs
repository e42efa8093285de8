using System;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Joins the samples of an avatar or a drag with straight lines. It ends at the newest, and never goes beyond. Now is in seconds.</summary>
    sealed class Glide
    {
        const int UsualGap = 100, LongestGap = 1000; // milliseconds
        const double Slack = 1.5, FarthestMetres = 20, WidestDegrees = 90;

        Placement from;
        double start, end;
        long? time;
        bool placed;

        /// <summary>Without an origin, the first sample shows at once.</summary>
        public Glide(Placement? origin = null)
        {
            placed = origin != null;
            Newest = origin ?? default(Placement);
        }

        public Placement Newest { get; private set; }

        public bool Done(double now) => now >= end;

        /// <summary>Of the sample's time, in milliseconds, only the low 16 bits count.</summary>
        public void Add(double now, long? sampled, Placement sample)
        {
            long gap = (sampled - time ?? 0) & 0xFFFF;
            from = At(now);
            Triple turn = ShortWay(from.Rotation, sample.Rotation);
            bool jumps = !placed || ((Triple)sample.Position - from.Position).Length > FarthestMetres ||
                Math.Max(Math.Abs(turn.X), Math.Max(Math.Abs(turn.Y), Math.Abs(turn.Z))) > WidestDegrees;
            start = now;
            end = jumps ? now : now + Slack * (gap == 0 || gap > LongestGap ? UsualGap : gap) / 1000;
            time = sampled;
            placed = true;
            Newest = sample;
        }

        public Placement At(double now)
        {
            if (Done(now)) return Newest;
            double share = Math.Max(0, (now - start) / (end - start));
            return new Placement(
                (from.Position + ((Triple)Newest.Position - from.Position) * share).Narrow(),
                (from.Rotation + ShortWay(from.Rotation, Newest.Rotation) * share).Narrow(),
                (from.Scale + ((Triple)Newest.Scale - from.Scale) * share).Narrow());
        }

        static Triple ShortWay(Vector from, Vector to)
        {
            Triple turn = (Triple)to - from;
            return new Triple(Math.IEEERemainder(turn.X, 360), Math.IEEERemainder(turn.Y, 360), Math.IEEERemainder(turn.Z, 360));
        }
    }
}
