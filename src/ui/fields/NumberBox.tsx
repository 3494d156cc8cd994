import { type AriaAttributes, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Field } from "./controls";
import { type NumberRule, parseTyped, showTyped } from "./typed-number";

interface Props extends NumberRule, AriaAttributes {
  value: number | undefined;
  onChange(value: number): void;
  /** Given if the box may be left empty. */
  onClear?(): void;
  placeholder?: string;
  /** Waits for Enter or for leaving the box, where a change is costly. */
  patient?: boolean;
}

/** A pause this long in typing counts as Enter. */
const PAUSE_MS = 600;

export function NumberBox({
  value,
  onChange,
  onClear,
  min,
  max,
  whole,
  patient,
  ...props
}: Props): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const [complaint, setComplaint] = useState<string | null>(null);
  const [shown, setShown] = useState(value);
  const typed =
    draft === null
      ? value
      : draft.trim() === "" && onClear
        ? undefined
        : parseTyped(draft, { min, max, whole });
  const abandon = (): void => {
    setDraft(null);
    setComplaint(null);
  };
  // A change from elsewhere, such as an undo, wins over what is being typed.
  if (shown !== value) {
    setShown(value);
    if (typed !== value) abandon();
  }

  const commit = (): void => {
    if (typeof typed === "string") setComplaint(typed);
    else if (typed === value) return;
    else if (typed === undefined) onClear?.();
    else onChange(typed);
  };
  const onPause = useEffectEvent(commit);
  useEffect(() => {
    if (draft === null || patient) return;
    const timer = setTimeout(onPause, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, patient]);

  return (
    <span className="number-box">
      <input
        type="text"
        spellCheck={false}
        autoComplete="off"
        inputMode={whole ? "numeric" : undefined}
        aria-invalid={complaint !== null}
        value={draft ?? (value === undefined ? "" : showTyped(value))}
        onInput={({ currentTarget }) => {
          setDraft(currentTarget.value);
          setComplaint(null);
        }}
        onKeyDown={(event) => {
          if (event.key === "Enter") commit();
          if (event.key !== "Escape") return;
          // It takes back what was typed, and must not also close a dialog full of other changes.
          event.preventDefault();
          abandon();
        }}
        onBlur={() => {
          commit();
          abandon();
        }}
        {...props}
      />
      {complaint && (
        <span className="error" role="alert">
          {complaint}
        </span>
      )}
    </span>
  );
}

export function NumberField({
  label,
  guide,
  ...props
}: Props & { label: ReactNode; guide?: string }): ReactNode {
  return (
    <Field label={label} guide={guide}>
      {(named) => <NumberBox {...named} {...props} />}
    </Field>
  );
}
