import type { MouseEvent, ReactNode } from "react";
import { addressOf, goToLesson } from "../../lessons/address";

export function LessonLink({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const follow = (event: MouseEvent): void => {
    // With a key held, the link opens in another tab or window.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goToLesson(id);
  };
  return (
    <a href={addressOf(id)} onClick={follow}>
      {children}
    </a>
  );
}
