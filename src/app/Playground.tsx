import { ArrowDown } from "lucide-react";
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
import { type Results, resultIn } from "../store/results/subscriptions";
import { Button } from "../ui/controls";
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
  const isBroken = useResults(hasFailed);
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
          <div className="race">
            <div className="side">
              <div className="side-column">
                <Guard>
                  <Suspense>{lesson !== null && <LessonPanel id={lesson} />}</Suspense>
                </Guard>
                <Guard key={generation}>{parts.includes("runs") && <RunList />}</Guard>
                {parts === PARTS && lesson === null && <MoreBelow />}
              </div>
            </div>
            <Guard key={generation}>
              <Stage parts={parts} />
            </Guard>
          </div>
          <Guard key={generation}>
            <Below parts={parts} />
          </Guard>
        </div>
        <Status key={generation} />
      </main>
    </>
  );
}

function Stage({ parts }: { parts: readonly Part[] }): ReactNode {
  return (
    <div className="stage">
      <Pictures parts={parts} hasBegun={useIsUnderWay()} />
      {parts.includes("timeline") && <Timeline />}
    </div>
  );
}

function Below({ parts }: { parts: readonly Part[] }): ReactNode {
  const hasBegun = useIsUnderWay();
  return (
    <div className="below">
      {parts.includes("table") && <RunsTable />}
      <Suspense>
        {parts.includes("tabs") && hasBegun && <Tabs withLandscape={!parts.includes("landscape")} />}
      </Suspense>
    </div>
  );
}

/** The stage fills the window exactly, so nothing else shows that the page goes on. */
const MoreBelow = (): ReactNode => (
  <Button className="quiet more-below" onClick={() => document.querySelector(".below")?.scrollIntoView()}>
    <ArrowDown /> Scores and closer looks
  </Button>
);

const hasFailed = (results: Results): boolean => resultIn(results, "overview").error !== null;

const LATER_MS = 80;

/** The code of the landscape and the tabs waits until the first curves are up. */
function useIsUnderWay(): boolean {
  const hasResults = useResults(
    (results) => resultIn(results, "best").value !== undefined || hasFailed(results),
  );
  const [isUnderWay, setUnderWay] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => hasResults && startTransition(() => setUnderWay(true)), LATER_MS);
    return () => clearTimeout(timer);
  }, [hasResults]);
  return isUnderWay;
}
