/**
 * A long computation, written as a generator that yields its progress (0 to 1) every fraction of a millisecond
 * or so. Whoever drives it may stop at any yield, which is how the worker stays responsive.
 */
export type Work<T> = Generator<number, T, void>;

/** Multiply-adds to do between two yields. */
export const SLICE = 400_000;

export function finish<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Reports `work` as the stretch `from`…`to` of a larger job. */
export function* asPart<T>(work: Work<T>, from: number, to: number): Work<T> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    yield from + step.value * (to - from);
  }
}

/** Lets many callers drive one computation: each takes it up where the last left it, and all get its result. */
export function share<T>(work: Work<T>): () => Work<T> {
  let outcome: (() => T) | undefined;
  return function* () {
    while (!outcome) {
      try {
        const step = work.next();
        if (step.done) outcome = () => step.value;
        else yield step.value;
      } catch (error) {
        outcome = () => {
          throw error;
        };
      }
    }
    return outcome();
  };
}

/** For work quick enough to do in one step. */
export function* immediately<T>(compute: () => T): Work<T> {
  yield 0;
  return compute();
}
