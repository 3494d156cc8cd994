import { execFileSync } from "node:child_process";
import { encodeLink } from "../src/experiment/link";
import { DEFAULT_DISPLAY, DEFAULT_POSITION } from "../src/experiment/project";
import { SAMPLES } from "../src/experiment/samples";
import { experimentSchema, validate } from "../src/experiment/schema";

/** A link to a run so erratic that one last digit anywhere changes its end, and the RMSE that `fit` gives it. */
export async function erraticRun() {
  const runs = [{ id: 0, optimizer: "adam", stages: [{ rate: 3, epochs: 2000 }] }];
  const experiment = validate(experimentSchema, { ...SAMPLES.london.experiment, runs }, "The run");
  const link = await encodeLink({
    source: { kind: "sample", id: "london" },
    experiment,
    pins: [],
    position: DEFAULT_POSITION,
    display: DEFAULT_DISPLAY,
  });
  const data = "public/samples/london-marylebone-2003.csv";
  const printed = execFileSync(process.execPath, [
    "bin/downhill.js",
    "fit",
    data,
    "--settings",
    JSON.stringify(experiment),
  ]);
  const { train, validation } = JSON.parse(String(printed)).runs[0].rmse;
  return { address: `./#s=${link}`, scores: [train, validation].map((rmse) => rmse.toPrecision(4)) };
}
