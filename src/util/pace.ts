const SLICE_MS = 12;

/**
 * Lets a long loop share its thread, which in the editor is every extension's. Await the result between small pieces of
 * work: it gives way only once a slice of time is used up.
 */
export function pacer(): () => Promise<void> | undefined {
  let due = performance.now() + SLICE_MS;
  // Loops that run side by side wait together. Apart, each would get a slice of its own before anything else ran.
  let pause: Promise<void> | undefined;
  return () => {
    if (performance.now() < due) return undefined;
    pause ??= new Promise((resolve) => {
      setImmediate(() => {
        due = performance.now() + SLICE_MS;
        pause = undefined;
        resolve();
      });
    });
    return pause;
  };
}
