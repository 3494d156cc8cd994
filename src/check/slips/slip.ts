import { LOSSES, REDUCTIONS, UPDATES } from "../../export/python";
import { isLinear, type Program } from "../program";

/** A way in which a student's program differs from a run, as the student is told of it. */
export interface Finding {
  name: string;
  sentence: string;
  /** The NumPy that mends it, in the names of the exported script. */
  mend: string;
  /** The program is right, and only chooses otherwise than the run. */
  isChoice?: true;
}

export interface Slip extends Finding {
  /** Makes the slip in a program. It gives a program for each way in which the slip is commonly written. */
  make(program: Program): Program[];
  /** It is the same as multiplying the learning rate by this. */
  asRate?: number;
}

/** Rows of the table. A slip that has no meaning for a run is `false`. */
export type Slips = (Slip | false | undefined)[];

/** The line of the run's update that moves the weights. */
export const stepLine = ({ run }: Program): string => UPDATES[run.optimizer].at(-1) ?? "";

/** The run's gradient in full or, for a network, the `correction` to the one that the student has. */
export function gradientLine(program: Program, correction: string): string {
  const { loss, reduction, l2 } = program.task.settings;
  if (!isLinear(program)) return correction;
  const spared = program.task.problem.settings.intercept ? "np.append(0, w[1:])" : "w";
  const slope =
    loss === "log" ? "1 / (1 + np.exp(-X @ w)) - y" : LOSSES[loss].slope.replace(/\br\b/, "(X @ w - y)");
  return `g = X.T @ (${slope})${REDUCTIONS[reduction]}${l2 > 0 ? ` + 2 * l2 * ${spared}` : ""}`;
}
