using System;
using System.Collections.Generic;

namespace Mapweave
{
    /// <summary>
    /// Events that wait until a change is wholly applied, so that every handler sees a whole map, and one that
    /// throws leaves it right. Adding one allocates nothing.
    /// </summary>
    sealed class Events
    {
        struct Call
        {
            public Action<Delegate, object, object> Invoke;
            public Delegate Handlers;
            public object First, Second;
        }

        // Not every compiler keeps a lambda of a generic method for the next call.
        static class Invokers<T, U>
        {
            public static readonly Action<Delegate, object, object> One = (d, a, b) => ((Action<T>)d)((T)a);
            public static readonly Action<Delegate, object, object> Two = (d, a, b) => ((Action<T, U>)d)((T)a, (U)b);
        }

        readonly Queue<Call> waiting = new Queue<Call>();

        public int Count => waiting.Count;

        public void Add(Action handlers) => Add((d, a, b) => ((Action)d)(), handlers, null, null);

        public void Add<T>(Action<T> handlers, T subject) => Add(Invokers<T, T>.One, handlers, subject, null);

        public void Add<T, U>(Action<T, U> handlers, T first, U second) => Add(Invokers<T, U>.Two, handlers, first, second);

        /// <summary>Raises up to limit events, and returns how many that was.</summary>
        public int Raise(int limit = int.MaxValue)
        {
            int raised = 0;
            for (; raised < limit && waiting.Count > 0; raised++)
            {
                Call call = waiting.Dequeue();
                call.Invoke(call.Handlers, call.First, call.Second);
            }
            return raised;
        }

        void Add(Action<Delegate, object, object> invoke, Delegate handlers, object first, object second)
        {
            if (handlers != null) waiting.Enqueue(new Call { Invoke = invoke, Handlers = handlers, First = first, Second = second });
        }
    }
}
