import { useProject, useView } from "../store/page";
import { useJob, useValue } from "../store/results/results";
import { useThrottledRuns } from "../store/results/throttled";
import { useSetup } from "../store/results/training";
import type { Answer, Question } from "../worker/jobs/advice-jobs";
import type { ParamsOf, ResultOf } from "../worker/protocol";

type Name = "remedy" | "verdict" | "effect" | "doubts";
type Answered<Job extends Name> = ResultOf<Job> extends Answer<infer Value> ? Value : never;

/** Advice is asked for once any drag is over. Until its answer comes, the last one is not `isFresh`. */
export function useAnswer<Job extends Name>(
  job: Job,
  question: ParamsOf<Job>,
  id?: number,
): { value: Answered<Job> | null | undefined; isFresh: boolean; isWorking: boolean } {
  const isDragging = useProject(({ drag }) => drag !== null);
  const { value, error, progress } = useJob(job, isDragging ? null : question, id);
  const answer = value as Answer<Answered<Job>> | undefined;
  return {
    value: error ? undefined : answer?.value,
    isFresh: answer?.key === JSON.stringify(question),
    isWorking: progress !== null,
  };
}

/** The model's settings. They include the runs only where it has no exact solution. */
export function useModelQuestion(): Question {
  const setup = useSetup();
  const threshold = useProject(({ experiment }) => experiment.threshold);
  const paused = useView((view) => view.paused);
  const isExact = useValue("overview")?.has.best ?? true;
  const runs = useThrottledRuns().filter(({ id }) => !isExact && !paused.includes(id));
  return { setup, runs, threshold };
}
