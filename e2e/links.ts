import { deflateSync, inflateSync } from "node:zlib";
import { type Project, serialise } from "../src/experiment/project";
import { openingProject, sampleProject } from "../src/experiment/samples";

export const linkOfText = (json: string) => `./#s=${deflateSync(json).toString("base64url")}`;

export const linkTo = (project: Project) => linkOfText(serialise(project));

/** Whether an address is a plain link to data that comes with the app. */
export function opensAtOnce(address: string) {
  const [, packed] = /#s=([^&]+)$/.exec(address) ?? [];
  return packed && JSON.parse(String(inflateSync(Buffer.from(packed, "base64url")))).source.kind !== "files";
}

/** What a first visit shows. */
export const FIRST_SCREEN = linkTo(openingProject("london"));

export const SEATTLE = linkTo(openingProject("seattle"));

/** Quick to open, for a test that brings its own data. */
export const NO_RUNS = linkTo({
  ...sampleProject("seattle"),
  experiment: { ...sampleProject("seattle").experiment, runs: [] },
});

/** London's standard problem: nine hours of nine measurements, standardised. */
export const NINE_HOURS = linkTo(sampleProject("london"));
