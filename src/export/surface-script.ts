import { OPTIMIZERS } from "../training/optimizers";
import type { Expression, Operation } from "../training/surfaces/expression";
import type { SurfaceTask } from "../training/surfaces/surface-task";
import type { Trace } from "../training/trace";
import { float, indent, UPDATES } from "./python";
import { beginning, CAVEAT, loop, scriptedRun, scriptOf, settingsOf } from "./python-loop";
import type { StreamedFile } from "./streamed-file";

const BINDING: Partial<Record<Operation, number>> = { "+": 1, "-": 1, "*": 2, "/": 2, neg: 3, "^": 4 };

/** Written from the parsed formula, so none of the user's own text is in it. It is bracketed if it binds less than `least`. */
function python(expression: Expression, least = 0): string {
  const bracketed = (text: string, binding: number): string => (binding < least ? `(${text})` : text);
  if (typeof expression === "string") return expression;
  if (typeof expression === "number")
    return bracketed(
      float(expression).replace("Infinity", "np.inf").replace("NaN", "np.nan"),
      expression < 0 ? 3 : 5,
    );
  const { operation, of } = expression;
  const binding = BINDING[operation];
  if (!binding) return `np.${operation}(${python(of[0])})`;
  if (operation === "neg") return bracketed(`-${python(of[0], binding + 1)}`, binding);
  if (operation === "^")
    return bracketed(`${python(of[0], binding + 1)} ** ${python(of[1], binding)}`, binding);
  return bracketed(`${python(of[0], binding)} ${operation} ${python(of[1], binding + 1)}`, binding);
}

export function surfaceScript(trace: Trace<SurfaceTask>): StreamedFile {
  const run = scriptedRun(trace);
  const { height, slopes } = trace.task.train;
  const [first] = trace.marks;
  const define = (name: string, body: string[]): string[] => [
    "",
    `def ${name}(w):`,
    ...indent(["x, y = w", ...body]),
  ];
  const hasBlownUp = first.ceiling < Number.MAX_VALUE && `abs(losses[-1]) > ${float(first.ceiling)}`;
  return scriptOf([
    [`"""${OPTIMIZERS[run.optimizer].label} on a surface, exported from Downhill."""`],
    ["import numpy as np"],
    settingsOf(run),
    define("loss", [`return ${python(height)}`]),
    define("gradient", [
      `dx = ${python(slopes[0])}`,
      `dy = ${python(slopes[1])}`,
      "return np.array([dx, dy])",
    ]),
    beginning(`np.array([${Array.from(trace.weightsOf(first), float).join(", ")}])`, run, "loss(w)"),
    [CAVEAT, ...loop(["g = gradient(w)", ...UPDATES[run.optimizer]], "loss(w)", hasBlownUp)],
  ]);
}
