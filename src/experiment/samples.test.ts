import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { finish } from "../math/work";
import { readPaths } from "../problem/testing/datasets";
import { arrivalOf } from "../training/arrival";
import { at, taskOf, trained } from "../training/testing/tasks";
import { openingProject, SAMPLES, sampleOf, titleOf } from "./samples";
import { isShapeId, shapeText } from "./shapes";

// Stored work only names its sample, so this also holds every shape to its bytes.
test.each(Object.entries(SAMPLES))("%s is still known once a test file has joined it", (id, sample) => {
  const sha256 = createHash("sha256")
    .update(isShapeId(id) ? shapeText(id) : readFileSync(`public/samples/${sample.file}`))
    .digest("hex");
  const files = [
    { name: sample.file, size: 1, sha256 },
    { name: "test.csv", size: 2, sha256: "0" },
  ];
  expect(sampleOf({ kind: "files", files })).toBe(sample);
  expect(titleOf({ kind: "files", files })).toBe(`${sample.title} and 1 more`);
});

test("work is named after its training file, however small", () => {
  const files = ["train.csv", "test.csv", "validation.csv"].map((name, k) => ({
    name,
    size: k,
    sha256: "0",
  }));
  expect(titleOf({ kind: "files", files })).toBe("train.csv and 2 more");
});

test("Adagrad wins the opening race by far, though no rate would make batch descent 1% faster", async () => {
  const { problem, runs } = openingProject("london").experiment;
  const task = taskOf(await readPaths(`public/samples/${SAMPLES.london.file}`), problem);
  const arrival = (run) => finish(arrivalOf(trained(task, run))).epoch;
  expect(task.model.size).toBe(2);
  expect(runs.map(arrival)).toEqual([673, 18]);
  expect(arrival(at("auto", 1000))).toBeGreaterThan(0.99 * 673);
});
