import { range } from "d3-array";
import { expect, test } from "vitest";
import { parseSettings } from "../../experiment/schema";
import { expectClose } from "../../math/testing/close";
import { finish } from "../../math/work";
import { noise, settingsFor, tableOf } from "../../problem/testing/datasets";
import { placeOf, weightAt } from "../../training/models/network/places";
import { at, requestOf } from "../../training/testing/tasks";
import { Workspace } from "../workspace";
import { surface } from "./grid-jobs";
import { wiring } from "./wiring-jobs";

const [a, b] = [1, 2].map((seed) => noise(200, seed));
const table = await tableOf({ a, b, y: a.map((value, k) => Math.abs(value) + b[k]) });
const { objective, model } = parseSettings({ model: { kind: "network", hidden: [40, 3] } });
const setup = { problem: settingsFor(table, { target: "y" }), objective, model };
const context = { workspace: new Workspace(table), preview() {} };
const cache = finish(context.workspace.cacheFor(setup));
const run = {
  id: 0,
  request: requestOf(cache.task, at(0.02, 20, { optimizer: "adam", batch: 16 })),
  paused: false,
};
const drawn = (epoch, focus = null) => finish(wiring(context, { setup, run, epoch, focus }));
const { shape } = cache.task.model;
finish(cache.weightsOf(run, null));

test("a weight's place agrees with its name", () => {
  const names = cache.task.model.weightNames();
  expect(names.map((_, j) => weightAt(shape, placeOf(shape, j)))).toEqual(range(names.length));
  expect(names[weightAt(shape, { layer: 2, unit: 1, input: 4 })]).toBe("unit 1.5 → unit 2.2");
  expect(names[weightAt(shape, { layer: 3, unit: 0, input: -1 })]).toBe("bias of output");
});

test("the drawing has the epoch's weights, and each picture follows from those that lead to it", () => {
  const { layers, grid } = drawn(7);
  const { weights } = finish(cache.weightsOf(run, 7));
  for (const { unit, weights: own, response } of layers[1].units) {
    expectClose(own, weights.slice(3 * unit, 3 * unit + 3));
    const [first, second] = layers[0].units.map((input) => input.response);
    expectClose(
      response,
      first.map((value, k) => Math.max(0, own[0] + own[1] * value + own[2] * second[k])),
    );
  }
  expectClose(
    layers[3].units[0].response,
    finish(surface(context, { setup, run, epoch: 7, grid })).predictions,
  );
});

test("the same units are drawn all along the timeline, and any other on request", () => {
  const unitsAt = (epoch, focus) => drawn(epoch, focus).layers[1].units.map(({ unit }) => unit);
  expect(unitsAt(0)).toHaveLength(16);
  expect(unitsAt(0)).toEqual(unitsAt(null));
  const input = range(40).find((unit) => !unitsAt(0).includes(unit));
  expect(unitsAt(0, weightAt(shape, { layer: 2, unit: 0, input }))).toContain(input);
});
