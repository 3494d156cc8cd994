import { InputError } from "../data/input-error";
import { type DataWorker, gatherFacts } from "./facts";
import { type Facts, resolve, type Scene, type Step } from "./lesson";
import { strayings } from "./scene";

/** A step that is under way. */
export interface Attempt {
  step: Step;
  setup: Scene;
  /** Of the set-up. */
  before: Facts;
}

export type Progress =
  | { kind: "open"; hint: string | null }
  | { kind: "done"; outcome: string; answer: number | null }
  /** The step's claims rest on settings that the learner has changed, or on the timeline's position alone. */
  | { kind: "astray" | "rewound" };

export async function judge(
  worker: DataWorker,
  { step, setup, before }: Attempt,
  now: Scene,
): Promise<Progress> {
  const strayed = strayings(step, now, setup);
  if (strayed.length > 0) return { kind: strayed.join() === "cursor" ? "rewound" : "astray" };
  try {
    const facts = await gatherFacts(worker, step, now, setup);
    if (!step.isDone(facts, before)) return { kind: "open", hint: step.hint?.(facts, before) || null };
    const answer = step.guess?.answer(facts, before) ?? null;
    return { kind: "done", outcome: resolve(step.outcome, facts, before), answer };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { kind: "open", hint: error.message };
  }
}
