import type { ReactNode } from "react";
import type { Run } from "../../experiment/schema";
import { runEdits } from "../../store/page";
import { OPTIMIZERS, PARAMETER_SYMBOLS, parametersOf } from "../../training/optimizers";
import type { ParameterName } from "../../training/optimizers/optimizer";
import { NumberBox } from "../../ui/fields/NumberBox";
import { Slider } from "../../ui/fields/Slider";

const MEANINGS: Partial<Record<ParameterName, string>> = {
  momentum: "momentum",
  smoothing: "smoothing",
  beta1: "momentum",
};

export const LARGEST_BETA = 0.99999999;

/** The parameter that has a slider on the card's face, if the optimizer has one. */
export const betaOf = ({ optimizer }: Run): ParameterName | undefined =>
  (Object.keys(OPTIMIZERS[optimizer].defaults) as ParameterName[]).find((name) => name in MEANINGS);

export function BetaControl({ run, name }: { run: Run; name: string }): ReactNode {
  const beta = betaOf(run);
  if (!beta) return null;
  const symbol = PARAMETER_SYMBOLS[beta];
  const value = parametersOf(run)[beta];
  const onChange = (chosen: number): void =>
    runEdits.changeMethod(run.id, { parameters: { ...run.parameters, [beta]: chosen } });
  return (
    <div className="beta-line" data-guide={`beta-${run.id}`}>
      <span title={`${symbol} (${MEANINGS[beta]}): the share of its memory that each update keeps`}>
        {symbol}
      </span>
      <Slider
        aria-label={`${symbol} (${MEANINGS[beta]}) ${name}`}
        min={0}
        max={0.99}
        step={0.01}
        value={value}
        onChange={onChange}
      />
      <NumberBox
        aria-label={`${symbol} of ${name}`}
        value={value}
        min={0}
        max={LARGEST_BETA}
        onChange={onChange}
      />
    </div>
  );
}
