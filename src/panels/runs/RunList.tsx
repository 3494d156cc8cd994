import { Plus } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { MAX_RUNS } from "../../experiment/limits";
import { runName } from "../../experiment/names";
import { runEdits, useProject, useView } from "../../store/page";
import { useThrottledRuns } from "../../store/results/throttled";
import { Button } from "../../ui/fields/controls";
import { Leaders } from "./Leaders";
import { RunCard } from "./RunCard";
import "./runs.css";

const PLUS = <Plus />;
/** More cards than this say less, so that more of them fit. */
const ROOMY = 2;

export function RunList(): ReactNode {
  const runs = useThrottledRuns();
  const surface = useProject(({ experiment }) => !!experiment.surface);
  // A lesson may ask the learner to guess who wins.
  const inLesson = useView(({ lesson }) => lesson !== null);
  const isFull = runs.length >= MAX_RUNS;
  const list = useRef<HTMLDivElement>(null);
  const add = (): void => {
    runEdits.addRun();
    requestAnimationFrame(() => list.current?.scrollTo({ top: list.current.scrollHeight }));
  };
  return (
    <section className="runs" aria-label="Run settings" data-crowded={runs.length > ROOMY}>
      {runs.length > ROOMY && !inLesson && <Leaders />}
      <div className="run-list" ref={list}>
        {runs.map((run, k) => (
          <RunCard
            key={run.id}
            run={run}
            name={runName(run, { runs, surface })}
            canCopy={!isFull}
            isFirst={k === 0}
          />
        ))}
      </div>
      <Button className="add-run" disabled={isFull} onClick={add}>
        {PLUS} {isFull ? `${MAX_RUNS} runs at most` : "Add run"}
      </Button>
    </section>
  );
}
