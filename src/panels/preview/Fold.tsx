import { type ReactNode, useState } from "react";

interface Props {
  title: ReactNode;
  /** Opens it whenever this becomes true. */
  isNeeded?: boolean;
  className?: string;
  children: ReactNode;
}

/** Its contents exist only while it is open, as they may list thousands of columns. */
export function Fold({ title, isNeeded = false, className, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(isNeeded);
  const [wasNeeded, setWasNeeded] = useState(isNeeded);
  if (isNeeded !== wasNeeded) {
    setWasNeeded(isNeeded);
    setOpen(isOpen || isNeeded);
  }
  return (
    <details
      className={className}
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>{title}</summary>
      {isOpen && <div className="stack fold-body">{children}</div>}
    </details>
  );
}
