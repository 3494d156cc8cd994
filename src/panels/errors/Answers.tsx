import { type ReactNode, useMemo } from "react";
import { useShownTarget } from "../../connected/examples";
import { setThreshold, useThreshold } from "../../connected/threshold";
import { counted, formatCount, formatShare } from "../../math/format";
import { describeAnswer, nameAnswer } from "../../problem/describe";
import { countOutcomes, type Outcome, type Outcomes, outcomeOf } from "../../training/targets/outcomes";
import type { LegendItem } from "../../ui/chart/Figure";
import { NumberField } from "../../ui/fields/NumberBox";
import { Slider } from "../../ui/fields/Slider";
import { Term } from "../../ui/overlays/Term";
import { Verbatim } from "../../ui/Verbatim";
import { RocChart } from "./RocChart";
import type { Errors, ErrorsView } from "./view";

const WORDS: Record<Outcome, { one: string; many: string; isWrong?: true }> = {
  hits: { one: "Hit", many: "Hits" },
  misses: { one: "Miss", many: "Misses", isWrong: true },
  falseAlarms: { one: "False alarm", many: "False alarms", isWrong: true },
  rejections: { one: "Rightly no", many: "Rightly no" },
};

export const ANSWERS: ErrorsView = {
  Charts: Answers,
  useColumns({ examples: { actual, labels }, predictions }) {
    const threshold = useThreshold();
    const outcomeText = (k: number): string => {
      const outcome = outcomeOf(predictions[k], actual[k], threshold);
      return outcome ? WORDS[outcome].one : "–";
    };
    return [
      { heading: "Actual", keys: actual, text: (k) => describeAnswer(actual[k], labels) },
      { heading: "Probability", keys: predictions, text: (k) => formatShare(predictions[k]) },
      // By how far each lies on the wrong side of the threshold.
      {
        heading: "Outcome",
        keys: predictions.map((p, k) => (1 - 2 * actual[k]) * (p - threshold)),
        text: outcomeText,
      },
    ];
  },
};

function Answers({ examples, predictions, run }: Errors & { run: LegendItem }): ReactNode {
  const threshold = useThreshold();
  const target = useShownTarget();
  const { actual, labels, naive } = examples;
  const outcomes = useMemo(
    () => countOutcomes(predictions, actual, threshold),
    [predictions, actual, threshold],
  );
  return (
    <div className="columns answers">
      <div className="stack">
        <div className="threshold" data-guide="threshold">
          <NumberField
            label={<Term of="threshold">Threshold</Term>}
            value={threshold}
            min={0}
            max={1}
            onChange={setThreshold}
          />
          <Slider
            aria-label="Threshold"
            value={threshold}
            min={0}
            max={1}
            step={0.01}
            onChange={setThreshold}
          />
        </div>
        <Confusion outcomes={outcomes} />
        <Shares outcomes={outcomes} />
        {labels && (
          <p className="muted">
            Yes means <Verbatim>{nameAnswer(labels.names[1], target)}</Verbatim>.{" "}
            {describeConstantGuess(outcomes)}
            {naive &&
              ` The naive guess catches ${formatCount(naive.hits)} of the ${formatCount(naive.hits + naive.misses)}, with ${counted(naive.falseAlarms, "false alarm")}.`}
          </p>
        )}
      </div>
      <RocChart actual={actual} predictions={predictions} outcomes={outcomes} naive={naive} run={run} />
    </div>
  );
}

/** What accuracy has to beat, which is a lot when one answer is rare. */
function describeConstantGuess({ hits, misses, falseAlarms, rejections }: Outcomes): string {
  const yeses = (hits + misses) / (hits + misses + falseAlarms + rejections);
  const [answer, share] = yeses > 0.5 ? ["yes", yeses] : ["no", 1 - yeses];
  return `Always saying ${answer} would have an accuracy of ${formatShare(share)}.`;
}

function Confusion({ outcomes }: { outcomes: Outcomes }): ReactNode {
  const cell = (outcome: Outcome): ReactNode => (
    <td className={WORDS[outcome].isWrong && outcomes[outcome] > 0 ? "wrong" : undefined}>
      <strong translate="no">{formatCount(outcomes[outcome])}</strong>{" "}
      {WORDS[outcome][outcomes[outcome] === 1 ? "one" : "many"]}
    </td>
  );
  return (
    <table className="confusion" aria-label="Hits, misses and false alarms">
      <thead>
        <tr>
          <td />
          <th scope="col">Predicted yes</th>
          <th scope="col">Predicted no</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">Actually yes</th>
          {cell("hits")}
          {cell("misses")}
        </tr>
        <tr>
          <th scope="row">Actually no</th>
          {cell("falseAlarms")}
          {cell("rejections")}
        </tr>
      </tbody>
    </table>
  );
}

const SHARES = [
  ["precision", "Precision"],
  ["recall", "Recall"],
  ["accuracy", "Accuracy"],
] as const;

const Shares = ({ outcomes }: { outcomes: Outcomes }): ReactNode => (
  <dl className="shares">
    {SHARES.map(([key, name]) => (
      <div key={key}>
        <dt>
          <Term of={key}>{name}</Term>
        </dt>
        <dd translate="no">{formatShare(outcomes[key])}</dd>
      </div>
    ))}
  </dl>
);
