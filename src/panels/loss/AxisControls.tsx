import { memo, type ReactNode } from "react";
import { setDisplay, setPosition } from "../../store/edits/view";
import { useView } from "../../store/page";
import { Check, SelectField } from "../../ui/controls";

const MEASURES = [
  ["log", "Log scale"],
  ["linear", "Linear scale"],
  ["gap", "Gap to best"],
] as const;

const UNITS = [
  ["epochs", "Epochs"],
  ["updates", "Updates"],
] as const;

export const AxisControls = memo(function AxisControls({ hasBest }: { hasBest: boolean }): ReactNode {
  const { gap, logLoss, logTime, unit } = useView(({ display }) => display);
  return (
    <>
      <SelectField
        label="Vertical axis"
        value={gap && hasBest ? "gap" : logLoss ? "log" : "linear"}
        options={MEASURES.filter(([measure]) => hasBest || measure !== "gap")}
        onChange={(measure) => setDisplay({ gap: measure === "gap", logLoss: measure !== "linear" })}
      />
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
