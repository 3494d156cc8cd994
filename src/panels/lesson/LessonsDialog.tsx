import type { ReactNode } from "react";
import { Dialog } from "../../connected/Dialog";
import { LESSONS } from "../../lessons";
import { closeDialog, openLesson } from "../../store/edits/view";
import "./lesson.css";

export default function LessonsDialog(): ReactNode {
  return (
    <Dialog title="Lessons" onClose={closeDialog}>
      <p className="muted">Short experiments on the real playground. Your own work is back when you leave.</p>
      <ol className="lesson-list">
        {LESSONS.map(({ id, title, summary }) => (
          <li key={id}>
            <a href={`#lesson=${id}`} onClick={() => openLesson(id)}>
              <strong>{title}</strong>
              <span className="muted">{summary}</span>
            </a>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
