import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { owner } from "../../store/page";
import { FormulaError, parse } from "../../training/surfaces/parse";
import { editSurface } from "./edit-surface";

/** Typing with no longer pause than this is one step to undo. */
const PAUSE_MS = 700;
/** How much of the formula is shown on each side of a mistake. */
const CONTEXT = 24;

function mistakeIn(text: string): FormulaError | null {
  try {
    parse(text);
    return null;
  } catch (error) {
    if (error instanceof FormulaError) return error;
    throw error;
  }
}

/** Whatever can be read takes effect at once. What cannot stays in the box, and the map keeps the last formula. */
export function FormulaBox({ formula }: { formula: string }): ReactNode {
  const [draft, setDraft] = useState<{ text: string; over: string } | null>(null);
  if (draft && draft.over !== formula) setDraft(null);
  const text = draft?.text ?? formula;
  const mistake = mistakeIn(text);
  const id = useId();
  const { keepTyping, stopTyping } = useTyping();
  const type = (typed: string): void => {
    if (mistakeIn(typed)) {
      setDraft({ text: typed, over: formula });
      return;
    }
    setDraft(null);
    keepTyping();
    editSurface({ formula: typed });
  };
  return (
    <div className="formula-box">
      <label>
        <strong>Height =</strong>
        <input
          type="text"
          aria-label="Formula"
          data-guide="formula"
          value={text}
          aria-invalid={mistake !== null}
          aria-describedby={id}
          autoCapitalize="off"
          autoComplete="off"
          autoCorrect="off"
          spellCheck={false}
          translate="no"
          onChange={({ target }) => type(target.value)}
          onBlur={stopTyping}
          onKeyDown={({ key }) => key === "Escape" && setDraft(null)}
        />
      </label>
      <div id={id} role="status">
        {mistake && <Mistake text={text} mistake={mistake} />}
      </div>
    </div>
  );
}

function useTyping(): { keepTyping(): void; stopTyping(): void } {
  const timer = useRef<number | null>(null);
  const [typing] = useState(() => {
    const stopTyping = (): void => {
      if (timer.current === null) return;
      clearTimeout(timer.current);
      timer.current = null;
      owner.endDrag();
    };
    const keepTyping = (): void => {
      if (timer.current === null) owner.beginDrag();
      else clearTimeout(timer.current);
      timer.current = window.setTimeout(stopTyping, PAUSE_MS);
    };
    return { keepTyping, stopTyping };
  });
  useEffect(() => typing.stopTyping, [typing]);
  return typing;
}

function Mistake({
  text,
  mistake: { from, to, reason },
}: {
  text: string;
  mistake: FormulaError;
}): ReactNode {
  const [start, end] = [Math.max(0, from - CONTEXT), Math.min(to, from + CONTEXT)];
  return (
    <p className="formula-mistake">
      {to > from && (
        <code translate="no">
          {(start > 0 ? "…" : "") + text.slice(start, from)}
          <mark>{text.slice(from, end)}</mark>
          {end < to ? "…" : text.slice(to, to + CONTEXT) + (to + CONTEXT < text.length ? "…" : "")}
        </code>
      )}
      <span>{reason}</span>
    </p>
  );
}
