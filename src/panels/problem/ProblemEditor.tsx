import type { ReactNode } from "react";
import { MAX_HOLDOUT, MAX_HORIZON, MAX_SEED } from "../../experiment/problem-schema";
import { roundTo } from "../../math/format";
import { asksHowMuch, MAX_CELLS, MAX_FEATURES, type ProblemSettings } from "../../problem/problem";
import { editObjective, editProblem, resetSettings, useSummary } from "../../store/page";
import { useJob } from "../../store/results/results";
import { useWantedSetup } from "../../store/results/training";
import { LINEAR } from "../../training/models/model";
import { FeatureChoice, TargetChoice } from "../../ui/fields/ColumnChoice";
import { Button, Check, SelectField } from "../../ui/fields/controls";
import { NumberField } from "../../ui/fields/NumberBox";
import { Term } from "../../ui/overlays/Term";
import { CalendarChoice } from "./CalendarChoice";
import { FeatureMenu, LogChoice } from "./FeatureMenu";
import { ModelChoice } from "./ModelChoice";
import { PenaltyFields } from "./PenaltyFields";
import "./editor.css";

/** Three decisions, side by side: what to predict, with which model, and from which examples. */
export default function ProblemEditor(): ReactNode {
  const { problem, model = LINEAR } = useWantedSetup();
  return (
    <div className="card problem-editor">
      <QuestionFields problem={problem} />
      <div className="stack">
        <ModelChoice problem={problem} model={model} />
        <PenaltyFields />
        <div className="fields">
          <LossFields hasChoice={asksHowMuch(problem)} />
        </div>
      </div>
      <ExampleFields problem={problem} />
    </div>
  );
}

function QuestionFields({ problem }: { problem: ProblemSettings }): ReactNode {
  const summary = useSummary();
  const questions = useJob("questions", problem.target).value;
  const { forecast } = problem;
  const columns = new Map(summary.columns.map((column) => [column.name, column]));
  const target = columns.get(problem.target);
  const menuOf = (name: string): ReactNode => {
    const column = columns.get(name);
    return column && <FeatureMenu column={column} problem={problem} />;
  };
  return (
    <div className="stack">
      <div className="fields">
        <TargetChoice summary={summary} problem={problem} questions={questions} onChange={editProblem} />
        {forecast && (
          <div className="fields">
            <NumberField
              label={<Term of="lags">Lags</Term>}
              guide="lags"
              value={forecast.lags}
              whole
              min={1}
              max={MAX_FEATURES}
              onChange={(lags) => editProblem({ forecast: { ...forecast, lags } })}
            />
            <NumberField
              label={<Term of="horizon">Horizon</Term>}
              guide="horizon"
              value={forecast.horizon}
              whole
              min={1}
              max={MAX_HORIZON}
              onChange={(horizon) => editProblem({ forecast: { ...forecast, horizon } })}
            />
          </div>
        )}
      </div>
      <FeatureChoice summary={summary} problem={problem} onChange={editProblem} menuOf={menuOf} />
      <CalendarChoice summary={summary} problem={problem} />
      <div className="row">
        {target && asksHowMuch(problem) && (
          <LogChoice column={target} problem={problem}>
            Fit the target’s logarithm
          </LogChoice>
        )}
        {forecast && (
          <Check
            on={forecast.acrossGaps}
            guide="gaps"
            title="Take rows as they come, even where time jumps between them"
            onChange={(acrossGaps) => editProblem({ forecast: { ...forecast, acrossGaps } })}
          >
            Let windows cross gaps
          </Check>
        )}
      </div>
    </div>
  );
}

function ExampleFields({ problem }: { problem: ProblemSettings }): ReactNode {
  const { validation, testTable, clock } = useSummary();
  // With dates, the split also decides whether a file's rows between the training rows are scored.
  const hasSplit =
    !problem.forecast && ((!validation && problem.holdout > 0) || (clock && (validation || testTable)));
  return (
    <div className="stack">
      <div className="fields">
        <NumberField
          label={<Term of="trainingSize">Training examples</Term>}
          guide="training-size"
          placeholder="All"
          value={problem.trainingSize ?? undefined}
          whole
          min={1}
          max={MAX_CELLS}
          onChange={(trainingSize) => editProblem({ trainingSize })}
          onClear={() => editProblem({ trainingSize: null })}
        />
        {!validation && (
          <NumberField
            label={<Term of="validation">Validation %</Term>}
            value={roundTo(100 * problem.holdout, 12)}
            min={0}
            max={100 * MAX_HOLDOUT}
            onChange={(percent) => editProblem({ holdout: roundTo(percent / 100, 12) })}
          />
        )}
      </div>
      {hasSplit && (
        <SelectField
          label={<Term of="split">Hold out</Term>}
          value={problem.split}
          options={[["time", clock ? "The latest rows" : "The last rows"], ...RANDOM_SPLITS]}
          onChange={(split) => editProblem({ split })}
        />
      )}
      <div className="fields">
        <SelectField
          label="Missing values"
          value={problem.missing}
          options={problem.forecast ? MISSING_IN_FORECAST : MISSING_IN_TABLE}
          onChange={(missing) => editProblem({ missing })}
        />
        <NumberField
          label={<Term of="seed">Seed</Term>}
          value={problem.seed}
          whole
          min={0}
          max={MAX_SEED}
          onChange={(seed) => editProblem({ seed })}
        />
      </div>
      <Button className="reset-settings" onClick={resetSettings}>
        Reset all settings
      </Button>
    </div>
  );
}

const RANDOM_SPLITS = [
  ["distinct", "Random rows, with their copies"],
  ["random", "Random rows"],
] as const;

const MISSING_IN_TABLE = [
  ["drop", "Leave the row out"],
  ["fill", "Fill with the median"],
] as const;

const MISSING_IN_FORECAST = [
  ["drop", "Leave the window out"],
  ["fill", "Fill short gaps"],
] as const;

const LOSSES = [
  ["squared", "Squared"],
  ["huber", "Huber"],
  ["absolute", "Absolute"],
] as const;

const REDUCTIONS = [
  ["mean", "Mean"],
  ["half-mean", "Half the mean"],
  ["sum", "Sum"],
] as const;

/** A yes-or-no target has the log loss, and no other. */
function LossFields({ hasChoice }: { hasChoice: boolean }): ReactNode {
  const { loss, delta, reduction } = useWantedSetup().objective;
  return (
    <>
      {hasChoice && (
        <SelectField
          label={<Term of="loss">Loss function</Term>}
          value={loss}
          options={LOSSES}
          onChange={(value) => editObjective({ loss: value })}
        />
      )}
      {hasChoice && loss === "huber" && (
        <NumberField
          label={<Term of="delta">Huber δ</Term>}
          value={delta}
          min={Number.MIN_VALUE}
          onChange={(value) => editObjective({ delta: value })}
        />
      )}
      <SelectField
        label={<Term of="reduction">Combine losses by</Term>}
        value={reduction}
        options={REDUCTIONS}
        onChange={(value) => editObjective({ reduction: value })}
      />
    </>
  );
}
