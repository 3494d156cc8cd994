import { ChevronUp, SlidersHorizontal, X } from "lucide-react";
import { lazy, type ReactNode, Suspense, useDeferredValue } from "react";
import { labelOf } from "../../experiment/samples";
import { formatCount } from "../../math/format";
import { countLeftOut, describeProblem, SET_LABELS } from "../../problem/describe";
import { SET_NAMES } from "../../problem/problem";
import { setEditing, setPresenting } from "../../store/edits/view";
import { useProject, useSummary, useView } from "../../store/page";
import { useResult } from "../../store/results/results";
import { descriptorOf } from "../../training/models/descriptor";
import { Button, ErrorText } from "../../ui/fields/controls";
import type { Overview } from "../../worker/jobs/problem-jobs";
import { ModelVerdict } from "./ModelVerdict";
import { Standardise } from "./Standardise";
import "./problem.css";

const ProblemEditor = lazy(() => import("./ProblemEditor"));

function describeCounts({ counts, leftOut }: Overview): string {
  const sets = SET_NAMES.flatMap((set) => {
    const count = counts[set];
    return count ? `${formatCount(count)} ${SET_LABELS[set].toLowerCase()}` : [];
  });
  // The Data tab says why each row was left out. Here it is only worth a word if it was most of them.
  const unused = countLeftOut(leftOut);
  const isMost = unused > counts.train + (counts.validation ?? 0);
  return `${sets.join(", ")} examples${isMost ? ` (${formatCount(unused)} rows are not used: see Data)` : ""}`;
}

/** More notes than this would push the pictures off the screen. */
const MOST_UNFOLDED = 2;

const CAVEATS = {
  unique: [],
  collinear: ["Some features are exact combinations of others, so the best weights are not unique."],
  "ill-conditioned": [
    "The features are so nearly collinear that this data is too ill-conditioned to trust the exact solution’s weights.",
  ],
};

export function ProblemBar(): ReactNode {
  const problem = useProject(({ experiment }) => experiment.problem);
  const model = useProject(({ experiment }) => experiment.model);
  const source = useProject((project) => project.source);
  const isEditing = useView(({ editing }) => editing);
  const isEditorShown = useDeferredValue(isEditing) && isEditing;
  const isPresenting = useView(({ presenting }) => presenting);
  const { clock } = useSummary();
  const { value: overview, progress, error } = useResult("overview");
  const notes = overview && !error ? [...overview.notes, ...CAVEATS[overview.optimum.conditioning]] : [];
  return (
    <section className="problem" aria-label="Problem">
      <div className="problem-line">
        <p>
          <strong>
            {describeProblem(problem, clock?.step ?? null, (column) => labelOf(source, column))}
            {!descriptorOf(model).isLinear && `, with a ${descriptorOf(model).name}`}
          </strong>{" "}
          {overview && !error && <span className="muted problem-counts">{describeCounts(overview)}</span>}
        </p>
        <Button
          className="edit-problem"
          aria-expanded={isEditing}
          aria-label="Edit the problem"
          data-guide="edit"
          onClick={() => setEditing(!isEditing)}
        >
          {isEditing ? <ChevronUp /> : <SlidersHorizontal />} Edit
        </Button>
        {progress !== null && <progress aria-label="Preparing the problem" value={progress} />}
        <Standardise />
        {isPresenting && (
          <Button onClick={() => setPresenting(false)}>
            <X /> Stop presenting
          </Button>
        )}
      </div>
      {!error && <ModelVerdict />}
      {notes.length > MOST_UNFOLDED ? (
        <details className="muted">
          <summary>{`${notes[0]} (${notes.length - 1} more notes)`}</summary>
          {notes.slice(1).join(" ")}
        </details>
      ) : (
        notes.length > 0 && <p className="muted">{notes.join(" ")}</p>
      )}
      <Suspense>{isEditorShown && !isPresenting && <ProblemEditor />}</Suspense>
      <ErrorText>{error}</ErrorText>
    </section>
  );
}
