import type { CSSProperties, ReactNode } from "react";
import { formatNumber, roundTo } from "../../math/format";
import { useSteady } from "../motion";
import { Slider } from "./Slider";

interface Props {
  label: string;
  value: number;
  /** The usual ends, as powers of ten. They stretch to hold a value typed beyond them. */
  decades: [number, number];
  /** Values above this are shaded. */
  limit?: number | null;
  /** The left end stands for 0. */
  fromZero?: boolean;
  /** A few words that point at the thumb. */
  hint?: string;
  onChange(value: number): void;
}

export function LogSlider({ label, value, decades, limit, fromZero, hint, onChange }: Props): ReactNode {
  const power = value > 0 ? Math.log10(value) : decades[0];
  const [min, max] = useSteady([
    Math.min(decades[0], Math.floor(power)),
    Math.max(decades[1], Math.ceil(power)),
  ]);
  const unsafe = limit ? Math.min(1, Math.max(0, (Math.log10(limit) - min) / (max - min))) : undefined;
  const beyond = limit && value > limit ? ", above the stability limit" : "";
  return (
    <div className="log-slider" style={{ "--unsafe": unsafe } as CSSProperties}>
      <Slider
        aria-label={label}
        aria-valuetext={formatNumber(value) + beyond}
        min={min}
        max={max}
        step={0.01}
        value={power}
        onChange={(chosen) => onChange(fromZero && chosen === min ? 0 : roundTo(10 ** chosen, 3))}
      />
      {hint && (
        <span className="slider-hint" style={{ "--at": (power - min) / (max - min) } as CSSProperties}>
          {hint}
        </span>
      )}
    </div>
  );
}
