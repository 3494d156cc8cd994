import { type ReactNode, useEffect } from "react";
import type { Facts, Step } from "../../lessons/lesson";
import { applySolution, makeGuess, resolve, usePlayer } from "../../lessons/player";
import { enlarge } from "../../ui/chart/enlarged";
import { Chip } from "../../ui/controls";
import { Sentence } from "../../ui/Verbatim";

const guided = (name: string): HTMLElement | null => document.querySelector(`[data-guide="${name}"]`);

/** Outlines the first of the named controls that is on the page, as they come and go. */
function usePointer(names: string[] | null): void {
  useEffect(() => {
    if (!names) return;
    let pointed: HTMLElement | null | undefined;
    const point = (): void => {
      const target = names.map(guided).find(Boolean);
      if (target === pointed) return;
      pointed?.removeAttribute("data-pointed");
      pointed = target;
      target?.setAttribute("data-pointed", "");
      target?.scrollIntoView({ block: "nearest" });
    };
    const observer = new MutationObserver(point);
    observer.observe(document.body, { childList: true, subtree: true });
    point();
    return () => {
      observer.disconnect();
      pointed?.removeAttribute("data-pointed");
    };
  }, [names]);
}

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

interface Props {
  step: Step;
  before: Facts;
  facts: Facts;
  isDone: boolean;
}

export function StepView({ step, before, facts, isDone }: Props): ReactNode {
  const guess = usePlayer((player) => player.guess);
  const isGuessing = step.guess !== undefined && guess === null && !isDone;
  const inTabs = step.inTabs || (isDone && step.point[0].startsWith("tab-"));
  // Before the pointer's effect, so that the control to use has the last word on what is in view.
  useEffect(() => {
    enlarge(null);
    if (!inTabs) return void scrollTo({ top: 0 });
    // The tabs may not have loaded yet.
    const look = (): void => {
      const plot = document.querySelector(".tabs .plot");
      if (!plot) return;
      plot.closest(".tabs")?.scrollIntoView({ block: "start" });
      observer.disconnect();
    };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { childList: true, subtree: true });
    look();
    return () => observer.disconnect();
  }, [inTabs]);
  usePointer(isDone || isGuessing ? null : step.point);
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
      {step.guess && (!isDone || guess !== null) && (
        <fieldset className="stack lesson-guess">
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
      <div aria-live="polite">
        {isDone ? (
          <p className="lesson-outcome" key="outcome" ref={showInSheet}>
            {step.guess && guess !== null && (
              <strong>{guess === step.guess.answer(facts) ? "Right. " : "Not quite. "}</strong>
            )}
            <Rich text={resolve(step.outcome, facts, before)} />
          </p>
        ) : (
          !isGuessing && (
            <p className="lesson-task" key="task" ref={step.guess && showInSheet}>
              {resolve(step.task, before)}{" "}
              <button
                type="button"
                className="link"
                onClick={() => applySolution(resolve(step.solution, facts))}
              >
                Do it for me
              </button>
            </p>
          )
        )}
      </div>
    </>
  );
}
