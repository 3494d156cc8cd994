import { Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Dialog } from "../../connected/Dialog";
import { counted } from "../../math/format";
import { closeDialog } from "../../store/edits/view";
import { peek, type SavedWork } from "../../store/keeping/saved-work";
import { autosaver, library, useSaved } from "../../store/page";
import { Button, ErrorText, IconButton } from "../../ui/controls";
import { formatSavedAt } from "../../ui/time-text";
import { useAttempt } from "../../ui/use-attempt";

function describeSaved(saved: SavedWork): string {
  const project = peek(saved);
  if (!project) return "Cannot be opened by this version";
  const { experiment, pins } = project;
  const kept = pins.length > 0 ? `, ${counted(pins.length, "pin")}` : "";
  return `${experiment.problem.target} from ${counted(experiment.problem.features.length, "feature")}, ${counted(experiment.runs.length, "run")}${kept}`;
}

export default function SavedDialog(): ReactNode {
  const { openId, all } = useSaved();
  const [doomed, setDoomed] = useState<string[] | null>(null);
  const { attempt, error } = useAttempt();
  useEffect(() => void autosaver.list(), []);
  const footer = doomed ? (
    <>
      <p className="push">
        {doomed.length === 1
          ? "Delete this work and its data for good?"
          : "Delete all saved work and data for good?"}
      </p>
      <Button onClick={() => setDoomed(null)}>Keep</Button>
      <Button
        className="primary"
        onClick={() => attempt(() => autosaver.delete(doomed).finally(() => setDoomed(null)))}
      >
        Delete
      </Button>
    </>
  ) : (
    <Button disabled={all.length === 0} onClick={() => setDoomed(all.map(({ id }) => id))}>
      Delete everything
    </Button>
  );
  return (
    <Dialog title="Saved work" onClose={closeDialog} footer={footer}>
      <p className="muted">
        Your work and files are saved in this browser as you go, and nowhere else.
        {doomed?.some((id) => id === openId) && " What is on screen is saved again when you next change it."}
      </p>
      <ErrorText>{error}</ErrorText>
      {all.length === 0 && <p>Nothing is saved.</p>}
      <ul className="choices">
        {all.map((saved) => (
          <li key={saved.id}>
            <p>
              <strong translate="no">{doomed?.includes(saved.id) ? <s>{saved.name}</s> : saved.name}</strong>{" "}
              <span className="muted">
                {formatSavedAt(saved.savedAt)} · {describeSaved(saved)}
              </span>
            </p>
            <Button
              className="push"
              disabled={saved.id === openId}
              onClick={() => attempt(() => library.openSaved(saved.id).then(closeDialog))}
            >
              {saved.id === openId ? "On screen" : "Open"}
            </Button>
            <IconButton icon={Trash2} label={`Delete ${saved.name}`} onClick={() => setDoomed([saved.id])} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
