import { type CSSProperties, lazy, memo, type ReactNode, Suspense, useDeferredValue, useState } from "react";
import type { Run } from "../../experiment/schema";
import { counted, formatCount } from "../../math/format";
import { selectRun } from "../../store/edits/view";
import { useSurface } from "../../store/page";
import { totalEpochs } from "../../training/run-settings";
import { strokeOf } from "../../ui/strokes";
import { BetaControl } from "./BetaControl";
import { Fork } from "./Fork";
import { RateControl } from "./RateControl";
import { RunHead } from "./RunHead";
import { RunStatus } from "./RunStatus";

const RunDetails = lazy(() => import("./RunDetails"));

interface Props {
  run: Run;
  name: string;
  canCopy: boolean;
  isFirst: boolean;
}

export const RunCard = memo(function RunCard({ run, name, canCopy, isFirst }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isShown = useDeferredValue(isOpen);
  const stroke = strokeOf(run.id);
  const isOnSurface = useSurface() !== undefined;
  const batch =
    run.batch === "full"
      ? "Full batch"
      : run.batch === 1
        ? "Stochastic"
        : `Batches of ${formatCount(run.batch)}`;
  return (
    <fieldset
      className="card run"
      aria-label={name}
      style={{ "--run": stroke.color } as CSSProperties}
      onFocus={() => selectRun(run.id)}
    >
      <RunHead
        id={run.id}
        name={name}
        hidden={run.hidden}
        optimizer={run.optimizer}
        isNamed={run.name !== ""}
        canCopy={canCopy}
      />
      <RateControl run={run} name={name} isFirst={isFirst} />
      <BetaControl run={run} name={name} />
      {/* Chromium ends a slider's drag when a direct child of its fieldset is replaced. */}
      <div className="run-outcome" tabIndex={-1}>
        <RunStatus id={run.id} />
      </div>
      <details
        className="run-fold"
        data-guide={`fold-${run.id}`}
        onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      >
        <summary>{`${isOnSurface ? "Start" : batch} · ${counted(totalEpochs(run.stages), "epoch")}`}</summary>
        <Suspense>{isShown && <RunDetails run={run} />}</Suspense>
      </details>
      <Fork run={run} canCopy={canCopy} isOpen={isShown} />
    </fieldset>
  );
});
