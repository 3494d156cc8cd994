import { bisectLeft, sum } from "d3-array";
import { memo, type ReactNode } from "react";
import type { ShownRun } from "../../connected/runs";
import { formatCount } from "../../math/format";
import { useView } from "../../store/page";
import type { ViewState } from "../../store/project/view";
import { useValue } from "../../store/results/results";
import { epochLength, type TimeUnit, totalEpochs } from "../../training/run-settings";
import { Beads, type Turn } from "../../ui/chart/Beads";
import { useFrame } from "../../ui/chart/frame";
import { Caption, Dot, Dots, Rule, Trail } from "../../ui/chart/layers";
import { faint, INK, SLIP } from "../../ui/strokes";
import type { Curve, Points } from "../../worker/jobs/run-jobs";
import { heightOf } from "./loss-scale";

export type DrawnRun = ShownRun & { result: Curve };

/** How epochs and losses are placed on the axes. */
export interface Placing {
  unit: TimeUnit;
  gapFrom: number | null;
}

/** A run's epochs and losses, as the axes measure them. */
export function placed({ xs, ys }: Points, curve: Curve, { unit, gapFrom }: Placing): Points {
  const perEpoch = epochLength(unit, curve.updatesPerEpoch);
  return { xs: xs.map((epoch) => epoch * perEpoch), ys: gapFrom === null ? ys : ys.map(heightOf(gapFrom)) };
}

/** A curve whose rises add up to so many heights of the plot is drawn thin, and without dashes, which it would dissolve in. */
const ROUGH = 1.5;

export const RunCurves = memo(function RunCurves({
  id,
  name,
  stroke,
  unit,
  gapFrom,
  ...turn
}: ShownRun & Placing & Turn): ReactNode {
  const curve = useValue("curve", id);
  const { y, height } = useFrame();
  if (!curve) return null;
  const perEpoch = epochLength(unit, curve.updatesPerEpoch);
  const train = placed(curve.train, curve, { unit, gapFrom });
  const climbed = sum(train.ys, (loss, k) => Math.max(0, y(train.ys[k - 1]) - y(loss)));
  const isRough = climbed > ROUGH * height && curve.status !== "diverged";
  const changes = curve.stages.slice(1).map((_, k) => totalEpochs(curve.stages.slice(0, k + 1)));
  return (
    <>
      {curve.validation && gapFrom === null && (
        <Trail {...placed(curve.validation, curve, { unit, gapFrom })} stroke={faint(stroke)} />
      )}
      <Trail
        {...train}
        name={name}
        stroke={isRough ? { color: stroke.color, width: 1.25 } : { ...stroke, width: 2.5 }}
      />
      <Beads {...train} color={stroke.color} {...turn} />
      {[...new Set(changes)].map((epoch) => (
        <Dot
          key={epoch}
          x={epoch * perEpoch}
          y={train.ys[bisectLeft(curve.train.xs, epoch)]}
          color={stroke.color}
          radius={3.5}
          hollow
        />
      ))}
    </>
  );
});

/** Where the timeline stands. What lies ahead of it is veiled, and in a lesson hidden. */
export function CursorMarks({ runs, unit, gapFrom }: Placing & { runs: DrawnRun[] }): ReactNode {
  const cursor = useView((view) => view.cursor);
  const inLesson = useView(({ lesson }) => lesson !== null);
  const isOnAxis = useView(({ display }) => Boolean(display.byUpdates) === (unit === "updates"));
  const { x, left, top, width, height } = useFrame();
  if (cursor === null) return null;
  return (
    <>
      {isOnAxis && (
        <rect
          x={Math.max(left, Math.min(left + width, x(cursor)))}
          y={top - 5}
          width={width + 20}
          height={height + 4}
          fill="var(--surface)"
          fillOpacity={inLesson ? 1 : 0.75}
        />
      )}
      {isOnAxis && <Rule x={cursor} stroke={{ color: "var(--muted)", width: 1 }} />}
      {runs.map((run) => (
        <CursorDot key={run.id} {...run} unit={unit} gapFrom={gapFrom} />
      ))}
    </>
  );
}

function CursorDot({ id, stroke, result, unit, gapFrom }: DrawnRun & Placing): ReactNode {
  const snapshot = useValue("snapshot", id);
  if (!snapshot) return null;
  const x = snapshot.epoch * epochLength(unit, result.updatesPerEpoch);
  return <Dot x={x} y={heightOf(gapFrom)(snapshot.loss)} color={stroke.color} />;
}

/** The losses that the user's own code printed, over those of the slip that explains them. */
export function Overlay({
  xs,
  ys,
  isSparse,
  partsAt,
  slip,
  perEpoch,
}: NonNullable<ViewState["overlay"]> & { perEpoch: number }): ReactNode {
  const { x, y, top } = useFrame();
  return (
    <>
      {slip && <Trail {...slip} stroke={SLIP} />}
      {!isSparse && <Trail name="Your code" xs={xs} ys={ys} stroke={INK} />}
      {(isSparse || xs.length <= 60) && (
        <Dots at={Array.from(xs, (time, k) => [x(time), y(ys[k])])} color={INK.color} radius={2.75} />
      )}
      {partsAt !== null && <Rule x={partsAt * perEpoch} />}
      {partsAt !== null && (
        <Caption x={partsAt * perEpoch} y={y.invert(top)}>{`Parts at epoch ${formatCount(partsAt)}`}</Caption>
      )}
    </>
  );
}
