import type { ReactNode } from "react";
import { useThreshold } from "../../connected/threshold";
import { useProject, useSummary } from "../../store/page";
import { useJob } from "../../store/results/results";
import { useSetup } from "../../store/results/training";
import { useSteady } from "../../ui/motion";
import { Verbatim } from "../../ui/Verbatim";
import { describePrediction } from "./describe-prediction";
import { describeWhen, subjectOf } from "./wording";

/** A forecast's label, for the time after the data's end. */
export function OutlookAnswer(): ReactNode {
  const { value: answer, error } = useJob("outlookAnswer", useSteady(useSetup()));
  const subject = useProject(({ source, experiment }) => subjectOf(source, experiment.problem.target));
  const { clock } = useSummary();
  const threshold = useThreshold();
  if (!answer || error) return null;
  return (
    <p className="outlook-answer">
      <Verbatim>{subject}</Verbatim> {describeWhen(answer.place, clock)}:{" "}
      <strong translate="no">{describePrediction(answer.probabilities, answer.labels, threshold)}</strong>, by
      the exact solution.
    </p>
  );
}
