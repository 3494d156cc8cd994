import { cosOfTurns, power } from "../math/portable";

/** PyTorch's StepLR, ExponentialLR and CosineAnnealingLR, stepped once an epoch from the start of a stage. */
export type Decay =
  /** `first` is the epochs before the first drop; left out, it is `every`. */
  | { kind: "step"; every: number; factor: number; first?: number }
  | { kind: "exponential"; factor: number }
  /** `period` is PyTorch's T_max; left out, it is the stage's length. */
  | { kind: "cosine"; floor: number; period?: number };

export interface Stage<Rate = number> {
  rate: Rate;
  epochs: number;
  decay?: Decay;
}

/** The stage that the epoch after `done` epochs belongs to (the last one, past the end), and where it starts. */
export function stageAfter(stages: { epochs: number }[], done: number): { index: number; start: number } {
  let index = 0;
  let start = 0;
  while (index < stages.length - 1 && done >= start + stages[index].epochs) start += stages[index++].epochs;
  return { index, start };
}

/** The learning rate of the epoch that follows `done` epochs. */
export function rateAfter(stages: Stage[], done: number): number {
  const { index, start } = stageAfter(stages, done);
  const { rate, epochs, decay } = stages[index];
  const age = done - start;
  switch (decay?.kind) {
    case undefined:
      return rate;
    case "step":
      return (
        rate *
        power(decay.factor, Math.max(0, Math.floor((age - (decay.first ?? decay.every)) / decay.every) + 1))
      );
    case "exponential":
      return rate * power(decay.factor, age);
    case "cosine":
      return decay.floor + ((rate - decay.floor) * (1 + cosOfTurns(age / (decay.period ?? epochs) / 2))) / 2;
  }
}

/** No epoch's rate is above this. A cosine may rise to its floor. */
export const highestRate = (stages: Stage[]): number =>
  Math.max(...stages.map(({ rate, decay }) => Math.max(rate, decay?.kind === "cosine" ? decay.floor : 0)));

/** The stages of the first `done` epochs, with exactly the rates that they had. */
export function stagesUpTo<Rate>(stages: Stage<Rate>[], done: number): Stage<Rate>[] {
  if (done === 0) return [];
  const { index, start } = stageAfter(stages, done - 1);
  const { rate, epochs, decay } = stages[index];
  const kept = decay?.kind === "cosine" ? { ...decay, period: decay.period ?? epochs } : decay;
  return [
    ...stages.slice(0, index),
    { rate, epochs: Math.min(epochs, done - start), ...(kept && { decay: kept }) },
  ];
}

export const withStage = <Rate>(
  stages: Stage<Rate>[],
  index: number,
  change: Partial<Stage<Rate>>,
): Stage<Rate>[] => stages.map((stage, at) => (at === index ? { ...stage, ...change } : stage));

/** A stage with its rate changed, and the floor that it decays to likewise. */
export function scaledStage(
  { rate, epochs, decay }: Stage<number | "auto">,
  scale: (rate: number) => number,
): Stage<number | "auto"> {
  const scaled = decay?.kind === "cosine" ? { ...decay, floor: scale(decay.floor) } : decay;
  return { rate: rate === "auto" ? rate : scale(rate), epochs, ...(scaled && { decay: scaled }) };
}

/** Puts `rate` in every stage that is left to tuning. */
export const withTunedRate = (stages: Stage<number | "auto">[], rate: number): Stage[] =>
  stages.map((stage) => ({ ...stage, rate: stage.rate === "auto" ? rate : stage.rate }));
