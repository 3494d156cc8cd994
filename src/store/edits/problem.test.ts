import { beforeEach, expect, test, vi } from "vitest";
import { SAMPLES } from "../../experiment/samples";
import { currentExperiment, edit } from "../page";
import { applyRemedy, editProblem, setScaling } from "./problem";

vi.mock("../page", async () => {
  vi.stubGlobal("document", { hidden: false });
  const { testBrowser } = await import("../testing/browser");
  const { owner, library, messages } = await testBrowser().openTab();
  await library.openSample("seattle");
  const currentExperiment = () => owner.edition.experiment;
  return {
    ...owner,
    ...messages,
    owner,
    currentExperiment,
    currentData: () => owner.useProject.getState().data,
  };
});

// The rates for a new model come last, as they do on a large file.
vi.mock("../../experiment/follow-setup", async (original) => {
  const { followSetup } = await original();
  return {
    followSetup: (...inputs) => new Promise((done) => setTimeout(done, 50, followSetup(...inputs))),
  };
});

beforeEach(() => edit(SAMPLES.seattle.experiment));

const chooseCurve = () => editProblem({ degree: 2 });
const turnOffScaling = () => setScaling("none");

test.each([
  ["before", [turnOffScaling, chooseCurve]],
  ["after", [chooseCurve, turnOffScaling]],
])("a click on Standardise just %s a change of model loses neither", async (_, edits) => {
  await Promise.all(edits.map((start) => start()));
  expect(currentExperiment().problem).toMatchObject({ degree: 2, scaling: "none" });
});

test("a remedy for one run does not cost a change of model that is under way", async () => {
  await Promise.all([chooseCurve(), applyRemedy(0, { label: "Use batches", run: { batch: 8 } })]);
  expect(currentExperiment().problem.degree).toBe(2);
});
