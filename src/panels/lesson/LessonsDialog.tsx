import type { ReactNode } from "react";
import { LESSONS } from "../../lessons";
import { closeDialog, useView } from "../../store/view";
import { Dialog } from "../../ui/Dialog";
import "./lesson.css";

export default function LessonsDialog(): ReactNode {
  return (
    <Dialog title="Lessons" onClose={closeDialog}>
      <p className="muted">Short experiments on the real playground. Your own work is back when you leave.</p>
      <ol className="lesson-list">
        {LESSONS.map(({ id, title, summary }) => (
          <li key={id}>
            <a href={`#lesson=${id}`} onClick={() => useView.setState({ dialog: null, lesson: id })}>
              <strong>{title}</strong>
              <span className="muted">{summary}</span>
            </a>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
