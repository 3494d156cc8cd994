import type { ReactNode } from "react";
import { setPosition } from "../../store/edits/view";
import type { Point } from "../../training/studies/plane";
import { SelectField } from "../../ui/fields/controls";

interface Props {
  names: string[];
  axes: Point | null;
  hasValley: boolean;
}

/** Chooses the plane to look at, where there are more than two weights. */
export function SliceControls({ names, axes, hasValley }: Props): ReactNode {
  const slices = [
    ["valley", hasValley ? "Along the valley" : "Through the paths"],
    ["weights", "Two weights"],
  ] as const;
  const choose = (chosen: Point | null): void => setPosition({ axes: chosen });
  return (
    <>
      <SelectField
        label="Slice"
        value={axes ? "weights" : "valley"}
        options={slices}
        onChange={(slice) => choose(slice === "valley" ? null : [0, names.length - 1])}
      />
      {axes &&
        ["Horizontal weight", "Vertical weight"].map((label, k) => (
          <SelectField
            key={label}
            label={label}
            value={axes[k]}
            options={names.map((name, j) => [j, name] as const)}
            onChange={(j) => choose(j === axes[1 - k] ? [axes[1], axes[0]] : (axes.with(k, j) as Point))}
          />
        ))}
    </>
  );
}
