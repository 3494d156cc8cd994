import { ChevronUp, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { labelOf } from "../../experiment/samples";
import { formatCount } from "../../math/format";
import { countLeftOut, describeProblem } from "../../problem/describe";
import { setEditing } from "../../store/edits/view";
import { useProject, useSummary, useView } from "../../store/page";
import { useResult } from "../../store/results/results";
import { Button, ErrorText } from "../../ui/controls";
import type { Overview } from "../../worker/jobs/problem-jobs";
import { ProblemEditor } from "./ProblemEditor";
import "./problem.css";

function describeCounts({ counts, leftOut }: Overview): string {
  const parts: [number | undefined, string][] = [
    [counts.train, "training"],
    [counts.validation, "validation"],
    [counts.test, "test"],
    [countLeftOut(leftOut), "left out"],
  ];
  return parts.flatMap(([count, what]) => (count ? `${formatCount(count)} ${what}` : [])).join(", ");
}

const CAVEATS = {
  unique: [],
  collinear: ["Some features are exact combinations of others, so the best weights are not unique."],
  "ill-conditioned": [
    "The features are so nearly collinear that this data is too ill-conditioned to trust the least-squares weights.",
  ],
};

export function ProblemBar(): ReactNode {
  const problem = useProject(({ experiment }) => experiment.problem);
  const source = useProject((project) => project.source);
  const isEditing = useView(({ editing }) => editing);
  const { clock } = useSummary();
  const { value: overview, progress, error } = useResult("overview");
  const notes = overview && !error ? [...overview.notes, ...CAVEATS[overview.optimum.conditioning]] : [];
  return (
    <section className="problem" aria-label="Problem">
      <div className="problem-line">
        <p>
          <strong>
            {describeProblem(problem, clock?.step ?? null, (column) => labelOf(source, column))}
          </strong>
          {overview && !error && <span className="muted"> · {describeCounts(overview)}</span>}
        </p>
        <Button
          aria-expanded={isEditing}
          aria-label="Edit the problem"
          data-guide="edit"
          onClick={() => setEditing(!isEditing)}
        >
          {isEditing ? <ChevronUp /> : <SlidersHorizontal />} Edit
        </Button>
        {progress !== null && <progress aria-label="Preparing the problem" value={progress} />}
      </div>
      {notes.length > 0 && <p className="muted">{notes.join(" ")}</p>}
      {isEditing && <ProblemEditor />}
      <ErrorText>{error}</ErrorText>
    </section>
  );
}
