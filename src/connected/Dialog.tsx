import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { IconButton } from "../ui/fields/controls";
import { Messages } from "./Messages";
import "./dialog.css";

interface Props {
  title: string;
  onClose(): void;
  wide?: boolean;
  footer?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, onClose, wide, footer, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => (opener as HTMLElement | null)?.focus({ preventScroll: true });
  }, []);
  return (
    <dialog ref={dialog} className={wide ? "wide" : undefined} aria-labelledby={titleId} onClose={onClose}>
      <div className="dialog-head">
        <h2 id={titleId}>{title}</h2>
        <IconButton className="push" icon={X} label="Close" onClick={onClose} />
      </div>
      <div className="dialog-body stack">{children}</div>
      {footer && <div className="dialog-foot">{footer}</div>}
      <Messages inDialog />
    </dialog>
  );
}
