import { quantile } from "d3-array";

export const percentile = (values: number[], share: number): number => quantile(values, share) ?? NaN;

export const median = (values: number[]): number => percentile(values, 0.5);

/** Measures several times, one after another. */
export async function repeat<T>(times: number, measure: (turn: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let turn = 0; turn < times; turn++) results.push(await measure(turn));
  return results;
}

export const medianOf = async (times: number, measure: (turn: number) => Promise<number>): Promise<number> =>
  median(await repeat(times, measure));

export async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Measures each side three times, in turn, so that a slow spell of the machine falls on both. */
export async function inTurn<T>(ours: () => Promise<T>, theirs: () => Promise<T>): Promise<[T[], T[]]> {
  const rounds = await repeat(3, async () => [await ours(), await theirs()]);
  return [rounds.map(([own]) => own), rounds.map(([, other]) => other)];
}
