import type { ReactNode } from "react";
import { type Question, questionOf, whether } from "../../problem/problem";
import { SelectField } from "./controls";
import { NumberField } from "./NumberBox";

interface Props {
  question: Question;
  offered: Question[];
  onChange(question: Question): void;
}

function worded({ positive, classes }: Question): string {
  if (positive === null) return classes ? "Which one?" : "How much?";
  return typeof positive === "object" ? "Is it above…" : `Is it ${positive}?`;
}

/** What is asked of the target: how much, which one or, if the answer is yes or no, what counts as yes. */
export function QuestionChoice({ question, offered, onChange }: Props): ReactNode {
  const { positive } = question;
  const isOffered = offered.map(worded).includes(worded(question));
  const questions = isOffered ? offered : [questionOf(question), ...offered];
  return (
    <>
      <SelectField
        label="Question"
        guide="question"
        value={questions.map(worded).indexOf(worded(question))}
        options={questions.map((each, k) => [k, worded(each)] as const)}
        onChange={(k) => onChange(questions[k])}
      />
      {positive !== null && typeof positive === "object" && (
        <NumberField
          label="Above"
          value={positive.above}
          onChange={(above) => onChange(whether({ above }))}
        />
      )}
    </>
  );
}
