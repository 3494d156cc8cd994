import { type ReactNode, useId } from "react";
import { closeDialog } from "../../store/edits/view";
import { reportError, useView } from "../../store/page";

interface Props {
  title: ReactNode;
  line: ReactNode;
  thumbnail: ReactNode;
  isCurrent: boolean;
  open(): Promise<void>;
  /** Beside the card's own button. */
  children?: ReactNode;
}

/** The gallery stays until the work is on screen, so that a failure leaves the user where they can choose again. */
async function choose(open: Props["open"]): Promise<void> {
  const { dialog } = useView.getState();
  try {
    await open();
    if (useView.getState().dialog === dialog) closeDialog();
  } catch (error) {
    reportError("open", error);
  }
}

export function Card({ title, line, thumbnail, isCurrent, open, children }: Props): ReactNode {
  const id = useId();
  return (
    <li>
      <div className="gallery-card">
        <span className="thumbnail">{thumbnail}</span>
        <button type="button" aria-describedby={id} aria-current={isCurrent} onClick={() => choose(open)}>
          {title}
        </button>
        <span id={id} className="muted">
          {line}
        </span>
      </div>
      {children}
    </li>
  );
}

export const Shelf = ({ title, children }: { title: string; children: ReactNode }): ReactNode => (
  <section className="shelf" aria-label={title} tabIndex={-1}>
    <h3>{title}</h3>
    {children}
  </section>
);
