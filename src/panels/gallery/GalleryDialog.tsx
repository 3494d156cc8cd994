import { type ReactNode, useEffect, useRef } from "react";
import { Dialog } from "../../connected/Dialog";
import { SAMPLE_IDS } from "../../experiment/project";
import { openingProject, SAMPLES, type ShippedId, titleOf } from "../../experiment/samples";
import { isShapeId } from "../../experiment/shapes";
import { isSurfaceId, SURFACE_IDS, SURFACES } from "../../experiment/surfaces";
import { closeDialog, openDialog } from "../../store/edits/view";
import { originOf } from "../../store/keeping/save-slot";
import { peek, workOnSample } from "../../store/keeping/saved-work";
import { autosaver, library, useProject, useSaved, useView } from "../../store/page";
import { Button } from "../../ui/fields/controls";
import { Card, Shelf } from "./Card";
import { SavedShelf } from "./SavedShelf";
import { Thumbnail } from "./Thumbnail";
import "./gallery.css";

const SHELVES: Record<string, readonly ShippedId[]> = {
  "Real data": SAMPLE_IDS.filter((id) => !isShapeId(id)),
  Shapes: SAMPLE_IDS.filter(isShapeId),
  Surfaces: SURFACE_IDS,
};

export default function GalleryDialog(): ReactNode {
  const shelves = useRef<HTMLDivElement>(null);
  useEffect(() => {
    void autosaver.list();
    // A full store sends the user here to delete something.
    const first = useView.getState().dialog === "saved" ? ".shelf:last-child" : "[aria-current=true]";
    shelves.current?.querySelector<HTMLElement>(first)?.focus();
  }, []);
  const footer = (
    <>
      <Button onClick={() => openDialog("link")}>Open from a link…</Button>
      <Button title="The PM2.5 homework" onClick={() => openDialog("course")}>
        2017 course files…
      </Button>
    </>
  );
  return (
    <Dialog title="Gallery" onClose={closeDialog} wide footer={footer}>
      <div ref={shelves} className="gallery">
        {Object.entries(SHELVES).map(([title, ids]) => (
          <Shelf key={title} title={title}>
            <ul>
              {ids.map((id) => (
                <ShippedCard key={id} id={id} />
              ))}
            </ul>
          </Shelf>
        ))}
        <SavedShelf />
      </div>
    </Dialog>
  );
}

function ShippedCard({ id }: { id: ShippedId }): ReactNode {
  const { all, openId } = useSaved();
  const isShown = useProject(({ source }) => source.kind !== "files" && source.id === id);
  const project = openingProject(id);
  const line = (
    <>
      {(isSurfaceId(id) ? SURFACES[id] : SAMPLES[id]).line}
      {workOnSample(id, all).some(peek) && <em> Opens as you left it.</em>}
    </>
  );
  return (
    <Card
      title={titleOf(project.source)}
      line={line}
      thumbnail={<Thumbnail project={project} />}
      // A link's or a lesson's work is not the user's own on that sample.
      isCurrent={isShown && openId !== null && !originOf(openId)}
      open={() => library.openSample(id)}
    />
  );
}
