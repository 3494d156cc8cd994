import { type ReactNode, useRef } from "react";
import { create } from "zustand";
import { usualForecast } from "../../problem/proposing/propose";
import { editProblem, useProject, useSummary } from "../../store/page";
import { useValue } from "../../store/results/results";
import { useIsOnScreen } from "../../ui/chart/observers";
import { LinkButton } from "../../ui/fields/controls";
import { useMotion } from "../../ui/motion";
import { OutlookAnswer } from "./OutlookAnswer";
import { OutlookPanel } from "./OutlookPanel";
import { TestPredictions } from "./TestPredictions";
import { TypedInputs } from "./TypedInputs";
import "./predict.css";

/** Past this many cells, an outlook takes too much time and memory to work out before anybody looks at it. */
const QUICK_OUTLOOK = 2_000_000;

const useIsTyping = create<boolean>(() => false);

export function PredictTab(): ReactNode {
  const isTyping = useIsTyping();
  const { target, forecast, positive, classes, split } = useProject(({ experiment }) => experiment.problem);
  const { test, testTable, rowCount } = useSummary();
  const overview = useValue("overview");
  const box = useRef<HTMLDivElement>(null);
  const isOnScreen = useIsOnScreen(box);
  const isResting = useMotion().isMoving && !isOnScreen;
  const isQuick = overview && overview.counts.train * overview.inputs.length <= QUICK_OUTLOOK;
  // Asked whether it will pass a threshold, the quantity itself still has an outlook.
  const hasOutlook = forecast && !classes && typeof positive === "object";
  // By target, or the last one's figures would stand under its name until the new ones came.
  const outlook = <OutlookPanel key={target} isOnScreen={isOnScreen} />;
  const typed = <TypedInputs key={`typed ${target}`} isResting={isResting} />;
  const tested = <TestPredictions key="test" />;
  return (
    <div className="predict" ref={box}>
      {forecast && (positive !== null || classes) && <OutlookAnswer key={`answer ${target}`} />}
      {!forecast && split === "time" && !testTable && (
        <p className="muted">
          This model predicts from the same row, not from the past.{" "}
          <LinkButton onClick={() => editProblem({ forecast: usualForecast(rowCount, test?.steps) })}>
            Forecast what comes next
          </LinkButton>
        </p>
      )}
      {hasOutlook ? (
        <>
          {(isQuick || isOnScreen) && outlook}
          {tested}
          <details open={isTyping} onToggle={({ currentTarget }) => useIsTyping.setState(currentTarget.open)}>
            <summary>Try your own readings</summary>
            {isTyping && typed}
          </details>
        </>
      ) : (
        <div className="columns">{test || testTable ? [tested, typed] : [typed, tested]}</div>
      )}
    </div>
  );
}
