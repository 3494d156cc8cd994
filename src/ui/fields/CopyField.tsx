import { type ReactNode, useRef, useState } from "react";
import { Button } from "./controls";

export function CopyField({
  label,
  action,
  text,
  primary,
}: {
  label: string;
  action: string;
  text: string;
  primary?: boolean;
}): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState({ text: "", message: "" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, message: "Copied." });
    } catch {
      input.current?.select();
      setOutcome({ text, message: "The browser would not copy it. It is selected, so press Ctrl+C or ⌘C." });
    }
  };
  return (
    <div className="copy-field">
      <input
        ref={input}
        type="text"
        readOnly
        aria-label={label}
        value={text}
        onFocus={({ target }) => target.select()}
      />
      <Button className={primary ? "primary" : ""} onClick={copy}>
        {action}
      </Button>
      <p className="muted" role="status">
        {outcome.text === text && outcome.message}
      </p>
    </div>
  );
}
