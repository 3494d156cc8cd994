import { lazy, type ReactNode, Suspense, useDeferredValue } from "react";
import { isStageLow, useIsNetworkOnStage } from "../connected/network-on-stage";
import type { Setup } from "../experiment/schema";
import { LossChart } from "../panels/loss/LossChart";
import { showPicture } from "../store/edits/view";
import { useProject, useView } from "../store/page";
import { type Part, PICTURES, type Picture } from "../store/project/view";
import { descriptorOf } from "../training/models/descriptor";
import { Guard } from "../ui/Guard";
import { useIsUnderWay } from "../ui/under-way";
import { LandscapeChart, PredictionChart } from "./later";

const NetworkFigure = lazy(() => import("../panels/weights/network/NetworkFigure"));

const LABELS: Record<Picture, string> = { loss: "Loss", landscape: "Landscape", predictions: "Predictions" };

/** A series over time wants width, and a boundary or a curve height. Otherwise the landscape gets that. */
function arrangementFor({
  problem: { forecast, positive, classes, features, degree },
  model,
}: Setup): string {
  const isStraight = degree === 1 && descriptorOf(model).isLinear;
  // With two weights the landscape is the whole truth, and comes before the series.
  if (forecast) return isStraight && features.length * forecast.lags === 1 ? "tall" : "series";
  const isCurve = features.length === 1 && !isStraight;
  return isCurve || (features.length === 2 && (positive !== null || classes)) ? "fit" : "tall";
}

/** The three pictures that follow a drag. A phone shows one at a time. */
export function Pictures({ parts }: { parts: readonly Part[] }): ReactNode {
  const isLow = useView(isStageLow);
  const isNetwork = useIsNetworkOnStage();
  const isSurface = useProject(({ experiment }) => experiment.surface !== undefined);
  const absent = isSurface ? "predictions" : isLow && "landscape";
  const pictures = PICTURES.filter((picture) => parts.includes(picture) && picture !== absent);
  const chosen = useView(({ picture }) => (pictures.includes(picture) ? picture : pictures[0]));
  const arrangement = useProject(({ experiment }) => (isNetwork ? "network" : arrangementFor(experiment)));
  const isUnderWay = useDeferredValue(useIsUnderWay());
  if (pictures.length === 0) return null;
  const contents: Record<Picture, ReactNode> = {
    loss: <LossChart />,
    landscape: <Suspense>{isUnderWay && (isNetwork ? <NetworkFigure /> : <LandscapeChart />)}</Suspense>,
    predictions: <Suspense>{isUnderWay && <PredictionChart />}</Suspense>,
  };
  const layout =
    isSurface && pictures.length > 1 ? "map" : pictures.length < PICTURES.length ? "row" : arrangement;
  return (
    <>
      {pictures.length > 1 && (
        <fieldset className="picture-switch" aria-label="Picture">
          {pictures.map((picture) => (
            <button
              key={picture}
              type="button"
              aria-pressed={picture === chosen}
              onClick={() => showPicture(picture)}
            >
              {isNetwork && picture === "landscape" ? "Network" : LABELS[picture]}
            </button>
          ))}
        </fieldset>
      )}
      <div className="pictures" data-layout={layout}>
        {pictures.map((picture) => (
          <div key={picture} className="picture" data-picture={picture} data-chosen={picture === chosen}>
            <Guard>{contents[picture]}</Guard>
          </div>
        ))}
      </div>
    </>
  );
}
