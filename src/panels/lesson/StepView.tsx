import { type ReactNode, useEffect } from "react";
import type { Attempt } from "../../lessons/judge";
import { resolve } from "../../lessons/lesson";
import { applySolution, goToStep, makeGuess, restoreTimeline, usePlayer } from "../../lessons/player";
import { enlarge } from "../../ui/chart/enlarged";
import { Chip, LinkButton } from "../../ui/fields/controls";
import { Sentence } from "../../ui/Verbatim";
import { reveal, useKeepCardInView, useMark, useScrollTo, useScrollToTable } from "./use-pointer";

/** A long lesson scrolls, and new text would be out of sight. */
const showInSheet = (text: HTMLElement | null): void =>
  void text?.closest(".lesson")?.scrollTo({ top: text.offsetTop - 40 });

const Rich = ({ text }: { text: string }): ReactNode =>
  text.split(/⟦(.*?)⟧/).map((part, k) =>
    k % 2 ? (
      <strong key={k}>
        <Sentence>{part}</Sentence>
      </strong>
    ) : (
      <Sentence key={k}>{part}</Sentence>
    ),
  );

export function StepView({ attempt }: { attempt: Attempt }): ReactNode {
  const { step, before } = attempt;
  const { guess, progress } = usePlayer();
  const isDone = progress.kind === "done";
  const isGuessing = step.guess !== undefined && guess === null && progress.kind === "open";
  useEffect(() => enlarge(null), []);
  // Before the pointer, so that the control to use has the last word on what is in view.
  useScrollTo(step.inTabs || (isDone && step.point[0].startsWith("tab-")));
  useScrollToTable(isDone && step.table !== undefined);
  useMark(step.point, "data-featured");
  useMark(progress.kind === "open" && !isGuessing ? step.point : null, "data-pointed", !step.keepsView);
  useKeepCardInView(isDone ? progress.outcome : progress.kind === "open" ? progress.hint : null);
  return (
    <>
      <p className={isDone ? "reference" : undefined}>
        <Rich text={resolve(step.text, before)} />
      </p>
      {step.formulas && (
        <p className="lesson-formulas" translate="no">
          {step.formulas.join("\n")}
        </p>
      )}
      {step.guess && (isGuessing || guess !== null) && (
        <fieldset className="stack lesson-guess" data-open={isGuessing}>
          <legend>{step.guess.question}</legend>
          <div className="chips">
            {step.guess.options.map((option, k) => (
              <Chip key={option} on={guess === k} onChange={() => isDone || makeGuess(k)}>
                {option}
              </Chip>
            ))}
          </div>
        </fieldset>
      )}
      <div aria-live="polite">{!isGuessing && <Response attempt={attempt} />}</div>
    </>
  );
}

/** The task, or what has come of it. */
function Response({ attempt }: { attempt: Attempt }): ReactNode {
  const { step, before } = attempt;
  const { index, guess, progress } = usePlayer();
  switch (progress.kind) {
    case "done":
      return (
        <p className="lesson-outcome" key="outcome" ref={showInSheet}>
          {guess !== null && <strong>{guess === progress.answer ? "Right. " : "Not quite. "}</strong>}
          <Rich text={progress.outcome} />
        </p>
      );
    case "astray":
      return (
        <p className="lesson-astray" key="astray" ref={showInSheet}>
          You have changed more than this step is about, so its figures no longer apply.{" "}
          <LinkButton onClick={() => goToStep(index)}>Set it up again</LinkButton>
        </p>
      );
    case "rewound":
      return (
        <p className="lesson-astray" key="rewound" ref={showInSheet}>
          This step is about how the runs end.{" "}
          <LinkButton onClick={() => restoreTimeline(attempt)}>Go to the end</LinkButton>
        </p>
      );
    case "open":
      return (
        <div
          className="lesson-task"
          key={progress.hint}
          ref={step.guess || progress.hint ? showInSheet : undefined}
        >
          <p>
            {resolve(step.task, before)} <LinkButton onClick={() => reveal()}>Show me</LinkButton>
            {" · "}
            <LinkButton onClick={() => applySolution(attempt)}>Do it for me</LinkButton>
          </p>
          {progress.hint && (
            <p className="lesson-hint">
              <Sentence>{progress.hint}</Sentence>
            </p>
          )}
        </div>
      );
  }
}
