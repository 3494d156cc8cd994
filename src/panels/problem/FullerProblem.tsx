import type { MouseEvent, ReactNode } from "react";
import { isSame } from "../../experiment/same";
import { SAMPLES } from "../../experiment/samples";
import type { ProblemSettings } from "../../problem/problem";
import { applyChange, useProject } from "../../store/page";
import { LinkButton } from "../../ui/fields/controls";

const { opening, experiment } = SAMPLES.london;
const { features, forecast, scaling } = experiment.problem;
const LABEL = `Use ${forecast?.lags} hours of ${features.length} measurements`;

const questionOf = ({ target, features, forecast }: ProblemSettings): unknown[] => [
  target,
  features,
  forecast,
];

/** The way from the opening race, which has only two weights, to the forecast that the lessons study. */
export function FullerProblem(): ReactNode {
  const isOpening = useProject(
    ({ source, experiment: { problem } }) =>
      source.kind === "sample" &&
      opening !== undefined &&
      isSame(questionOf(problem), questionOf(opening.problem)),
  );
  const apply = ({ currentTarget }: MouseEvent): void => {
    // The button is about to go, and the focus would fall back to the top of the page.
    currentTarget.parentElement?.focus({ preventScroll: true });
    void applyChange({ problem: { features, forecast, scaling } }, null, `Applied: ${LABEL}, standardised.`);
  };
  return isOpening && <LinkButton onClick={apply}>{LABEL}</LinkButton>;
}
