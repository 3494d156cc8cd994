import type { ReactNode } from "react";
import type { CodeCheck } from "../../check/check-code";
import { formatCount, sentences } from "../../math/format";
import { bounds } from "../../math/vector";
import { type Axis, niceDomain } from "../../ui/chart/axis";
import { Figure, type LegendItem } from "../../ui/chart/Figure";
import { useFrame } from "../../ui/chart/frame";
import { Dots, Rule, Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { INK, REFERENCE, SLIP } from "../../ui/strokes";

/** A loss this many times the lowest is off the chart, so that the run can still be seen. */
const TALLEST = 1e12;
/** Beyond this many epochs, the first few would be lost on an even axis. */
const LONG = 100;
const MOST_DOTS = 60;

interface Props {
  check: CodeCheck;
  curveName: string;
  run: LegendItem;
}

/** The student's losses, the run's, and those of the slip that explains them. */
export function Comparison({ check, curveName, run }: Props): ReactNode {
  const { yours, own, explaining } = check;
  const { overflowsAt, parting } = check.figures;
  const slip = explaining && { ...explaining, name: curveName };
  // A slip's curve shows where they part, which may be long before the next printed loss.
  const partsAt = slip ? null : (parting?.epoch ?? null);
  const [low, high] = bounds([...yours.ys, ...own.ys].filter((loss) => loss > 0));
  const top = Math.min(high, low * TALLEST);
  const log = top > 10 * low;
  const leaves = yours.xs[yours.ys.findIndex((loss) => loss > top)];
  const last = Math.max(2, own.xs.at(-1) ?? 0, yours.xs.at(-1) ?? 0);
  const end = Math.min(last, leaves === undefined ? last : Math.max(2 * leaves, partsAt ?? 0, 2));
  const x: Axis = { title: "Epoch", domain: [0, end], log: end > LONG, whole: true };
  const y: Axis = { title: "Loss", domain: niceDomain([low, top], log), log };
  const isDotted = yours.isSparse || yours.xs.filter((epoch) => epoch <= end).length <= MOST_DOTS;
  const legend: LegendItem[] = [
    { name: "Your code", stroke: INK, mark: isDotted ? "dot" : "line" },
    ...(slip ? [{ name: slip.name, stroke: SLIP }] : []),
    run,
    ...(partsAt === null ? [] : [{ name: `They part at epoch ${formatCount(partsAt)}`, stroke: REFERENCE }]),
  ];
  const note = sentences([
    leaves !== undefined && "Your losses leave the top.",
    overflowsAt !== null && `Yours have overflowed by epoch ${formatCount(overflowsAt)}.`,
  ]);
  return (
    <Figure title="Your losses and the run’s" legend={legend} note={note}>
      <Plot label="Your losses beside the run’s" x={x} y={y}>
        {partsAt !== null && <Rule x={partsAt} />}
        {slip && <Trail {...slip} stroke={SLIP} />}
        <Trail {...own} {...run} />
        {isDotted ? <Marks {...yours} /> : <Trail {...yours} name="Your code" stroke={INK} />}
      </Plot>
    </Figure>
  );
}

function Marks({ xs, ys }: CodeCheck["yours"]): ReactNode {
  const { x, y } = useFrame();
  return <Dots at={Array.from(xs, (epoch, k) => [x(epoch), y(ys[k])])} color={INK.color} radius={2.75} />;
}
