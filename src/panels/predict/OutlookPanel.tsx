import type { ReactNode } from "react";
import { saveExport } from "../../connected/save-export";
import { DAY } from "../../data/time/calendar";
import { stepLength } from "../../data/time/step";
import { sampleOf } from "../../experiment/samples";
import { formatWithin } from "../../math/format";
import { MAX_OUTLOOK } from "../../problem/problem";
import { setDisplay } from "../../store/edits/view";
import { useProject, useSummary, useView } from "../../store/page";
import { useJob } from "../../store/results/results";
import { useSetup } from "../../store/results/training";
import { describeDoubt, doubtsAbout } from "../../training/outlook/doubts";
import type { OutlookStep } from "../../training/outlook/outlook";
import { Button, ErrorText, Notes } from "../../ui/fields/controls";
import { NumberBox } from "../../ui/fields/NumberBox";
import { useHasRested, useSteady } from "../../ui/motion";
import { useAttempt } from "../../ui/use-attempt";
import { Verbatim } from "../../ui/Verbatim";
import { HorizonChart } from "./HorizonChart";
import { OutlookChart } from "./OutlookChart";
import { describeWhen, subjectOf } from "./wording";
import "./Outlook.css";

export function OutlookPanel({ isOnScreen }: { isOnScreen: boolean }): ReactNode {
  const setup = useSteady(useSetup());
  const outlookSteps = useView(({ display }) => display.outlookSteps);
  // Out of sight, it leaves the processor to the curves until they have been drawn.
  const isDue = useHasRested(setup) || isOnScreen;
  const {
    value: outlook,
    progress,
    error,
  } = useJob("outlook", isDue ? { setup, steps: outlookSteps } : null);
  const saving = useAttempt();
  const step = useSummary().clock?.step;
  // The headline of an hourly series is about tomorrow. That of a daily one is weeks away.
  const isDailyOrSlower = step && stepLength(step) >= DAY;
  const shown = error ? undefined : outlook;
  return (
    <section className="stack outlook" aria-label="What comes next">
      <div className="row">
        <p className="outlook-sentence">
          {shown ? (
            <Headline step={shown.steps[shown.steps.length - 1]} />
          ) : (
            (error ?? "Working out what comes next…")
          )}
        </p>
        <span className="row push" data-guide="outlook-steps">
          <span className="muted" aria-hidden>
            Steps ahead
          </span>
          <NumberBox
            aria-label="Steps ahead"
            value={outlookSteps}
            whole
            min={1}
            max={MAX_OUTLOOK}
            onChange={(steps) => setDisplay({ outlookSteps: steps })}
          />
          <Button
            disabled={!shown || saving.isBusy}
            aria-label="Download the outlook as CSV"
            onClick={() => saving.attempt(() => saveExport("outlook", { only: null, outlookSteps }))}
          >
            CSV
          </Button>
        </span>
      </div>
      {shown && isDailyOrSlower && shown.steps.length > 1 && (
        <p>
          <Headline step={shown.steps[0]} />
        </p>
      )}
      <ErrorText>{saving.error}</ErrorText>
      {shown && <Notes items={shown.notes} />}
      {shown && (
        <div className="outlook-figures">
          <OutlookChart outlook={shown} progress={progress} />
          <HorizonChart steps={shown.steps} />
        </div>
      )}
    </section>
  );
}

function Headline({ step }: { step: OutlookStep }): ReactNode {
  const { place, value, low, high } = step;
  const source = useProject((project) => project.source);
  const target = useProject(({ experiment }) => experiment.problem.target);
  const { clock } = useSummary();
  const units = sampleOf(source)?.units ?? {};
  const doubts = doubtsAbout(step);
  const hasSoundBand = doubts.every(({ kind }) => kind === "naive");
  const [likeliest, least, most] = [value, low, high].map((each) => formatWithin(each, high - low));
  return (
    <>
      <Verbatim>{subjectOf(source, target)}</Verbatim> {describeWhen(place, clock)}:{" "}
      <strong translate="no">
        {Object.hasOwn(units, target) ? `${likeliest} ${units[target]}` : likeliest}
      </strong>
      {high > low && (
        <>
          , {hasSoundBand ? "probably" : "with a band"} between <Verbatim>{least}</Verbatim> and{" "}
          <Verbatim>{most}</Verbatim>
        </>
      )}
      .{doubts.length > 0 && <span className="outlook-doubt"> {doubts.map(describeDoubt).join(" ")}</span>}
    </>
  );
}
