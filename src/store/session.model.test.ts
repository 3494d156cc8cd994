import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Cancelled } from "../worker/errors";
import { projectOf } from "./keeping/saved-work";
import { testBrowser } from "./testing/browser";

/** What the user has made of a project. */
const contentOf = ({ source, experiment: { read, runs }, pins }) =>
  JSON.stringify([source.id, read.ranges, runs[0].stages[0].rate, pins.map(({ label }) => label)]);

const shown = (tab) => contentOf(tab.owner.edition);

const command = (name, run) => ({ check: () => true, run, toString: () => name });

/**
 * The model: `last` is the newest edit in any tab, and `ends` holds every edit that no later one has built on.
 * For each tab, `past` is what undo should bring back.
 */
function noteEdit(model, k, before, after) {
  model.ends.delete(before);
  model.ends.add(after);
  model.last = after;
  model.tabs[k].hasEdited = true;
}

const editing = (name, edit) => (at) =>
  command(`${name} in ${at}`, async (model, { tabs }) => {
    const k = at % tabs.length;
    const before = shown(tabs[k]);
    await edit(tabs[k], ++model.count);
    expect(shown(tabs[k])).not.toBe(before);
    model.tabs[k].past.push(before);
    noteEdit(model, k, before, shown(tabs[k]));
  });

const setRate = editing("edit", (tab, count) => tab.setRate(count));
const pin = editing("pin", (tab, count) => tab.pin(`Pin ${count}`));

const reread = editing("re-read", async (tab, count) => {
  const { experiment, pins } = tab.owner.edition;
  const ranges = [{ column: experiment.problem.target, max: count }];
  await tab.previewer.openCurrent();
  // Not waited for, as when the button is clicked straight from the box.
  tab.previewer.reread({ ranges });
  await tab.previewer.accept();
  // Suggested rates follow the data.
  const runs = experiment.runs.map((run) =>
    run.suggested.includes("rate")
      ? { ...run, stages: [{ ...run.stages[0], rate: expect.any(Number) }] }
      : run,
  );
  const read = { ranges, decided: expect.objectContaining({ layout: "table" }) };
  expect(tab.owner.edition.experiment).toEqual({ ...experiment, runs, read });
  expect(tab.owner.edition.pins).toHaveLength(pins.length);
});

const undo = (at, times) =>
  command(`undo ${times} in ${at}`, async (model, { tabs }) => {
    const k = at % tabs.length;
    const before = shown(tabs[k]);
    const [expected] = model.tabs[k].past.splice(-times);
    await Promise.all(Array.from({ length: times }, tabs[k].owner.undo));
    expect(shown(tabs[k])).toBe(expected ?? before);
    expect(tabs[k].owner.useProject.getState().data.read).toEqual(tabs[k].owner.edition.experiment.read);
    if (expected) noteEdit(model, k, before, expected);
  });

const switchTo = (at, samples) =>
  command(`switch to ${samples} in ${at}`, async (model, { tabs }) => {
    const k = at % tabs.length;
    const { library, owner } = tabs[k];
    const { history } = owner.useProject.getState();
    await Promise.all(
      samples.map((id) => library.openSample(id).catch((error) => expect(error).toBeInstanceOf(Cancelled))),
    );
    expect(owner.edition.source.id).toBe(samples.at(-1));
    if (owner.useProject.getState().history !== history) model.tabs[k] = { past: [], hasEdited: false };
    // With one tab there are no copies, so a sample has just one state to come back in.
    const left = [...model.ends].filter((content) => JSON.parse(content)[0] === samples.at(-1));
    if (!model.hasHadTwo && left.length > 0) expect([shown(tabs[k])]).toEqual(left);
  });

const reload = (at) =>
  command(`reload ${at}`, async (model, { tabs }) => {
    const k = at % tabs.length;
    const before = shown(tabs[k]);
    tabs[k] = await tabs[k].reload();
    if (model.tabs[k].hasEdited && !model.hasHadTwo) expect(shown(tabs[k])).toBe(before);
    model.tabs[k].past = [];
  });

async function expectAllKept(model, { browser, tabs }) {
  await Promise.all(tabs.map(({ autosaver }) => autosaver.whenSaved()));
  const tab = await browser.openTab();
  if (model.last) expect(shown(tab)).toBe(model.last);
  const saved = await tab.autosaver.list();
  expect(saved.map((each) => contentOf(projectOf(each)))).toEqual(expect.arrayContaining([...model.ends]));
  expect(new Set(saved.map(({ name }) => name)).size).toBe(saved.length);
  return tab;
}

const openAnother = command("open another tab", async (model, real) => {
  real.tabs.push(await expectAllKept(model, real));
  model.tabs.push({ past: [], hasEdited: false });
  model.hasHadTwo = true;
});

const duplicate = (at) =>
  command(`duplicate ${at}`, async (model, { tabs }) => {
    await tabs[at % tabs.length].autosaver.whenSaved();
    tabs.push(await tabs[at % tabs.length].duplicate());
    model.tabs.push({ past: [], hasEdited: false });
    model.hasHadTwo = true;
  });

const look = (at) =>
  command(`look in ${at}`, async (model, { tabs }) =>
    tabs[at % tabs.length].owner.useView.setState({ cursor: ++model.count }),
  );

/** As Safari does to a page that Back brings out of its cache. */
const loseLocks = (at) =>
  command(`lose locks in ${at}`, async (_, { tabs }) => tabs[at % tabs.length].loseLocks());

test("whatever the user does, and however late the replies, the last edit always comes back", async () => {
  let now = 1e12;
  vi.spyOn(Date, "now").mockImplementation(() => now++);
  const tab = fc.nat(2);
  const samples = fc.array(fc.constantFrom("london", "seattle"), { minLength: 1, maxLength: 3 });
  const commands = fc.commands(
    [
      ...[setRate, setRate, pin, reread, reload, duplicate, look, loseLocks].map((make) => tab.map(make)),
      fc.tuple(tab, fc.integer({ min: 1, max: 3 })).map(([at, times]) => undo(at, times)),
      fc.tuple(tab, samples).map(([at, ids]) => switchTo(at, ids)),
      fc.constant(openAnother),
    ],
    { maxCommands: 25, size: "max" },
  );
  const delays = fc.array(fc.nat(12), { minLength: 1, maxLength: 11 });
  const property = fc.asyncProperty(commands, delays, async (steps, lateness) => {
    const browser = testBrowser(lateness);
    const real = { browser, tabs: [await browser.openTab()] };
    const model = {
      count: 10,
      last: null,
      ends: new Set(),
      hasHadTwo: false,
      tabs: [{ past: [], hasEdited: false }],
    };
    await fc.asyncModelRun(() => ({ model, real }), steps);
    await expectAllKept(model, real);
  });
  await fc.assert(property, { seed: 10, numRuns: 300 });
});
