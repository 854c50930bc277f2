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

/** A loop that gives way as `pacer` does. It waits only for the visits that return a promise. */
export async function eachPaced<Item>(
  items: Iterable<Item>,
  visit: (item: Item) => Promise<void> | void,
): Promise<void> {
  for (const item of items) {
    const pause = sharedPace();
    if (pause) await pause;
    const pending = visit(item);
    if (pending) await pending;
  }
}

/** Shared, so that many short loops in a row cannot add up to one long task. */
const sharedPace = pacer();
