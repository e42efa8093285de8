// Doing things later, or again.

/**
 * Returns a function that schedules the action, unless it is scheduled already.
 * @param {number} delay in milliseconds
 * @param {() => void} action
 */
export function soon(delay, action) {
  let scheduled = false;
  return () => {
    if (scheduled) return;
    scheduled = true;
    setTimeout(() => {
      scheduled = false;
      action();
    }, delay);
  };
}

/**
 * Returns a function that runs the action, never twice at once. Calls that come meanwhile share one more run.
 * @param {() => Promise<void>} action
 */
export function oneAtATime(action) {
  let [running, again] = [false, false];
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await action();
      }
    } finally {
      running = false;
    }
  };
}
