import { memo, type ReactNode } from "react";
import { setDisplay, setPosition } from "../../store/edits/view";
import { useView } from "../../store/page";
import { Check, SelectField } from "../../ui/fields/controls";
import { displayFor } from "./loss-scale";

const MEASURES = [
  ["log", "Log scale"],
  ["linear", "Linear scale"],
  ["gap", "Gap to best"],
] as const;

const UNITS = [
  ["epochs", "Epochs"],
  ["updates", "Updates"],
] as const;

export const AxisControls = memo(function AxisControls({
  hasBest,
  isSurface,
}: {
  hasBest: boolean;
  isSurface: boolean;
}): ReactNode {
  const { gap, logLoss, logTime, unit } = displayFor(
    useView(({ display }) => display),
    hasBest,
    isSurface,
  );
  const applies = { log: !isSurface, linear: true, gap: hasBest };
  return (
    <>
      <SelectField
        label="Vertical axis"
        value={gap ? "gap" : logLoss ? "log" : "linear"}
        options={MEASURES.filter(([measure]) => applies[measure])}
        onChange={(measure) => setDisplay({ gap: measure === "gap", logLoss: measure !== "linear" })}
      />
      {!isSurface && (
        <SelectField
          label="Horizontal axis"
          guide="unit"
          value={unit}
          options={UNITS}
          onChange={(value) => {
            setPosition({ zoom: null });
            setDisplay({ unit: value });
          }}
        />
      )}
      <Check
        on={logTime}
        guide="log-time"
        title="Logarithmic horizontal axis"
        onChange={(on) => setDisplay({ logTime: on })}
      >
        Log x
      </Check>
    </>
  );
});
