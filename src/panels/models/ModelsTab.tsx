import type { ReactNode } from "react";
import { RidgeChart } from "./RidgeChart";
import { Suggestions } from "./Suggestions";

export const ModelsTab = (): ReactNode => (
  <div className="columns">
    <Suggestions />
    <RidgeChart />
  </div>
);
