import { formatCount } from "../math/format";
import { timesMean } from "../training/objectives/objective";
import { traitsOf } from "../training/optimizers";
import { batchSize } from "../training/run-settings";
import type { Trace } from "../training/trace";

/** A way in which a student's program may differ from a run. */
export interface Slip {
  /** What the program prints where the run has `loss`. */
  print(loss: number): number;
  /** Its steps, as a multiple of the run's. */
  step: number;
  /** It prints the loss of this many epochs later than it says. */
  shift: number;
  causes: string[];
}

type Factor = [factor: number, cause: string];

/** The other reductions of `count` examples, as multiples of the run's own. */
function factors({ task }: Trace, count: number, half: string, twice: string): Factor[] {
  const { reduction } = task.settings;
  const own = timesMean(reduction, count);
  const rows = `the ${formatCount(count)} examples`;
  const swapped =
    reduction === "sum"
      ? `is averaged over ${rows} where this run sums`
      : `is summed over ${rows} where this run averages`;
  const other = reduction === "sum" ? 1 : count;
  return [
    [2, twice],
    [0.5, half],
    [other / own, swapped],
    [other / own / 2, reduction === "half-mean" ? swapped : `${swapped}, and halved`],
  ];
}

function printings(trace: Trace): Pick<Slip, "print" | "causes">[] {
  const { settings, moments } = trace.task;
  const { count } = moments.train;
  const scaled = factors(
    trace,
    count,
    "has a ½ that this run’s does not",
    "is twice this run’s, as if it lacked a ½",
  );
  const rmse = {
    print: (loss: number) => Math.sqrt(loss / timesMean(settings.reduction, count)),
    causes: ["you print the RMSE, the square root of the mean squared error"],
  };
  return [
    { print: (loss) => loss, causes: [] },
    ...scaled.map(([factor, cause]) => ({
      print: (loss: number) => factor * loss,
      causes: [`your loss ${cause}`],
    })),
    ...(settings.loss === "squared" ? [rmse] : []),
  ];
}

function steppings(trace: Trace): Pick<Slip, "step" | "causes">[] {
  const size = batchSize(trace.run, trace.task.moments.train.count);
  // An adaptive optimizer divides any constant factor out of its gradient.
  const scaled = !traitsOf(trace.run).adaptive
    ? factors(
        trace,
        size,
        "is half this run’s, as if it lacked the 2",
        "is twice this run’s, as if it lacked a ½",
      )
    : [];
  return [
    { step: 1, causes: [] },
    ...scaled.map(([step, cause]) => ({ step, causes: [`your gradient ${cause}`] })),
  ];
}

const SHIFTS: Pick<Slip, "shift" | "causes">[] = [
  { shift: 0, causes: [] },
  {
    shift: 1,
    causes: ["you are off by one epoch, printing after the update where epoch 0 here is the start"],
  },
  { shift: -1, causes: ["you are off by one epoch, printing the loss from before the update"] },
];

/** Every combination of the usual slips, fewest first. The very first is no slip at all. */
export function slipsFor(trace: Trace): Slip[] {
  return printings(trace)
    .flatMap((printing) =>
      steppings(trace).flatMap((stepping) =>
        SHIFTS.map((shifting) => {
          const causes = [printing, stepping, shifting].flatMap((part) => part.causes);
          return { ...printing, ...stepping, ...shifting, causes };
        }),
      ),
    )
    .sort((a, b) => a.causes.length - b.causes.length);
}
