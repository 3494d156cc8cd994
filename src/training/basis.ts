import type { Objectives } from "./objectives/row-objective";

/** The axes along which a run holds its weights, and the objectives as seen from them. */
export interface Basis extends Pick<Objectives, "train" | "validation"> {
  /** From a vector with an entry for each weight to one with an entry for each axis, and back. */
  enter(vector: Float64Array): Float64Array;
  leave(vector: Float64Array): Float64Array;
}

const same = (vector: Float64Array): Float64Array => vector;

/** An axis for each weight. */
export const plainBasis = ({ train, validation }: Pick<Basis, "train" | "validation">): Basis => ({
  train,
  validation,
  enter: same,
  leave: same,
});
