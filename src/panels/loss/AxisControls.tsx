import { memo, type ReactNode } from "react";
import { setDisplay, setPosition } from "../../store/edits/view";
import { useView } from "../../store/page";
import { Chip, Select } from "../../ui/controls";

const MEASURES = [
  ["log", "Log scale"],
  ["linear", "Linear scale"],
  ["gap", "Gap to best"],
] as const;

const UNITS = [
  ["epochs", "Epochs"],
  ["updates", "Updates"],
] as const;

export const AxisControls = memo(function AxisControls(): ReactNode {
  const { gap, logLoss, logTime, unit } = useView(({ display }) => display);
  return (
    <>
      <Select
        aria-label="Vertical axis"
        data-guide="measure"
        value={gap ? "gap" : logLoss ? "log" : "linear"}
        options={MEASURES}
        onChange={(measure) => setDisplay({ gap: measure === "gap", logLoss: measure !== "linear" })}
      />
      <Select
        aria-label="Horizontal axis"
        data-guide="unit"
        value={unit}
        options={UNITS}
        onChange={(value) => {
          setPosition({ zoom: null });
          setDisplay({ unit: value });
        }}
      />
      <Chip
        on={logTime}
        guide="log-time"
        title="Logarithmic horizontal axis"
        onChange={(on) => setDisplay({ logTime: on })}
      >
        Log x
      </Chip>
    </>
  );
});
