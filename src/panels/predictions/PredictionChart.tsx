import type { ReactNode } from "react";
import { useMemo } from "react";
import { predicts } from "../../connected/examples";
import { useRunResults, useShownRuns } from "../../connected/runs";
import { useWithUnit } from "../../connected/use-with-unit";
import { listed } from "../../math/format";
import { SET_LABELS } from "../../problem/describe";
import { SET_NAMES } from "../../problem/problem";
import { setDisplay, setPosition } from "../../store/edits/view";
import { useProject, useView } from "../../store/page";
import { useValue } from "../../store/results/results";
import { Figure, NoPlot } from "../../ui/chart/Figure";
import { Select } from "../../ui/controls";
import type { ShownExamples } from "../../worker/jobs/problem-jobs";
import { FittedLines } from "./FittedLines";
import { OverTime } from "./OverTime";
import { Scatter } from "./Scatter";
import type { ViewProps } from "./view";

const FIGURE = { title: "Predicted vs actual", className: "card main-chart", guide: "predictions" };
const VIEWS = { series: OverTime, scatter: Scatter, line: FittedLines };
type ViewName = keyof typeof VIEWS;

export function PredictionChart(): ReactNode {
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
  const { target, forecast } = useProject(({ experiment }) => experiment.problem);
  const wanted = useView(({ display }) => display.plot);
  const counts = useValue("overview")?.counts;
  const snapshots = useRunResults("snapshot", useShownRuns());
  const withUnit = useWithUnit();
  const hasAnswers = useMemo(() => examples.actual.some(Number.isFinite), [examples]);

  const views: [ViewName, string][] = [["series", examples.axis === "time" ? "Over time" : "In order"]];
  if (hasAnswers) views.push(["scatter", "Scatter"]);
  if (hasAnswers && examples.feature) views.push(["line", "Fitted line"]);
  const view = views.find(([name]) => name === wanted)?.[0] ?? views[forecast ? 0 : views.length - 1][0];
  const sets = SET_NAMES.filter((set) => counts?.[set] || set === examples.set).map(
    (set) => [set, SET_LABELS[set]] as const,
  );
  const controls = (
    <>
      <Select
        aria-label="Examples shown"
        data-guide="set"
        value={examples.set}
        options={sets}
        onChange={(set) => {
          setPosition({ span: null });
          setDisplay({ set });
        }}
      />
      <Select
        aria-label="Kind of plot"
        value={view}
        options={views}
        onChange={(plot) => setDisplay({ plot })}
      />
    </>
  );

  const diverged = snapshots.filter(({ result }) => result.diverged).map(({ name }) => name);
  const props: ViewProps = {
    figure: { ...FIGURE, controls },
    examples,
    runs: snapshots.filter(({ result }) => predicts(result, examples)),
    target: withUnit(target),
    notes: [
      diverged.length > 0 && `${listed(diverged)} diverged: not drawn.`,
      !hasAnswers && "No answers to compare with.",
    ],
  };
  const View = VIEWS[view];
  return <View key={`${examples.set} ${examples.axis}`} {...props} />;
}
