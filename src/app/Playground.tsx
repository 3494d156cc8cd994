import {
  lazy,
  type ReactNode,
  Suspense,
  startTransition,
  useDeferredValue,
  useEffect,
  useLayoutEffect,
  useState,
} from "react";
import { Header } from "../panels/header/Header";
import { ProblemBar } from "../panels/problem/ProblemBar";
import { RunList } from "../panels/runs/RunList";
import { RunsTable } from "../panels/table/RunsTable";
import { Timeline } from "../panels/timeline/Timeline";
import { useProject, useView } from "../store/page";
import { PARTS, type Part } from "../store/project/view";
import { useResults } from "../store/results/results";
import { resultIn } from "../store/results/subscriptions";
import { Guard } from "../ui/Guard";
import { introduce } from "./intro";
import { useLayoutModes, useRoomBelowTop } from "./layout";
import { Pictures } from "./Pictures";
import { Status } from "./Status";

const Tabs = lazy(() => import("./Tabs"));
const LessonPanel = lazy(() => import("../panels/lesson/LessonPanel"));

/** Each dataset gets its panels afresh. A lesson outlives that, since it opens datasets itself. */
export function Playground(): ReactNode {
  const generation = useProject((project) => project.generation);
  const parts = useView(({ embed }) => embed ?? PARTS);
  const lesson = useDeferredValue(useView((view) => view.lesson));
  const isBroken = useResults((results) => resultIn(results, "overview").error !== null);
  const board = useRoomBelowTop();
  useLayoutModes();
  useLayoutEffect(introduce, []);
  return (
    <>
      <Header />
      <main className="playground" data-broken={isBroken}>
        <Guard key={`problem ${generation}`}>
          {(parts.includes("problem") || isBroken) && <ProblemBar />}
        </Guard>
        <div
          className="board"
          ref={board}
          data-side={lesson !== null ? "lesson" : parts.includes("runs") ? "runs" : "none"}
          data-timeline={parts.includes("timeline")}
        >
          <div className="side">
            <div className="side-column">
              <Guard>
                <Suspense>{lesson !== null && <LessonPanel id={lesson} />}</Suspense>
              </Guard>
              <Guard key={generation}>{parts.includes("runs") && <RunList />}</Guard>
            </div>
          </div>
          <Guard key={generation}>
            <Results parts={parts} isBroken={isBroken} />
          </Guard>
        </div>
        <Status key={generation} />
      </main>
    </>
  );
}

function Results({ parts, isBroken }: { parts: readonly Part[]; isBroken: boolean }): ReactNode {
  const hasBegun = useIsUnderWay(isBroken);
  const hasBelow = parts.includes("table") || parts.includes("tabs");
  return (
    <>
      <div className="stage">
        <Pictures parts={parts} hasBegun={hasBegun} />
        {parts.includes("timeline") && <Timeline />}
      </div>
      {hasBelow && (
        <div className="below">
          {parts.includes("table") && <RunsTable />}
          <Suspense>
            {parts.includes("tabs") && hasBegun && <Tabs withLandscape={!parts.includes("landscape")} />}
          </Suspense>
        </div>
      )}
    </>
  );
}

const LATER_MS = 80;

/** The code of the landscape and the tabs waits until the first curves are up. */
function useIsUnderWay(isBroken: boolean): boolean {
  const hasResults = useResults((results) => resultIn(results, "best").value !== undefined) || isBroken;
  const [isUnderWay, setUnderWay] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => hasResults && startTransition(() => setUnderWay(true)), LATER_MS);
    return () => clearTimeout(timer);
  }, [hasResults]);
  return isUnderWay;
}
