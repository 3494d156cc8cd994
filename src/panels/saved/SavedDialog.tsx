import { Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { discard, refreshSaved, useSaved } from "../../store/autosave";
import { showSaved } from "../../store/session";
import { closeDialog } from "../../store/view";
import { Button, ErrorText, IconButton } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useAttempt } from "../../ui/use-attempt";

const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export default function SavedDialog(): ReactNode {
  const { id: openId, all } = useSaved();
  const [doomed, setDoomed] = useState<string[] | null>(null);
  const { attempt, error } = useAttempt();
  useEffect(() => void refreshSaved(), []);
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
        onClick={() => attempt(() => discard(doomed).finally(() => setDoomed(null)))}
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
        Your work and files are saved in this browser as you go, and nowhere else. What is on screen is saved
        again when you next change it.
      </p>
      <ErrorText>{error}</ErrorText>
      {all.length === 0 && <p>Nothing is saved.</p>}
      <ul className="choices">
        {all.map((saved) => (
          <li key={saved.id}>
            <p>
              <strong>{doomed?.includes(saved.id) ? <s>{saved.title}</s> : saved.title}</strong>{" "}
              <span className="muted">{when.format(saved.savedAt)}</span>
            </p>
            <Button
              className="push"
              disabled={saved.id === openId}
              onClick={() => attempt(() => showSaved(saved).then(closeDialog))}
            >
              {saved.id === openId ? "On screen" : "Open"}
            </Button>
            <IconButton icon={Trash2} label={`Delete ${saved.title}`} onClick={() => setDoomed([saved.id])} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
