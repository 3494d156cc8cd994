import { greatest, sum } from "d3-array";
import { type CSSProperties, type ReactNode, useMemo } from "react";
import { useShownTarget } from "../../connected/examples";
import { formatCount, formatShare } from "../../math/format";
import { describeAnswer } from "../../problem/describe";
import { classesOf, outputsFor } from "../../problem/model";
import { chancesOf, chosenOf, confusionOf } from "../../training/targets/outcomes";
import { Scrolls } from "../../ui/fields/controls";
import { Term } from "../../ui/overlays/Term";
import { Verbatim } from "../../ui/Verbatim";
import type { Errors, ErrorsView } from "./view";

export const CLASSES: ErrorsView = {
  Charts: Confusion,
  useColumns({ examples, predictions }) {
    const { actual, labels } = examples;
    const chosen = chosenOf(predictions, outputsFor(examples));
    const chances = chancesOf(predictions, outputsFor(examples), actual);
    return [
      { heading: "Actual", keys: actual, text: (k) => describeAnswer(actual[k], labels) },
      { heading: "Predicted", keys: chosen, text: (k) => describeAnswer(chosen[k], labels) },
      // The worst mistakes come first.
      {
        heading: "Probability of the actual",
        keys: chances.map((p) => -p),
        text: (k) => formatShare(chances[k]),
      },
    ];
  },
};

/** A row for each actual class and a column for each predicted one. */
function Confusion({ examples, predictions }: Errors): ReactNode {
  const names = classesOf(examples) ?? [];
  const target = useShownTarget();
  const counts = useMemo(
    () => confusionOf(chosenOf(predictions, names.length), examples.actual, names.length),
    [predictions, examples, names.length],
  );
  const totals = counts.map((row) => sum(row));
  const right = sum(counts, (row, k) => row[k]);
  const mistakes = counts.flatMap((row, actual) => row.map((count, taken) => ({ actual, taken, count })));
  const worst = greatest(mistakes, ({ actual, taken, count }) => (actual === taken ? 0 : count));
  return (
    <div className="stack" data-guide="confusion">
      <Scrolls label="Classes, actual and predicted">
        <table className="confusion by-class" aria-label="Confusion matrix">
          <thead>
            <tr>
              <td />
              <th scope="colgroup" colSpan={names.length}>
                Predicted <Verbatim>{target}</Verbatim>
              </th>
              <td />
            </tr>
            <tr>
              <th scope="col">Actual</th>
              {names.map((name) => (
                <th key={name} scope="col" translate="no">
                  {name}
                </th>
              ))}
              <th scope="col">Caught</th>
            </tr>
          </thead>
          <tbody translate="no">
            {counts.map((row, actual) => (
              <tr key={actual}>
                <th scope="row">{names[actual]}</th>
                {row.map((count, taken) => (
                  <td
                    key={taken}
                    className={count === 0 ? "muted" : taken === actual ? "right" : "wrong"}
                    style={{ "--share": count / totals[actual] || 0 } as CSSProperties}
                  >
                    {formatCount(count)}
                  </td>
                ))}
                <td className="caught">{formatShare(row[actual] / totals[actual])}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolls>
      <p>
        <Term of="accuracy">Accuracy</Term> <strong translate="no">{formatShare(right / sum(totals))}</strong>
        : {`${formatCount(right)} of ${formatCount(sum(totals))} are on the diagonal. `}
        {worst && right < sum(totals) && (
          <Verbatim>{`Most often, “${names[worst.actual]}” is taken for “${names[worst.taken]}”.`}</Verbatim>
        )}
      </p>
    </div>
  );
}
