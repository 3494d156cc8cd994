import { expect, test } from "vitest";
import { SAMPLES } from "../../experiment/samples";
import { setupOf } from "../../experiment/schema";
import { pinNotes } from "./pin-notes";

test("a pin's loss is shown and exported only beside losses of its kind", () => {
  const { experiment } = SAMPLES.seattle;
  const setup = setupOf(experiment);
  const { problem, objective } = setup;
  const pins = [
    setup,
    { ...setup, objective: { ...objective, loss: "absolute" } },
    { ...setup, problem: { ...problem, log: [problem.target] } },
  ].map((each) => ({ label: "A", setup: each, run: null, status: "", loss: 2, scores: {} }));
  expect(pinNotes(pins, experiment, [], null).map(({ loss }) => loss)).toEqual([2, null, null]);
});
