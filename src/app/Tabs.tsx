import * as Radix from "@radix-ui/react-tabs";
import type { ComponentType, ReactNode } from "react";
import { useIsNetworkOnStage } from "../connected/network-on-stage";
import { useIsBroken, WAITING } from "../connected/use-is-broken";
import { TABS, type Tab } from "../experiment/project";
import { DataTab } from "../panels/data/DataTab";
import { ErrorsTab } from "../panels/errors/ErrorsTab";
import LandscapeChart from "../panels/landscape/LandscapeChart";
import { ModelsTab } from "../panels/models/ModelsTab";
import { PredictTab } from "../panels/predict/PredictTab";
import { SweepTab } from "../panels/sweep/SweepTab";
import { WeightsTab } from "../panels/weights/WeightsTab";
import { setDisplay } from "../store/edits/view";
import { useProject, useView } from "../store/page";
import { Guard } from "../ui/Guard";

const CONTENTS: Record<Tab, [string, ComponentType]> = {
  landscape: ["Landscape", LandscapeChart],
  predict: ["Predict", PredictTab],
  weights: ["Weights", WeightsTab],
  errors: ["Errors", ErrorsTab],
  sweep: ["Rate sweep", SweepTab],
  models: ["Better models", ModelsTab],
  data: ["Data", DataTab],
};

const BELOW_THE_STAGE = TABS.filter((tab) => tab !== "landscape");
const WITHOUT_DATA: Tab[] = ["weights", "sweep"];
/** These help to mend a problem that cannot be trained. The rest would show the figures of the one before. */
const MENDING: Tab[] = ["models", "data"];

/** `withLandscape` is for an embed that leaves the landscape off the stage. */
export default function Tabs({ withLandscape }: { withLandscape: boolean }): ReactNode {
  const below = useProject(({ experiment }) => (experiment.surface ? WITHOUT_DATA : BELOW_THE_STAGE));
  const tabs: Tab[] = useIsNetworkOnStage() || withLandscape ? ["landscape", ...below] : below;
  const open = useView(({ display }) => tabs.find((tab) => tab === display.tab) ?? below[0]);
  const isBroken = useIsBroken();
  return (
    <Radix.Root className="card tabs" value={open} onValueChange={(tab) => setDisplay({ tab: tab as Tab })}>
      <Radix.List className="tab-list" aria-label="Closer looks">
        {tabs.map((tab) => (
          <Radix.Trigger key={tab} value={tab} className="tab" data-guide={`tab-${tab}`}>
            {CONTENTS[tab][0]}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => {
        const [, Content] = CONTENTS[tab];
        return (
          <Radix.Content key={tab} value={tab} className="tab-content">
            <Guard>
              {isBroken && !MENDING.includes(tab) ? <p className="muted">{WAITING}</p> : <Content />}
            </Guard>
          </Radix.Content>
        );
      })}
    </Radix.Root>
  );
}
