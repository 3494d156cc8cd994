import type { ReactNode } from "react";
import { SAMPLE_IDS, SAMPLES, type SampleId, titleOf } from "../../experiment/samples";
import { useSaved } from "../../store/autosave";
import { useProject } from "../../store/project";
import { showSample, showSaved, switchProject } from "../../store/session";
import { openDialog } from "../../store/view";

const DIALOGS = [
  ["course", "2017 course files (PM2.5 homework)…"],
  ["link", "Open from a link…"],
  ["saved", "Saved work…"],
] as const;

const RECENT = 8;

export function DatasetMenu(): ReactNode {
  const source = useProject((project) => project.source);
  const all = useSaved((saved) => saved.all);
  const ownKey = source.kind === "files" ? source.files.map(({ sha256 }) => sha256).join() : "";
  // The newest work on each of the user's other datasets.
  const others = all
    .filter(
      ({ needs }, k) =>
        needs.length > 0 &&
        needs.join() !== ownKey &&
        all.findIndex((other) => other.needs.join() === needs.join()) === k,
    )
    .slice(0, RECENT);

  const choose = (value: string): void => {
    const dialog = DIALOGS.find(([name]) => name === value);
    const saved = others.find(({ id }) => id === value);
    if (dialog) openDialog(dialog[0]);
    else if (value !== "current")
      switchProject(() => (saved ? showSaved(saved) : showSample(value as SampleId)));
  };
  return (
    <select
      className="dataset-menu"
      aria-label="Dataset"
      value={source.kind === "sample" ? source.id : "current"}
      onChange={({ target }) => choose(target.value)}
    >
      <optgroup label="Samples">
        {SAMPLE_IDS.map((id) => (
          <option key={id} value={id}>
            {SAMPLES[id].title}
          </option>
        ))}
      </optgroup>
      {(source.kind === "files" || others.length > 0) && (
        <optgroup label="Your files">
          {source.kind === "files" && <option value="current">{titleOf(source)}</option>}
          {others.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </optgroup>
      )}
      <optgroup label="More">
        {DIALOGS.map(([name, label]) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </optgroup>
    </select>
  );
}
