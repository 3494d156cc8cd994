import type { ReactNode } from "react";
import type { Derived, ProblemSettings } from "../../problem/problem";
import { editProblem } from "../../store/edits/problem";
import { numericNames } from "../../ui/ColumnChoice";
import { Chip, Select } from "../../ui/controls";
import type { Summary } from "../../worker/file-jobs";

type OfColumn = Extract<Derived, { column: string }>;

function describe(derived: OfColumn): string {
  return derived.kind === "square"
    ? `Square of ${derived.column}`
    : `Sine and cosine of ${derived.column} (degrees)`;
}

export function DerivedChoice({
  summary,
  problem,
}: {
  summary: Summary;
  problem: ProblemSettings;
}): ReactNode {
  const { derived, forecast, target } = problem;
  const columns = numericNames(summary).filter((name) => forecast || name !== target);
  const possible = (["square", "angle"] as const).flatMap((kind) =>
    columns.map((column) => ({ kind, column })),
  );
  const chosen = derived.filter((each) => "column" in each);
  const offered = possible.filter((each) => !chosen.map(describe).includes(describe(each)));
  return (
    <>
      <Select
        className="derived-menu"
        aria-label="Add a derived feature"
        value={-1}
        options={[[-1, "Add a derived feature…"], ...offered.map((each, k) => [k, describe(each)] as const)]}
        onChange={(k) => k >= 0 && editProblem({ derived: [...derived, offered[k]] })}
      />
      {chosen.map((each) => (
        <Chip
          key={describe(each)}
          on
          title="Remove"
          onChange={() => editProblem({ derived: derived.filter((other) => other !== each) })}
        >
          {describe(each)} ×
        </Chip>
      ))}
    </>
  );
}
