import { type ReactNode, useEffect, useState } from "react";
import { Dialog } from "../../connected/Dialog";
import { listed } from "../../math/format";
import { closeDialog } from "../../store/edits/view";
import { shareLink } from "../../store/opening/links";
import { useProject } from "../../store/page";
import { PARTS, type Part } from "../../store/project/view";
import { CopyField } from "../../ui/fields/CopyField";
import { Check, ErrorText } from "../../ui/fields/controls";
import { messageOf } from "../../worker/errors";

const PART_LABELS: Record<Part, string> = {
  problem: "Problem editor",
  runs: "Sliders",
  loss: "Loss chart",
  landscape: "Landscape",
  predictions: "Predictions chart",
  timeline: "Timeline",
  table: "Runs table",
  tabs: "Tabs",
};

export default function ShareDialog(): ReactNode {
  const source = useProject((project) => project.source);
  const [link, setLink] = useState<string | null>(null);
  const [error, setError] = useState<string | null>(null);
  const [parts, setParts] = useState<Part[]>(["runs", "loss", "landscape", "predictions"]);
  useEffect(() => {
    shareLink().then(setLink, (reason) => setError(messageOf(reason)));
  }, []);
  const files = source.kind === "files" ? source.files : [];
  const embedded = `${link}&embed=${PARTS.filter((part) => parts.includes(part)).join(",")}`;
  const frame = `<iframe src="${embedded.replaceAll("&", "&amp;")}" title="Downhill" width="100%" height="${parts.includes("table") || parts.includes("tabs") ? 820 : 600}" style="border:0"></iframe>`;
  return (
    <Dialog title="Share" onClose={closeDialog}>
      <p>The link holds your settings and gives the same numbers to whoever opens it.</p>
      {files.length > 0 && (
        <p className="muted">
          It names your {files.length === 1 ? "file" : "files"} and the columns used, but holds none of the
          data.{" "}
          {files.every(({ url }) => url)
            ? "It includes the address that the data came from."
            : `Send ${listed(files.map(({ name }) => name))} as well, or export an experiment file, which has both.`}
        </p>
      )}
      <ErrorText>{error}</ErrorText>
      {link && (
        <>
          <CopyField label="Link" action="Copy link" text={link} primary />
          <details>
            <summary>Embed in a course page</summary>
            <div className="stack">
              <fieldset className="row" aria-label="Parts to show">
                {PARTS.filter((part) => part !== "predictions" || source.kind !== "surface").map((part) => (
                  <Check
                    key={part}
                    on={parts.includes(part)}
                    onChange={(on) =>
                      setParts(on ? [...parts, part] : parts.filter((other) => other !== part))
                    }
                  >
                    {PART_LABELS[part]}
                  </Check>
                ))}
              </fieldset>
              <CopyField label="Embed code" action="Copy code" text={frame} />
            </div>
          </details>
        </>
      )}
    </Dialog>
  );
}
