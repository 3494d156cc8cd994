import { type ReactNode, useMemo } from "react";
import { beginDrag } from "../store/edits/view";
import { useProject, useView } from "../store/page";
import { MotionContext } from "../ui/motion";

/** Tells sliders and charts, which know nothing of the store, when to hold still. */
export function Motion({ children }: { children: ReactNode }): ReactNode {
  const isDragging = useProject(({ drag }) => drag !== null);
  const isMoving = useView(({ playing }) => playing) || isDragging;
  const motion = useMemo(() => ({ isDragging, isMoving, beginDrag }), [isDragging, isMoving]);
  return <MotionContext value={motion}>{children}</MotionContext>;
}
