/** Where a weight is in a network. Layer 0 is the inputs, and an `input` of −1 is the bias. */
export interface Place {
  layer: number;
  unit: number;
  input: number;
}

/** A weight's position in the list: layer by layer and unit by unit, the bias first. */
export function weightAt(shape: number[], { layer, unit, input }: Place): number {
  let start = 0;
  for (let k = 1; k < layer; k++) start += shape[k] * (shape[k - 1] + 1);
  return start + unit * (shape[layer - 1] + 1) + input + 1;
}

export function placeOf(shape: number[], weight: number): Place {
  const firstOf = (layer: number): number => weightAt(shape, { layer, unit: 0, input: -1 });
  const layer = shape.findLastIndex((_, k) => k > 0 && firstOf(k) <= weight);
  const [offset, width] = [weight - firstOf(layer), shape[layer - 1] + 1];
  return { layer, unit: Math.floor(offset / width), input: (offset % width) - 1 };
}
