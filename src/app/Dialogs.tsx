import { type ComponentType, lazy, type ReactNode, Suspense, useDeferredValue } from "react";
import { useWanted } from "../store/opening/wanted";
import { usePreview, useView } from "../store/page";
import type { DialogName } from "../store/project/view";

const PreviewDialog = lazy(() => import("../panels/preview/PreviewDialog"));
const WantedDialog = lazy(() => import("../panels/open/WantedDialog"));

const GalleryDialog = lazy(() => import("../panels/gallery/GalleryDialog"));

const DIALOGS: Record<DialogName, ComponentType> = {
  share: lazy(() => import("../panels/share/ShareDialog")),
  export: lazy(() => import("../panels/export/ExportDialog")),
  gallery: GalleryDialog,
  saved: GalleryDialog,
  link: lazy(() => import("../panels/open/LinkDialog")),
  course: lazy(() => import("../panels/open/CourseDialog")),
  lessons: lazy(() => import("../panels/lesson/LessonsDialog")),
  check: lazy(() => import("../panels/check/CheckDialog")),
};

export function Dialogs(): ReactNode {
  const dialog = useView((view) => view.dialog);
  const isPreviewing = usePreview(({ preview }) => preview !== null);
  const isWanting = useWanted(({ wanted }) => wanted !== null);
  // Deferred, a dialog opens as soon as its code is in. Through a fallback, React would wait 300 ms.
  const Open = useDeferredValue(
    isPreviewing ? PreviewDialog : isWanting ? WantedDialog : dialog && DIALOGS[dialog],
  );
  return <Suspense>{Open && <Open />}</Suspense>;
}
