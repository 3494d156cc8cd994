import {
  lazy,
  type ReactNode,
  Suspense,
  startTransition,
  useDeferredValue,
  useEffect,
  useState,
} from "react";
import { Messages } from "../connected/Messages";
import { Brand, Header } from "../panels/header/Header";
import { LandscapeTab } from "../panels/landscape/LandscapeTab";
import { LossChart } from "../panels/loss/LossChart";
import { PredictionChart } from "../panels/predictions/PredictionChart";
import { ProblemBar } from "../panels/problem/ProblemBar";
import { RunList } from "../panels/runs/RunList";
import { RunsTable } from "../panels/table/RunsTable";
import { Timeline } from "../panels/timeline/Timeline";
import { useProject, useView } from "../store/page";
import { PARTS } from "../store/project/view";
import { useResults } from "../store/results/results";
import { resultIn } from "../store/results/subscriptions";
import { useThrottled } from "../store/results/throttled";
import { isSettled } from "../store/results/training";
import { useEnlarged } from "../ui/chart/enlarged";
import { Guard } from "../ui/Guard";
import { Dialogs } from "./Dialogs";
import { Motion } from "./Motion";
import "./app.css";

const Tabs = lazy(() => import("./Tabs"));
const LessonPanel = lazy(() => import("../panels/lesson/LessonPanel"));

export function App(): ReactNode {
  const generation = useProject((project) => project.generation);
  const lesson = useDeferredValue(useView((view) => view.lesson));
  if (generation === 0) {
    return (
      <>
        <header className="header">
          <Brand />
        </header>
        <Dialogs />
        <Messages />
      </>
    );
  }
  return (
    <Motion>
      <Header />
      <div className="workbench">
        <Guard>
          <Suspense>{lesson !== null && <LessonPanel id={lesson} />}</Suspense>
        </Guard>
        <Guard key={generation}>
          <Playground />
        </Guard>
      </div>
      <Guard>
        <Dialogs />
      </Guard>
      <Messages />
    </Motion>
  );
}

function Playground(): ReactNode {
  const parts = useView(({ embed }) => embed ?? PARTS);
  const isBroken = useResults((results) => resultIn(results, "overview").error !== null);
  const isEnlarged = useEnlarged((title) => title !== null);
  const isForecast = useProject(({ experiment }) => experiment.problem.forecast !== null);
  const hasBegun = useIsUnderWay(isBroken);
  return (
    <main className="playground" data-broken={isBroken} data-enlarged={isEnlarged}>
      {(parts.includes("problem") || isBroken) && <ProblemBar />}
      <div className="board">
        {parts.includes("runs") && <RunList />}
        <div className="pictures" data-wide={isForecast}>
          {parts.includes("loss") && <LossChart />}
          {parts.includes("landscape") && <LandscapeTab />}
          {parts.includes("predictions") && <PredictionChart />}
        </div>
        {parts.includes("timeline") && <Timeline />}
        {parts.includes("table") && <RunsTable />}
        <Suspense>
          {parts.includes("tabs") && hasBegun && <Tabs withLandscape={!parts.includes("landscape")} />}
        </Suspense>
      </div>
      <Status />
    </main>
  );
}

const TABS_DELAY_MS = 80;

/** The tabs lie below the fold, so their code waits until the first curves are up. */
function useIsUnderWay(isBroken: boolean): boolean {
  const hasResults = useResults((results) => resultIn(results, "best").value !== undefined) || isBroken;
  const [isUnderWay, setUnderWay] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => hasResults && startTransition(() => setUnderWay(true)), TABS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [hasResults]);
  return isUnderWay;
}

/** Tells assistive technology, and tests, when the numbers are final. */
function Status(): ReactNode {
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    // After the microtask in which new work is asked for.
    const check = (): void => queueMicrotask(() => setSettled(isSettled()));
    const stops = [useThrottled, useProject, useView].map((store) => store.subscribe(check));
    check();
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  return (
    <p className="unseen" data-settled={settled}>
      {settled ? "Results are up to date." : "Training."}
    </p>
  );
}
