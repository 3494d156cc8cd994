import { Trash2 } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { Project } from "../../experiment/project";
import { counted } from "../../math/format";
import { peek, type SavedWork } from "../../store/keeping/saved-work";
import { autosaver, library, useSaved } from "../../store/page";
import { Button, ErrorText, IconButton, LinkButton } from "../../ui/fields/controls";
import { formatSavedAt } from "../../ui/time-text";
import { useAttempt } from "../../ui/use-attempt";
import { Card, Shelf } from "./Card";
import { Thumbnail } from "./Thumbnail";

function describe({ experiment: { problem, surface, runs }, pins }: Project): string {
  const task = surface?.formula ?? `${problem.target} from ${counted(problem.features.length, "feature")}`;
  return `${task}, ${counted(runs.length, "run")}${pins.length > 0 ? `, ${counted(pins.length, "pin")}` : ""}`;
}

/** Buttons that delete are about to go, and the focus would fall out of the dialog. */
const focusShelf = (): void =>
  document.activeElement?.closest<HTMLElement>(".shelf")?.focus({ preventScroll: true });

export function SavedShelf(): ReactNode {
  const { openId, all } = useSaved();
  const [doomed, setDoomed] = useState<SavedWork | "all" | null>(null);
  const { attempt, error } = useAttempt();
  const confirmation = (question: string, ids: string[]): ReactNode => {
    const answer = (isYes: boolean): void => {
      focusShelf();
      setDoomed(null);
      if (isYes) void attempt(() => autosaver.delete(ids));
    };
    return (
      <div className="deleting" role="alert">
        <p>
          {question}
          {ids.some((id) => id === openId) && " What is on screen is saved again when you next change it."}
        </p>
        <Button autoFocus onClick={() => answer(false)}>
          Keep
        </Button>
        <Button className="primary" onClick={() => answer(true)}>
          Delete
        </Button>
      </div>
    );
  };
  return (
    <Shelf title="Saved work">
      <p className="muted">
        Your work and files are saved in this browser as you go, and nowhere else.{" "}
        {all.length > 0 ? (
          <LinkButton onClick={() => setDoomed("all")}>Delete everything</LinkButton>
        ) : (
          "There is none yet."
        )}
      </p>
      <ErrorText>{error}</ErrorText>
      {doomed === "all" &&
        confirmation(
          "Delete all saved work and data for good?",
          all.map(({ id }) => id),
        )}
      <ul>
        {all.map((saved) => (
          <SavedCard key={saved.id} saved={saved} isCurrent={saved.id === openId}>
            <IconButton icon={Trash2} label={`Delete ${saved.name}`} onClick={() => setDoomed(saved)} />
            {doomed !== "all" &&
              doomed?.id === saved.id &&
              confirmation("Delete this work and its data for good?", [saved.id])}
          </SavedCard>
        ))}
      </ul>
    </Shelf>
  );
}

function SavedCard({
  saved,
  ...rest
}: {
  saved: SavedWork;
  isCurrent: boolean;
  children: ReactNode;
}): ReactNode {
  const project = useMemo(() => peek(saved), [saved]);
  return (
    <Card
      title={<span translate="no">{saved.name}</span>}
      line={`${formatSavedAt(saved.savedAt)} · ${project ? describe(project) : "Cannot be opened by this version"}`}
      thumbnail={<Thumbnail project={project} />}
      open={() => library.openSaved(saved.id)}
      {...rest}
    />
  );
}
