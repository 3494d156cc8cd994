import { ChevronUp, SlidersHorizontal, X } from "lucide-react";
import type { ReactNode } from "react";
import { SURFACES } from "../../experiment/surfaces";
import { setDisplay, setEditing, setPresenting, showPicture } from "../../store/edits/view";
import { resetSettings, useProject, useView } from "../../store/page";
import { useResult } from "../../store/results/results";
import { useWantedSetup } from "../../store/results/training";
import { Button, Check, ErrorText, LinkButton } from "../../ui/fields/controls";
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
      {hasEndings && !error ? <EndingsKey /> : <Caption formula={surface.formula} />}
      {isEditing && !isPresenting && <FrameEditor frame={surface.frame} />}
      <ErrorText>{error}</ErrorText>
    </section>
  );
}

/** The point of a shipped surface, or once its formula is changed the way back to it. */
function Caption({ formula }: { formula: string }): ReactNode {
  const source = useProject((project) => project.source);
  // A lesson runs races of its own, of which the line would not be true.
  if (useView(({ lesson }) => lesson !== null)) return null;
  const id = source.kind === "surface" ? source.id : "own";
  const { title, line, experiment } = SURFACES[id];
  if (id === "own" || formula === experiment.surface?.formula) return <p>{line}</p>;
  return (
    <p>
      The formula has been changed. <LinkButton onClick={resetSettings}>{`Back to “${title}”`}</LinkButton>
    </p>
  );
}
