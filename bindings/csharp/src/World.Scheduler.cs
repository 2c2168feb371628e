using System;
using System.Runtime.InteropServices;
using System.Threading;
using static Hitmask.Native;

namespace Hitmask
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// From here on, long arrays of poses and large queries for pairs and events are shared on the game's own job
        /// system, with the same answers. The world's own threads end.
        /// </summary>
        /// <param name="threads">How many may share a call, up to 256. With 0 or 1, only the caller works.</param>
        /// <param name="run">
        /// Given a count and a task, calls the task that many times, on as many threads as it can, and waits for them.
        /// </param>
        public void SetScheduler(int threads, Action<int, Action> run)
        {
            var scheduler = new Scheduler(Arguments.NotNull(run, nameof(run)));
            var callback = new Callback(callbacks, new HmEnqueueFn(scheduler.Run));
            var desc = HmSchedulerDesc.Init;
            desc.threads = Arguments.Unsigned(threads, nameof(threads));
            desc.enqueue = Callback.EnqueuePointer;
            desc.finish = Callback.FinishPointer;
            desc.user = callback.User;
            using (var call = Enter())
            {
                Check(hm_context_set_scheduler(call.Context, &desc));
                callbacks.Scheduler = callback;
            }
        }

        /// <summary>Lends the library's task to a job system, and takes it back whatever that does.</summary>
        private sealed class Scheduler
        {
            private readonly Action<int, Action> run;
            private readonly Action work;
            private readonly object gate = new object();
            private IntPtr pointer;
            private HmTaskFn task;

            // Null between runs, so that a late call does nothing.
            private void* data;
            private int working;

            public Scheduler(Action<int, Action> run)
            {
                this.run = run;
                work = Work;
            }

            public void* Run(IntPtr function, void* argument, uint others, void* user)
            {
                if (function != pointer) task = Marshal.GetDelegateForFunctionPointer<HmTaskFn>(pointer = function);
                lock (gate) data = argument;
                try
                {
                    run((int)others + 1, work);
                    return null;
                }
                finally
                {
                    lock (gate)
                    {
                        data = null;
                        while (working > 0) Monitor.Wait(gate);
                    }
                }
            }

            private void Work()
            {
                void* argument;
                lock (gate)
                {
                    if ((argument = data) == null) return;
                    working++;
                }
                task(argument);
                lock (gate)
                {
                    if (--working == 0) Monitor.Pulse(gate);
                }
            }
        }
    }
}
