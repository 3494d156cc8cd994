import { type ReactNode, useState } from "react";
import { outputName } from "../../connected/output-name";
import { counted, formatNumber } from "../../math/format";
import type { Equation as Terms } from "../../problem/model";
import { LinkButton } from "../../ui/fields/controls";
import { Verbatim } from "../../ui/Verbatim";
import type { Overview } from "../../worker/jobs/problem-jobs";
import { equationDigits } from "./equation-digits";

const SHORT = 4;

/** A category is 1 or 0, as its bracket is true or not. A time step stays on its feature's line. */
const asTerm = (label: string): string =>
  label.includes(" = ") ? `[${label}]` : label.replace(" (t", "\u00a0(t");

interface Props {
  label: string;
  model: Terms;
  output: number;
  overview: Overview;
}

/** A long equation shows its most influential terms until asked for the rest. */
export function Equation({ label, model: { intercept, weights }, output, overview }: Props): ReactNode {
  const { inputs, deviations, setup, scales } = overview;
  const [isWhole, setWhole] = useState(false);
  const all = weights.map((_, j) => j).filter((j) => overview.objective.l1 === 0 || weights[j] !== 0);
  const influence = (j: number): number => Math.abs(weights[j]) * deviations[j];
  const isLong = all.length > 2 * SHORT;
  const shown = isLong && !isWhole ? all.sort((a, b) => influence(b) - influence(a)).slice(0, SHORT) : all;
  const sizes = inputs.map(({ centre }, j) => Math.abs(centre) + deviations[j]);
  // A target far from 0 must still show how it varies.
  const digits = equationDigits({ intercept, weights }, sizes, scales.targetSpread || scales.targetSize);
  const terms = shown.map(
    (j) =>
      `${weights[j] < 0 ? "−" : "+"}\u00a0${formatNumber(Math.abs(weights[j]), digits)}\u00a0×\u00a0${asTerm(inputs[j].label)}`,
  );
  const right = setup.problem.intercept
    ? [formatNumber(intercept, digits), ...terms].join(" ")
    : terms.join(" ").replace(/^\+\s/, "") || "0";
  return (
    <div>
      <p className="field-label">{label}</p>
      <p className="formula">
        <Verbatim>{`${outputName(overview, output)} = ${right} `}</Verbatim>
        {isLong && (
          <LinkButton onClick={() => setWhole(!isWhole)}>
            {isWhole ? "Show less" : `+ ${counted(all.length - SHORT, "smaller term")}`}
          </LinkButton>
        )}
      </p>
    </div>
  );
}
