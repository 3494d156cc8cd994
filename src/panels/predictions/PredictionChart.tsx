import { type ReactNode, useMemo } from "react";
import { predicts, useShownTarget } from "../../connected/examples";
import { useRunResults, useShownRuns } from "../../connected/runs";
import { useWithUnit } from "../../connected/use-with-unit";
import { listed, sentences } from "../../math/format";
import { describeChance, SET_LABELS, usedLogs } from "../../problem/describe";
import { SET_NAMES } from "../../problem/problem";
import { setDisplay, setPosition } from "../../store/edits/view";
import { useProject, useView } from "../../store/page";
import { useValue } from "../../store/results/results";
import { Figure, NoPlot } from "../../ui/chart/Figure";
import { SelectField } from "../../ui/fields/controls";
import type { ShownExamples } from "../../worker/jobs/problem-jobs";
import { BOUNDARY } from "./Boundary";
import { BY_CLASS } from "./ByClass";
import { CLASS_CURVES } from "./ClassCurves";
import { FITTED_LINES } from "./FittedLines";
import { OVER_TIME } from "./OverTime";
import { SCATTER } from "./Scatter";
import type { View, ViewProps } from "./view";

const FIGURE = { title: "Predicted vs actual", className: "card main-chart", guide: "predictions" };
/** Of those that apply, a forecast opens on the first and a table on the last. */
const VIEWS = {
  series: OVER_TIME,
  scatter: SCATTER,
  classes: BY_CLASS,
  line: FITTED_LINES,
  curves: CLASS_CURVES,
  boundary: BOUNDARY,
} satisfies Record<string, View>;
type ViewName = keyof typeof VIEWS;

export default function PredictionChart(): ReactNode {
  const examples = useValue("examples");
  return examples ? (
    <Predictions examples={examples} />
  ) : (
    <Figure {...FIGURE}>
      <NoPlot>Preparing the examples…</NoPlot>
    </Figure>
  );
}

function Predictions({ examples }: { examples: ShownExamples }): ReactNode {
  const target = useShownTarget();
  const forecast = useProject(({ experiment }) => experiment.problem.forecast);
  const wanted = useView(({ display }) => display.plot);
  const overview = useValue("overview");
  const isStraight =
    overview?.has.equation === true &&
    overview.inputs.length === 1 &&
    usedLogs(overview.setup.problem).length === 0;
  const snapshots = useRunResults("snapshot", useShownRuns());
  const withUnit = useWithUnit();
  const hasAnswers = useMemo(() => examples.actual.some(Number.isFinite), [examples]);

  const views = (Object.keys(VIEWS) as ViewName[]).flatMap((key) => {
    const name = VIEWS[key].nameFor(examples, hasAnswers, isStraight);
    return name === null ? [] : [[key, name] as const];
  });
  const view = views.find(([name]) => name === wanted)?.[0] ?? views[forecast ? 0 : views.length - 1][0];
  const sets = SET_NAMES.filter((set) => overview?.counts[set] || set === examples.set).map(
    (set) => [set, SET_LABELS[set]] as const,
  );
  const controls = (
    <>
      <SelectField
        label="Examples shown"
        guide="set"
        value={examples.set}
        options={sets}
        onChange={(set) => {
          setPosition({ span: null });
          setDisplay({ set });
        }}
      />
      <SelectField
        label="Kind of plot"
        value={view}
        options={views}
        onChange={(plot) => setDisplay({ plot })}
      />
    </>
  );

  const diverged = snapshots.filter(({ result }) => result.diverged).map(({ name }) => name);
  const notes = [
    diverged.length > 0 && `${listed(diverged)} diverged: not drawn.`,
    !hasAnswers && "No answers to compare with.",
  ];
  const props: ViewProps = {
    examples,
    runs: snapshots.filter(({ result }) => predicts(result, examples)).sort((a, b) => a.id - b.id),
    target:
      examples.labels?.outputs === 1 ? describeChance(examples.labels.names[1], target) : withUnit(target),
  };
  const { Plot, Note, Zoom, legendOf, showsBothSets } = VIEWS[view];
  const key = `${examples.set} ${examples.axis}`;
  return (
    <Figure
      {...FIGURE}
      subtitle={showsBothSets ? undefined : `${SET_LABELS[examples.set]} set`}
      controls={controls}
      legend={legendOf?.(examples, target)}
      zoom={Zoom && <Zoom {...props} />}
      note={
        <>
          <span>{sentences(notes)}</span> <Note key={key} {...props} />
        </>
      }
    >
      <Plot key={key} {...props} />
    </Figure>
  );
}
