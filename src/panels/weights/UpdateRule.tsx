import type { ReactNode } from "react";
import { formatCount, formatNumber } from "../../math/format";
import { useSelectedRun } from "../../store/edits/view";
import { useView } from "../../store/page";
import { useSubscription } from "../../store/results/results";
import { useThrottledResult } from "../../store/results/throttled";
import { useEpochOf, useRunRef, useSetup } from "../../store/results/training";
import { MAX_EPOCHS } from "../../training/run-settings";

interface Props {
  weight: number;
  /** Whether it multiplies a feature, as against being a bias or lying between units. */
  isOnFeature: boolean;
  /** What chooses the weight. */
  children: ReactNode;
}

export function UpdateRule({ weight, isOnFeature, children }: Props): ReactNode {
  const setup = useSetup();
  const run = useSelectedRun();
  const epoch = useEpochOf(run) ?? MAX_EPOCHS;
  const byUpdates = useView(({ display }) => display.byUpdates);
  const ref = useRunRef(run);
  useSubscription("workedStep", ref ? { setup, run: ref, epoch, weight } : null, run?.id);
  const { value } = useThrottledResult("workedStep", run?.id);
  // While a run is being tuned, the last step that was worked out is of other settings.
  const step = useThrottledResult("curve", run?.id).isOutdated ? undefined : value;
  return (
    <div className="stack" data-guide="update">
      <div className="row">
        <h3>
          {step
            ? byUpdates
              ? `Update ${formatCount(step.count)}, for`
              : `The ${run?.batch === "full" ? "" : "first "}update of epoch ${formatCount(step.epoch)}, for`
            : "One update, for"}
        </h3>
        {children}
      </div>
      {step?.lines.map(({ rule, numbers, result }) => (
        <p key={rule} className="formula" translate="no">
          <strong>{rule}</strong>
          <br />= {numbers} = {formatNumber(result, 6)}
        </p>
      ))}
      {step && (
        <p className="muted">
          w is the weight
          {isOnFeature && setup.problem.scaling === "standard" && " on the standardised feature"}, g ={" "}
          {formatNumber(step.gradient)} its gradient and η = {formatNumber(step.rate)} the learning rate.
          {step.effectiveRate !== null && (
            <>
              {" "}
              After the division, this weight’s{" "}
              <strong>effective rate is {formatNumber(step.effectiveRate, 3)}</strong>
              {run?.optimizer === "adagrad" && ". Step through the epochs: s only grows, so it only shrinks"}.
            </>
          )}
        </p>
      )}
    </div>
  );
}
