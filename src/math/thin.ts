/**
 * Picks the indices in `from`…`to` (inclusive) worth drawing: both ends, and each bucket's lowest and highest
 * value, so that no spike is lost. `width` gives the size of the bucket that starts at an index.
 */
export function thin(
  values: ArrayLike<number>,
  from: number,
  to: number,
  width: (start: number) => number,
): number[] {
  const kept = to < from ? [] : [from];
  for (let start = from + 1; start < to; ) {
    const end = Math.min(to, start + Math.max(1, Math.floor(width(start))));
    let lowest = start;
    let highest = start;
    for (let i = start + 1; i < end; i++) {
      if (Number.isNaN(values[lowest])) lowest = highest = i;
      else if (values[i] < values[lowest]) lowest = i;
      else if (values[i] > values[highest]) highest = i;
    }
    kept.push(Math.min(lowest, highest));
    if (lowest !== highest) kept.push(Math.max(lowest, highest));
    start = end;
  }
  if (to > from) kept.push(to);
  return kept;
}
