import { expect, test } from "vitest";
import { SAMPLES } from "../experiment/samples";
import { finish } from "../math/work";
import { LONDON, readPaths } from "../problem/testing/datasets";
import { areTied, arrivalOf } from "./arrival";
import { at, taskOf, trained } from "./testing/tasks";

const task = taskOf(await readPaths(LONDON), SAMPLES.london.experiment.problem);
const arrival = (run) => finish(arrivalOf(trained(task, run)));

test("the opening runs tie, at epochs 828 and 838", () => {
  const epochs = [at(0.02, 1000), at(1, 1000, { optimizer: "adagrad" })].map((run) => arrival(run).epoch);
  expect(epochs).toEqual([828, 838]);
  expect([areTied(828, 838), areTied(828, 900)]).toEqual([true, false]);
});

test("a run that stops short, or arrives and then blows up, has not arrived", () => {
  expect(arrival(at(0.02, 120))).toMatchObject({ epoch: null, ratio: expect.closeTo(1.1, 2) });
  const stages = [
    { rate: 0.02, epochs: 900 },
    { rate: 0.1, epochs: 100 },
  ];
  expect(arrival({ stages }).epoch).toBeNull();
});
