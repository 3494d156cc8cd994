import { ChevronDown, LayoutGrid } from "lucide-react";
import type { ReactNode } from "react";
import { titleOf } from "../../experiment/samples";
import { openDialog } from "../../store/edits/view";
import { ORIGINS, originOf } from "../../store/keeping/save-slot";
import { useProject, useSaved } from "../../store/page";
import { Button } from "../../ui/fields/controls";

/** Names the work on screen, and opens the gallery. */
export function GalleryButton(): ReactNode {
  const title = useProject(({ source }) => titleOf(source));
  const { all, openId } = useSaved();
  // Only a lesson's work has no place to be saved in.
  const origin = openId ? originOf(openId) : "lesson";
  const name =
    all.find(({ id }) => id === openId)?.name ?? (origin ? `${title} (${ORIGINS[origin]})` : title);
  return (
    <Button
      className="gallery-button"
      aria-label={`Dataset: ${name}`}
      aria-haspopup="dialog"
      onClick={() => openDialog("gallery")}
    >
      <LayoutGrid />
      <span translate="no">{name}</span>
      <ChevronDown />
    </Button>
  );
}
