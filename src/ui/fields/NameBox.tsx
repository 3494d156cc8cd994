import { type ReactNode, useState } from "react";

interface Props {
  label: string;
  name: string;
  maxLength: number;
  onChange(name: string): void;
}

/** A name that can be typed over. Enter or leaving the box takes it, and Escape gives it up. */
export function NameBox({ label, name, maxLength, onChange }: Props): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const commit = (): void => {
    if (draft !== null && draft.trim() !== name) onChange(draft.trim());
    setDraft(null);
  };
  return (
    <input
      type="text"
      className="name-box"
      aria-label={label}
      title="Rename"
      maxLength={maxLength}
      value={draft ?? name}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onKeyDown={({ key }) => (key === "Enter" ? commit() : key === "Escape" && setDraft(null))}
      onBlur={commit}
    />
  );
}
