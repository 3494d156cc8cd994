import type { ReactNode } from "react";
import type { Positive } from "../problem/problem";
import { SelectField } from "./controls";
import { NumberField } from "./NumberBox";

interface Props {
  positive: Positive | null;
  offered: (Positive | null)[];
  onChange(positive: Positive | null): void;
}

function worded(positive: Positive | null): string {
  if (positive === null) return "How much?";
  return typeof positive === "object" ? "Is it above…" : `Is it ${positive}?`;
}

/** Whether the target's value is asked for or, if the answer is yes or no, what counts as yes. */
export function QuestionChoice({ positive, offered, onChange }: Props): ReactNode {
  const isOffered = offered.map(worded).includes(worded(positive));
  const questions = isOffered ? offered : [positive, ...offered];
  return (
    <>
      <SelectField
        label="Question"
        value={questions.map(worded).indexOf(worded(positive))}
        options={questions.map((question, k) => [k, worded(question)] as const)}
        onChange={(k) => onChange(questions[k])}
      />
      {positive !== null && typeof positive === "object" && (
        <NumberField label="Above" value={positive.above} onChange={(above) => onChange({ above })} />
      )}
    </>
  );
}
