import type { ReactNode } from "react";
import { RemedyButton } from "../../connected/RemedyButton";
import { useRunLabels } from "../../connected/runs";
import { useAnswer, useModelQuestion } from "../../connected/use-answer";
import { useView } from "../../store/page";
import { wordVerdict } from "../../training/diagnosis/wording";
import { Sentence } from "../../ui/Verbatim";
import { FullerProblem } from "./FullerProblem";

/** How good the model is, in one line. Its room is kept, so that the pictures do not jump when it comes. */
export function ModelVerdict(): ReactNode {
  const { value: verdict, isFresh, isWorking } = useAnswer("verdict", useModelQuestion());
  const name = useRunLabels().find(({ id }) => id === verdict?.run)?.name;
  // A lesson has its own next step.
  const inLesson = useView(({ lesson }) => lesson !== null);
  const { status, rest } = verdict ? wordVerdict(verdict, name) : { status: "", rest: "" };
  return (
    <p className="model-verdict" data-kind={verdict?.kind} aria-busy={!isFresh} tabIndex={-1}>
      {status && <strong>{status}</strong>}
      <Sentence>{rest}</Sentence>{" "}
      {verdict?.remedy && isFresh && !inLesson && <RemedyButton remedy={verdict.remedy} run={verdict.run} />}{" "}
      {!inLesson && <FullerProblem />}
      {!inLesson && isFresh && isWorking && <span className="trying" />}
    </p>
  );
}
