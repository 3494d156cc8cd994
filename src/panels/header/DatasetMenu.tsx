import { type ReactNode, useState } from "react";
import { SAMPLE_IDS } from "../../experiment/project";
import { SAMPLES, type ShippedId, titleOf } from "../../experiment/samples";
import { SURFACE_IDS, SURFACES } from "../../experiment/surfaces";
import { openDialog } from "../../store/edits/view";
import { ORIGINS, originOf } from "../../store/keeping/save-slot";
import { workOnSample } from "../../store/keeping/saved-work";
import { library, reportError, useProject, useSaved } from "../../store/page";

const DIALOGS = [
  ["course", "2017 course files (PM2.5 homework)…"],
  ["link", "Open from a link…"],
  ["saved", "Saved work…"],
] as const;

const RECENT = 8;

export function DatasetMenu(): ReactNode {
  const source = useProject((project) => project.source);
  const { all, openId } = useSaved();
  // Shown at once, so that a second arrow key moves on from it.
  const [coming, setComing] = useState<string | null>(null);
  const underSamples = [...SAMPLE_IDS, ...SURFACE_IDS].map((id) => workOnSample(id, all).at(0));
  const listed = all.filter(
    (saved, k) => !underSamples.includes(saved) && (k < RECENT || saved.id === openId),
  );
  const isListed = listed.some(({ id }) => id === openId);
  // A link's or a lesson's work is not the user's own on that sample.
  const origin = openId ? originOf(openId) : "lesson";
  const shown = openId && isListed ? openId : source.kind !== "files" && !origin ? source.id : "current";

  const choose = async (value: string): Promise<void> => {
    const dialog = DIALOGS.find(([name]) => name === value);
    if (dialog) return openDialog(dialog[0]);
    setComing(value);
    const opening =
      value === "current"
        ? library.stay()
        : value in SAMPLES || value in SURFACES
          ? library.openSample(value as ShippedId)
          : library.openSaved(value);
    await opening.catch((error) => reportError("open", error));
    setComing((newest) => (newest === value ? null : newest));
  };
  return (
    <select
      className="dataset-menu"
      aria-label="Dataset"
      value={coming ?? shown}
      onChange={({ target }) => choose(target.value)}
    >
      <optgroup label="Samples">
        {SAMPLE_IDS.map((id, k) => (
          <option key={id} value={id}>
            {underSamples[k]?.name ?? SAMPLES[id].title}
          </option>
        ))}
      </optgroup>
      <optgroup label="Surfaces">
        {SURFACE_IDS.map((id) => (
          <option key={id} value={id}>
            {SURFACES[id].title}
          </option>
        ))}
      </optgroup>
      {(shown === "current" || listed.length > 0) && (
        <optgroup label="Your work">
          {shown === "current" && (
            <option value="current" translate="no">
              {titleOf(source) + (origin ? ` (${ORIGINS[origin]})` : "")}
            </option>
          )}
          {listed.map(({ id, name }) => (
            <option key={id} value={id} translate="no">
              {name}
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
