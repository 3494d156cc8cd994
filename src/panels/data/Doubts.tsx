import type { MouseEvent, ReactNode } from "react";
import { useAnswer, useModelQuestion } from "../../connected/use-answer";
import { describeRule, type MissingRule } from "../../data/columns/rules";
import { describeSuspect } from "../../data/report";
import type { Doubt } from "../../experiment/advice/for-data";
import { counted } from "../../math/format";
import { treating } from "../../problem/building/cleaning";
import { applyChange, editProblem, useSummary } from "../../store/page";
import { useWantedSetup } from "../../store/results/training";
import { wordCleaning } from "../../training/diagnosis/wording";
import { Button, LinkButton } from "../../ui/fields/controls";
import { Sentence, Verbatim } from "../../ui/Verbatim";

const MOST_UNFOLDED = 3;

/** A click changes these lists, so the second of a double click would land on another note. */
const once =
  (act: () => void) =>
  ({ detail, currentTarget }: MouseEvent): void => {
    if (detail > 1) return;
    currentTarget.closest<HTMLElement>(".doubts")?.focus({ preventScroll: true });
    act();
  };

/** The doubtful readings, worst first, and those that are treated as missing. */
export function Doubts(): ReactNode {
  const { suspects } = useSummary().report;
  const rules = useWantedSetup().problem.treatAsMissing ?? [];
  if (suspects.length + rules.length === 0) return null;
  return (
    <section className="stack doubts" aria-label="Doubtful readings" tabIndex={-1}>
      {suspects.length > 0 && <OpenDoubts />}
      {rules.length > 0 && <Treated rules={rules} />}
    </section>
  );
}

function OpenDoubts(): ReactNode {
  const { value: doubts, isFresh } = useAnswer("doubts", useModelQuestion());
  const { problem } = useWantedSetup();
  if (!doubts?.length) return null;
  const item = (doubt: Doubt): ReactNode => {
    const note = describeSuspect(doubt);
    const treat = (): unknown =>
      applyChange({ problem: treating(problem, [doubt]) }, null, `Treated as missing. ${note}`);
    const Action = doubt.effect ? Button : LinkButton;
    return (
      <li key={note} data-harmful={doubt.effect !== null}>
        <strong>
          <Verbatim>{doubt.rule.column}</Verbatim>:
        </strong>{" "}
        <Sentence>{doubt.message}</Sentence>{" "}
        {doubt.effect && <Sentence>{`${wordCleaning(doubt.effect, "Removing them")}. `}</Sentence>}
        <Action aria-label={`Treat as missing: ${note}`} disabled={!isFresh} onClick={once(treat)}>
          Treat as missing
        </Action>
      </li>
    );
  };
  const rest = doubts.slice(MOST_UNFOLDED);
  return (
    <>
      <ul aria-busy={!isFresh}>{doubts.slice(0, MOST_UNFOLDED).map(item)}</ul>
      {rest.length > 0 && (
        <details>
          <summary>{counted(rest.length, "more note")} on doubtful readings</summary>
          <ul>{rest.map(item)}</ul>
        </details>
      )}
    </>
  );
}

function Treated({ rules }: { rules: MissingRule[] }): ReactNode {
  const step = useSummary().clock?.step;
  const undoing = { ...useModelQuestion(), change: { problem: { treatAsMissing: [] } } };
  const { value: undone, isFresh } = useAnswer("effect", undoing, 1);
  const putBack = (rule: MissingRule): unknown => {
    const others = rules.filter((other) => other !== rule);
    return editProblem({ treatAsMissing: others.length > 0 ? others : undefined });
  };
  return (
    <div className="treated">
      <ul aria-label="Treated as missing">
        {rules.map((rule, k) => (
          <li key={k}>
            Treated as missing: <Verbatim>{rule.column}</Verbatim> {describeRule(rule, step)}.{" "}
            <LinkButton
              aria-label={`Put back ${rule.column} ${describeRule(rule, step)}`}
              onClick={once(() => putBack(rule))}
            >
              Put back
            </LinkButton>
          </li>
        ))}
      </ul>
      {undone && isFresh && undone.set !== "train" && (
        <p className="muted">
          <Sentence>{`${wordCleaning({ ...undone, before: undone.after, after: undone.before }, "Cleaning")}.`}</Sentence>
        </p>
      )}
    </div>
  );
}
