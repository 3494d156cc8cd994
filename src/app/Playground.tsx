import { ArrowDown } from "lucide-react";
import { lazy, type ReactNode, Suspense, useDeferredValue, useLayoutEffect } from "react";
import { useIsBroken } from "../connected/use-is-broken";
import { Header } from "../panels/header/Header";
import { ProblemBar } from "../panels/problem/ProblemBar";
import { RunList } from "../panels/runs/RunList";
import { Timeline } from "../panels/timeline/Timeline";
import { useProject, useView } from "../store/page";
import { PARTS, type Part } from "../store/project/view";
import { Button } from "../ui/fields/controls";
import { Guard } from "../ui/Guard";
import { useIsUnderWay } from "../ui/under-way";
import { introduce } from "./intro";
import { RunsTable, Tabs, useLaterParts } from "./later";
import { useLayoutModes, useRoomBelowTop } from "./layout";
import { Pictures } from "./Pictures";
import { Status } from "./Status";

const SurfaceBar = lazy(() => import("../panels/surface/SurfaceBar"));
const LessonPanel = lazy(() => import("../panels/lesson/LessonPanel"));

/** Each dataset gets its panels afresh. A lesson outlives that, since it opens datasets itself. */
export function Playground(): ReactNode {
  const generation = useProject((project) => project.generation);
  const parts = useView(({ embed }) => embed ?? PARTS);
  const lesson = useDeferredValue(useView((view) => view.lesson));
  const isBroken = useIsBroken();
  const Bar = useProject(({ experiment }) => (experiment.surface ? SurfaceBar : ProblemBar));
  const board = useRoomBelowTop();
  useLayoutModes();
  useLaterParts();
  useLayoutEffect(introduce, []);
  return (
    <>
      <Header />
      <main className="playground" data-broken={isBroken}>
        <Guard key={`problem ${generation}`}>
          <Suspense>{(parts.includes("problem") || isBroken) && <Bar />}</Suspense>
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
              <MainPanels parts={parts} />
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

function MainPanels({ parts }: { parts: readonly Part[] }): ReactNode {
  return (
    <div className="stage">
      <Pictures parts={parts} />
      {parts.includes("timeline") && <Timeline />}
    </div>
  );
}

function Below({ parts }: { parts: readonly Part[] }): ReactNode {
  const isUnderWay = useDeferredValue(useIsUnderWay());
  return (
    <div className="below">
      <Suspense>{parts.includes("table") && isUnderWay && <RunsTable />}</Suspense>
      <Suspense>
        {parts.includes("tabs") && isUnderWay && <Tabs withLandscape={!parts.includes("landscape")} />}
      </Suspense>
    </div>
  );
}

/** The stage fills the window exactly, so nothing else shows that the page goes on. */
const MoreBelow = (): ReactNode => (
  <Button className="quiet more-below" onClick={() => document.querySelector(".below")?.scrollIntoView()}>
    <ArrowDown /> More results below
  </Button>
);
