import { bisectRight } from "d3-array";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { goalOf } from "../../connected/finish-line";
import { useView } from "../../store/page";
import type { ViewState } from "../../store/project/view";
import { epochLength } from "../../training/run-settings";
import { useFrame } from "../../ui/chart/frame";
import { type Label, Labels, type Shape } from "../../ui/chart/Labels";
import { pixel, Rule } from "../../ui/chart/layers";
import { INK, REFERENCE, SLIP } from "../../ui/strokes";
import { type DrawnRun, type Placing, placed } from "./LossLayers";
import { heightOf } from "./loss-scale";
import { briefResult, lossFrom, type Result, resultsOf, settledAt } from "./results";

interface Props extends Placing {
  runs: DrawnRun[];
  best: number | undefined;
  overlay: ViewState["overlay"];
}

/** With more runs than this, each has one label for its name and its result. */
const ROOMY = 3;
/** With more runs than this, results are left to the flags and the cards. */
const CROWDED = 5;

const namesTellResults = (count: number): boolean => count > ROOMY && count <= CROWDED;

/** In pixels. Any closer, and the best loss is one line with the finish. */
const APART = 8;
/** In pixels. On a narrower plot a tie's figures would lie across the curves, so they are left to the cards. */
const NARROW = 330;

/** Sparse losses have no line for a label to stand by, so it takes the last of them. */
const labelled = ({ xs, ys, isSparse }: NonNullable<Props["overlay"]>): Shape =>
  isSparse ? { xs: xs.slice(-1), ys: ys.slice(-1) } : { xs, ys };

/** The finish line, a flag where each run crosses it, and the curves' names and results. */
export function Finish({ runs, best, overlay, ...placing }: Props): ReactNode {
  const { x, y, left, top, width, scale } = useFrame();
  const all = resultsOf(runs);
  // Results are told as the timeline reaches them, and a lesson also hides the curves ahead of it.
  const isReached = ({ runs: tied }: Result<DrawnRun>, { cursor, display }: ViewState): boolean =>
    tied.every(
      ({ result }) =>
        settledAt(result) * (display.byUpdates ? result.updatesPerEpoch : 1) <= (cursor ?? Infinity),
    );
  const reached = useView(useShallow((view) => all.map((each) => isReached(each, view))));
  const hiddenFrom = useView(({ cursor, lesson }) => (lesson === null ? null : cursor));
  const results = all.filter((_, k) => reached[k]);

  const height = heightOf(placing.gapFrom);
  const judged = runs.find(({ result }) => result.arrival)?.result;
  const line = judged?.arrival ? height(judged.arrival.line) : null;
  const hasFloor =
    placing.gapFrom === null && best !== undefined && (line === null || y(best) - y(line) > APART);
  const level = (value: number): Shape => ({
    xs: [x.invert(left), x.invert(left + width)],
    ys: [value, value],
  });
  const pointOf = ({ result }: DrawnRun): Shape => ({
    xs: [settledAt(result) * epochLength(placing.unit, result.updatesPerEpoch)],
    ys: [line !== null && result.arrival?.epoch != null ? line : height(lossFrom(result, result.epoch))],
  });

  const names = runs.map((run): Label => {
    const { id, name, stroke, result } = run;
    const lines = [
      result.train,
      ...(result.validation && placing.gapFrom === null ? [result.validation] : []),
    ];
    // Its training curve and then, after a gap, its validation curve.
    const [xs, ys] = (["xs", "ys"] as const).map((axis) =>
      lines.flatMap((points) => [
        ...placed(points, result, placing)[axis].subarray(0, bisectRight(points.xs, hiddenFrom ?? Infinity)),
        NaN,
      ]),
    );
    const isTold = namesTellResults(runs.length) && results.some((each) => each.runs.includes(run));
    const text = isTold ? `${name} · ${briefResult(run, runs)}` : name;
    return { key: id, text, stroke, xs, ys };
  });
  const outcomes = (runs.length > ROOMY ? [] : results).map(
    ({ runs: [first, ...tied], text }): Label => ({
      key: `result ${first.id}`,
      text: tied.length > 0 && width < NARROW * scale ? "A tie" : text,
      stroke: tied.length > 0 ? INK : first.stroke,
      isPlain: true,
      ...pointOf(first),
    }),
  );
  const remark = (text: string, shape: Shape): Label => ({
    key: text,
    text,
    stroke: REFERENCE,
    isPlain: true,
    ...shape,
  });
  const labels = [
    ...(judged && line !== null ? [remark(goalOf(judged), level(line))] : []),
    ...outcomes.sort((a, b) => b.text.length - a.text.length),
    ...names,
    ...(overlay ? [{ key: "overlay", text: "Your code", stroke: INK, ...labelled(overlay) }] : []),
    ...(overlay?.slip ? [{ key: "slip", text: overlay.slip.name, stroke: SLIP, ...overlay.slip }] : []),
    ...(hasFloor ? [remark("Best possible", level(best))] : []),
  ];
  const arrived = results.flatMap((each) => each.runs).filter(({ result }) => result.arrival?.epoch != null);
  const flags = arrived.map((run, k) => {
    const { xs, ys } = pointOf(run);
    const column = x(xs[0]);
    // Flags that would stand on each other fly one above the other.
    const below = arrived.slice(0, k).filter((other) => Math.abs(x(pointOf(other).xs[0]) - column) < APART);
    return { run, column, row: y(ys[0]), storey: below.length };
  });
  // Under a line at the top of the chart, flags hang down.
  const up = flags.some(({ row, storey }) => row - poleOf(storey) * scale < top) ? -scale : scale;
  const poles = flags.flatMap(({ column, row, storey }) =>
    [0, -FLAG.width].map((out) => ({
      xs: [0, 1].map(() => x.invert(column + out * scale)),
      ys: [row, row - poleOf(storey) * up].map(y.invert),
    })),
  );
  return (
    <>
      {hasFloor && <Rule y={best} stroke={{ ...REFERENCE, dash: undefined, opacity: 0.5 }} />}
      {line !== null && <Rule y={line} />}
      {flags.toReversed().map(({ run, column, row, storey }) => (
        <path
          key={run.id}
          data-flag={run.name}
          transform={`translate(${pixel(column)} ${pixel(row)}) scale(${scale} ${up})`}
          d={`M0 0V${-poleOf(storey)}l${-FLAG.width} ${FLAG.height / 2}l${FLAG.width} ${FLAG.height / 2}`}
          fill={run.stroke.color}
          stroke={run.stroke.color}
          strokeWidth={1.25}
          strokeLinejoin="round"
        />
      ))}
      <Labels labels={labels} avoid={poles} />
    </>
  );
}

const FLAG = { width: 8, height: 7 };
const poleOf = (storey: number): number => 17 + storey * (FLAG.height + 2);
