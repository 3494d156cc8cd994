import fc from "fast-check";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { InputError } from "../data/input-error";
import { packArchive, unpackArchive } from "./archive";
import { decodeLink, encodeLink } from "./link";
import { DEFAULT_VIEW, type Project, restore, serialise } from "./project";
import { SAMPLES } from "./samples";
import { parseSettings } from "./schema";
import { stampOf } from "./stamp";

const data = new File(["x,y\n31337,2\n"], "../µ.csv");
const project: Project = {
  source: { kind: "files", files: [await stampOf(data)] },
  experiment: SAMPLES.london.experiment,
  pins: [],
  ...DEFAULT_VIEW,
};

test("a link gives back the project, whatever its names and rates", async () => {
  const rates = fc.double({ min: Number.MIN_VALUE, max: 1e300, noNaN: true });
  const property = fc.asyncProperty(
    fc.string({ unit: "binary", maxLength: 25 }),
    rates,
    async (name, rate) => {
      const runs = [{ ...project.experiment.runs[0], name, stages: [{ rate, epochs: 3 }] }];
      const changed = { ...project, experiment: { ...project.experiment, runs } };
      expect(await decodeLink(await encodeLink(changed))).toEqual(changed);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a link with a wrong character, or cut short, never opens as other settings", async () => {
  const link = await encodeLink(project);
  const property = fc.asyncProperty(fc.nat(link.length - 1), fc.boolean(), async (at, isCut) => {
    const spoiled = isCut
      ? link.slice(0, at)
      : `${link.slice(0, at)}${link[at] === "A" ? "B" : "A"}${link.slice(at + 1)}`;
    await decodeLink(spoiled).then(
      (opened) => expect(opened).toEqual(project),
      (error) => expect(error).toBeInstanceOf(InputError),
    );
  });
  await fc.assert(property, { seed: 2, numRuns: 100 });
});

test("what is stored names the data and holds none of it", () => {
  expect(serialise(project)).toContain("µ.csv");
  expect(serialise(project)).not.toContain("31337");
});

test.each([
  ["{", /damaged or incomplete/],
  ["null", /damaged/],
  ['{"version":4}', /newer version/],
  [
    serialise(project).replace('"epochs":1000', '"epochs":1e9'),
    /damaged: experiment\.runs\.0\.stages\.0\.epochs/,
  ],
  [serialise(project).replace('"id":1', '"id":0'), /same id/],
  [serialise(project).replace('"size"', '"url":"javascript:alert(1)","size"'), /source\.files\.0\.url/],
])("bad stored work is refused with its cause (%#)", (json, cause) => {
  expect(() => restore(json, "This")).toThrow(cause);
});

test("an experiment file gives back the project and its data, and notices a change to the data", async () => {
  const archive = await packArchive(project, [data]);
  const { project: opened, files } = await unpackArchive(archive);
  expect(opened).toEqual(project);
  expect([files[0].name, await files[0].text()]).toEqual([data.name, await data.text()]);

  const entries = Object.entries(unzipSync(new Uint8Array(await archive.arrayBuffer())));
  const tampered = zipSync(
    Object.fromEntries(
      entries.map(([name, bytes]) => [name, name.endsWith(".csv") ? strToU8("x,y") : bytes]),
    ),
  );
  await expect(unpackArchive(new Blob([tampered]))).rejects.toThrow("damaged");
});

test("a misspelt setting is named", () => {
  expect(() => parseSettings({ problem: { holdOut: 0 } })).toThrow(
    "problem.holdOut: there is no such setting",
  );
});

test("version 1 keeps its columns' types, and a range that blanked its column leaves that unused", () => {
  const ranges = [
    { column: "a", min: 5, max: 1 },
    { column: "b", min: 0 },
  ];
  const experiment = {
    problem: { target: "y", features: ["x"], forecast: null },
    runs: [],
    read: { ranges },
  };
  const json = JSON.stringify({ format: "downhill", version: 1, source: project.source, experiment });
  expect(restore(json, "This").experiment.read).toEqual({
    legacyRules: true,
    scoresSeenRows: true,
    legacyTypes: true,
    ranges: [ranges[1]],
    columns: [{ column: "a", type: "unused" }],
  });
});
