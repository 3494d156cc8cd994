import { type ReactNode, useEffect, useState } from "react";
import type { SavedWork } from "../../store/keeping/saved-work";
import { earlierWorkOn } from "../../store/opening/earlier-work";
import { library, previewer, reportError } from "../../store/page";
import { LinkButton } from "../../ui/fields/controls";
import { formatSavedAt } from "../../ui/time-text";

/** Points to the work that the user has done on these very files, which using them afresh leaves as it is. */
export function EarlierWork({ files }: { files: File[] }): ReactNode {
  const [saved, setSaved] = useState<SavedWork>();
  useEffect(() => {
    const looking = new AbortController();
    setSaved(undefined);
    earlierWorkOn(files, looking.signal).then(setSaved, () => {});
    return () => looking.abort();
  }, [files]);
  if (!saved) return null;
  const resume = (): void => {
    previewer.close();
    library.openSaved(saved.id).catch((error) => reportError("open", error));
  };
  return (
    <p className="question">
      You worked on this data on {formatSavedAt(saved.savedAt)}.{" "}
      <LinkButton onClick={resume}>Continue that work</LinkButton>, or start afresh beside it with “Use this
      data”.
    </p>
  );
}
