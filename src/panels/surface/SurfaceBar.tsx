import { ChevronUp, SlidersHorizontal, X } from "lucide-react";
import type { ReactNode } from "react";
import { shippedWith } from "../../experiment/surfaces";
import { setDisplay, setEditing, setPresenting, showPicture } from "../../store/edits/view";
import { useView } from "../../store/page";
import { useResult } from "../../store/results/results";
import { useWantedSetup } from "../../store/results/training";
import { Button, Check, ErrorText } from "../../ui/controls";
import { EndingsKey } from "./EndingsKey";
import { FormulaBox } from "./FormulaBox";
import { FrameEditor } from "./FrameEditor";
import "./surface.css";

function showEndings(endings: boolean): void {
  setDisplay({ endings });
  if (endings) showPicture("landscape");
}

/** In place of the problem: the formula, and one line on it. */
export default function SurfaceBar(): ReactNode {
  const { surface } = useWantedSetup();
  const isEditing = useView(({ editing }) => editing);
  const isPresenting = useView(({ presenting }) => presenting);
  const hasEndings = useView(({ display }) => display.endings ?? false);
  const { error } = useResult("outline");
  if (!surface) return null;
  const line =
    shippedWith(surface.formula)?.line ?? "A surface with no data. Each epoch is one step downhill.";
  return (
    <section className="problem" aria-label="Surface">
      <div className="problem-line">
        <FormulaBox formula={surface.formula} />
        <Button
          aria-expanded={isEditing}
          aria-label="Edit the frame"
          data-guide="edit"
          onClick={() => setEditing(!isEditing)}
        >
          {isEditing ? <ChevronUp /> : <SlidersHorizontal />} Edit
        </Button>
        <Check on={hasEndings} guide="endings" onChange={showEndings}>
          Where would it end?
        </Check>
        {isPresenting && (
          <Button onClick={() => setPresenting(false)}>
            <X /> Stop presenting
          </Button>
        )}
      </div>
      {hasEndings && !error ? <EndingsKey /> : <p className="surface-line">{line}</p>}
      {isEditing && !isPresenting && <FrameEditor frame={surface.frame} />}
      <ErrorText>{error}</ErrorText>
    </section>
  );
}
