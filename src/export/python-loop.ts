import { OPTIMIZERS, parametersOf } from "../training/optimizers";
import type { ParameterName } from "../training/optimizers/optimizer";
import type { RunSettings } from "../training/run-settings";
import type { AnyTrace } from "../training/trace";
import { float, indent, ratesOf, UPDATES } from "./python";
import { runUpTo } from "./source";
import type { StreamedFile } from "./streamed-file";

// The parts of a script that are the same whatever is descended. `loss` is the call that gives the loss at w.

export const CAVEAT =
  "# If this run starts to bounce, rounding errors grow and later losses may drift from the page's.";

/** A paused run stops where it stands. One that diverged finds that out for itself. */
export const scriptedRun = (trace: AnyTrace): RunSettings =>
  trace.status === "training" ? runUpTo(trace, trace.epoch) : trace.run;

export const scriptOf = (sections: string[][]): StreamedFile => ({
  name: "train.py",
  text: `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`,
});

export function settingsOf(run: RunSettings): string[] {
  const parameters = parametersOf(run);
  const names = Object.keys(OPTIMIZERS[run.optimizer].defaults) as ParameterName[];
  return [
    ...run.stages.map((stage, k) =>
      k === 0 ? `rates = ${ratesOf(stage)}  # one for each epoch` : `rates += ${ratesOf(stage)}`,
    ),
    ...names.map((name) => `${name} = ${float(parameters[name])}`),
  ];
}

export const beginning = (weights: string, { optimizer }: RunSettings, loss: string): string[] => [
  "",
  `w = ${weights}`,
  ...OPTIMIZERS[optimizer].memory.map((symbol) => `${symbol} = np.zeros_like(w)`),
  ...(UPDATES[optimizer].includes("t += 1") ? ["t = 0"] : []),
  `losses = [${loss}]`,
  'print("epoch 0 loss", losses[0])',
];

export const loop = (epoch: string[], loss: string, hasBlownUp: string | false): string[] => [
  "for epoch, rate in enumerate(rates, start=1):",
  ...indent([
    ...epoch,
    `losses.append(${loss})`,
    'print("epoch", epoch, "loss", losses[-1])',
    `if not np.isfinite(losses[-1])${hasBlownUp ? ` or ${hasBlownUp}` : ""}:`,
    ...indent(['print("diverged")', "break"]),
  ]),
  "",
  'print("final loss", losses[-1])',
];
