import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectClose } from "../math/testing/close";
import { fit } from "./fit";

const fitting = (settings: object, paths = [], folder?: string) =>
  fit(paths, JSON.stringify(settings), folder);

test("Adam on Rosenbrock's valley goes where PyTorch's does", async () => {
  const { runs } = await fitting({
    surface: "(1 - x)^2 + 100 * (y - x^2)^2",
    runs: [{ optimizer: "adam", init: [-1.2, 1], stages: [{ rate: 0.05, epochs: 200 }] }],
  });
  expectClose(
    [runs[0].loss[200], ...runs[0].weights],
    [2.5876017395456152, -0.6077687938925047, 0.3745609807292311],
  );
});

test("the frame holds every start, and the runs table says where each run ended", async () => {
  const folder = mkdtempSync(join(tmpdir(), "downhill-"));
  const runs = [{ init: [8, 0], stages: [{ rate: 0.5, epochs: 1 }] }];
  const { frame, exports } = await fitting({ surface: "(x - 5)^2 + y^2 - 1", runs }, [], folder);
  const table = readFileSync(join(folder, "runs.csv"), "utf8");
  rmSync(folder, { recursive: true });
  expect(frame.x).toEqual([-10, 10]);
  expect(exports.written).toEqual(["losses.csv", "runs.csv", "train.py"]);
  expect(table).toContain("Plain GD,finished,gd,0.5,1,-1,5,0,Converged,,1");
});

test.each([
  [{ surface: "x + z" }, [], "character 5"],
  [{ surface: 3 }, [], "formula"],
  [{ surface: "x" }, ["data.csv"], "no file"],
  [{ surface: "x", objective: { l2: 1 } }, [], "objective"],
  [{ surface: "x", runs: [{ batch: 1 }] }, [], "batch"],
  [{ surface: "x", runs: [{ init: [1, 2, 3] }] }, [], "3 weights"],
  [{ surface: "x", frame: { x: [1, 1], y: [0, 1] } }, [], "frame.x"],
])("%j with %j is refused", async (settings, paths, words) => {
  await expect(fitting(settings, paths)).rejects.toThrow(words);
});
