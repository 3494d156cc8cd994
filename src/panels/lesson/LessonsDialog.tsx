import type { ReactNode } from "react";
import { Dialog } from "../../connected/Dialog";
import { LESSONS } from "../../lessons";
import { closeDialog } from "../../store/edits/view";
import { LessonLink } from "./LessonLink";
import "./lesson.css";

export default function LessonsDialog(): ReactNode {
  return (
    <Dialog title="Lessons" onClose={closeDialog}>
      <p className="muted">Short experiments on the real playground. Your own work is back when you leave.</p>
      <ol className="lesson-list">
        {LESSONS.map(({ id, title, summary }) => (
          <li key={id}>
            <LessonLink id={id}>
              <strong>{title}</strong>
              <span className="muted">{summary}</span>
            </LessonLink>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
