import { expect, test } from "vitest";
import { csvOf, noise, plane, withTestWindows } from "../problem/testing/datasets";
import { newSlot, offeredSlot } from "./keeping/save-slot";
import { testBrowser } from "./testing/browser";

const table = (name = "plane.csv") => new File([csvOf(plane())], name);

async function withFile(file = table()) {
  const browser = testBrowser([1, 3]);
  const tab = await browser.openTab();
  await tab.previewer.open([file]);
  await tab.previewer.accept();
  return { browser, tab };
}

test("a second tab that only looks saves nothing, and one that edits saves a copy that says so", async () => {
  const browser = testBrowser();
  const first = await browser.openTab();
  first.setRate(0.0111);
  await first.autosaver.whenSaved();
  const second = await browser.openTab();
  await second.library.openSample("seattle");
  await second.library.openSample("london");
  first.setRate(0.0222);
  await first.autosaver.whenSaved();
  second.owner.useView.setState({ cursor: 3 });
  expect(await second.names()).toEqual(["London PM2.5"]);
  expect((await browser.openTab()).rate()).toBe(0.0222);

  second.setRate(0.0333);
  expect((await second.names()).sort()).toEqual(["London PM2.5", "London PM2.5 (copy)"]);
  expect([(await first.reload()).rate(), (await second.reload()).rate()]).toEqual([0.0222, 0.0333]);
});

test("a tab that has lost its lock does not write over the tab that took it", async () => {
  const browser = testBrowser();
  const first = await browser.openTab();
  first.setRate(1);
  await first.autosaver.whenSaved();
  first.loseLocks();
  const second = await browser.openTab();
  second.setRate(2);
  await second.autosaver.whenSaved();
  first.setRate(3);
  await first.autosaver.whenSaved();
  expect([(await second.reload()).rate(), (await first.reload()).rate()]).toEqual([2, 3]);
});

test("the position, and the rates that tuning found or replaced, come back after a reload", async () => {
  const { tab } = await withFile();
  tab.setRate(0.123);
  tab.setRate("auto");
  tab.owner.storeTunedRate(0, 0.4);
  const position = { cursor: 4, zoom: [1, 5], span: "all", axes: [0, 2], selected: 1 };
  tab.owner.useView.setState(position);
  await tab.autosaver.whenSaved();
  expect((await tab.reload()).owner.currentProject()).toMatchObject({
    position,
    experiment: { runs: [{ rateBeforeTuning: 0.123, tunedRate: 0.4 }, {}] },
  });
});

test("the same file opened again is listed beside the earlier work, under another name", async () => {
  const { tab } = await withFile();
  await tab.previewer.open([table()]);
  await tab.previewer.accept();
  expect((await tab.names()).sort()).toEqual(["plane.csv", "plane.csv #2"]);
});

test("another encoding renames columns and keeps the runs, settings, ranges and pins, as one step to undo", async () => {
  const text = csvOf({ größe: noise(50, 1), höhe: noise(50, 2), b: noise(50, 3), maß: noise(50, 4) });
  const { tab } = await withFile(new File([Buffer.from(text, "latin1")], "western.csv"));
  const { owner, previewer } = tab;
  const [size, , , measure] = owner.useProject.getState().data.summary.columns.map(({ name }) => name);
  await previewer.openCurrent();
  await previewer.reread({ ranges: [{ column: size, max: 0.9 }] });
  await previewer.accept();
  owner.edit({
    problem: { ...owner.edition.experiment.problem, target: measure, features: [size], seed: 7 },
  });
  tab.setRate(0.123);
  tab.pin("Mine");
  const before = owner.edition;

  await previewer.openCurrent();
  await previewer.reread({ encoding: "windows-1252" });
  await previewer.accept();
  const problem = { target: "maß", features: ["größe"], seed: 7 };
  expect(owner.edition).toMatchObject({
    experiment: { problem, runs: before.experiment.runs, read: { ranges: [{ column: "größe", max: 0.9 }] } },
    pins: [{ label: "Mine", setup: { problem } }],
  });
  expect(await tab.names()).toEqual(["western.csv"]);
  await owner.undo();
  expect(owner.edition).toBe(before);
  expect(owner.useProject.getState().data.summary.columns[0].name).toBe(size);
  expect(tab.engines.filter(({ isClosed }) => !isClosed)).toHaveLength(1);
});

test("another target in the preview of the data on screen keeps the runs", async () => {
  const { tab } = await withFile();
  tab.setRate(0.123);
  await tab.previewer.openCurrent();
  await tab.previewer.choose({ target: "a" });
  await tab.previewer.accept();
  expect(tab.owner.edition.experiment.problem).toMatchObject({ target: "a", features: ["y", "b", "c"] });
  expect(tab.rate()).toBe(0.123);
});

test("a bad drop, a cancelled reading and a dead worker all leave the preview usable, with its corrections", async () => {
  const tab = await testBrowser([2]).openTab();
  const { previewer, messages, owner } = tab;
  await previewer.open([table()]);
  await previewer.reread({ missing: ["0.5"] });
  await previewer.open([new File([""], "nothing.csv")]);
  expect(tab.preview().error).toMatch(/empty/);

  const reading = previewer.reread({ separator: ";" });
  await new Promise((resume) => setImmediate(resume));
  messages.useMessages.getState().activities[0].cancel();
  await reading;
  tab.preview().data.engine.close();
  await previewer.accept();
  expect(owner.edition.experiment.read).toEqual({ missing: ["0.5"], decided: expect.anything() });
});

test("a test file waits for its training file only for as long as its notice shows, and blocks no other", async () => {
  const [train, windows] = withTestWindows().map((text, k) => new File([text], `${k}.csv`));
  const { previewer, messages, preview } = await testBrowser().openTab();
  const namesAfter = async (file, isDismissed = false) => {
    previewer.close();
    await previewer.open([windows]);
    if (isDismissed) messages.dismiss("open");
    await previewer.open([file]);
    return preview().files.map(({ name }) => name);
  };
  expect(await namesAfter(train)).toEqual(["1.csv", "0.csv"]);
  expect(await namesAfter(train, true)).toEqual(["0.csv"]);
  expect(await namesAfter(table())).toEqual(["plane.csv"]);
});

test("an edit made while the files are being read again is kept, with everything else", async () => {
  const { tab } = await withFile();
  tab.pin("Mine");
  const opening = tab.previewer.openCurrent();
  tab.setRate(0.124);
  await opening;
  await tab.previewer.reread({ missing: ["0.5"] });
  await tab.previewer.accept();
  expect([tab.rate(), tab.owner.edition.pins.length, await tab.names()]).toEqual([0.124, 1, ["plane.csv"]]);
});

test("what links set aside is the user's own work, as it was when the first took its place", async () => {
  const { owner, library, setRate, rate } = await testBrowser([2]).openTab();
  const openLink = () =>
    owner.open(async () => ({ ...(await library.sample("seattle")), slot: offeredSlot("link") }));
  setRate(0.0111);
  const opening = openLink();
  setRate(0.0222);
  await opening;
  await openLink();
  await library.returnTo(owner.setAside);
  expect(rate()).toBe(0.0222);
});

test("an edit that storage refused is written once there is room, and the warning stays until then", async () => {
  const tab = await testBrowser().openTab();
  const { write } = tab.storage;
  const warnings = () =>
    tab.messages.useMessages.getState().notices.filter(({ topic }) => topic === "storage");
  tab.storage.write = () => Promise.reject(new DOMException("", "QuotaExceededError"));
  tab.setRate(0.0222);
  await tab.library.openSample("seattle");
  expect(warnings()).toHaveLength(1);
  tab.storage.write = write;
  tab.setRate(0.5);
  await tab.library.openSample("london");
  expect([tab.rate(), warnings()]).toEqual([0.0222, []]);
});

test("a lesson that is reloaded does not take its own pins for the user's earlier work", async () => {
  const browser = testBrowser();
  const [{ library }, pinning] = [await browser.openTab(), await browser.openTab()];
  await pinning.owner.open(() => ({ ...pinning.owner.bookmark(), slot: newSlot("lesson"), as: "new" }));
  await pinning.autosaver.whenSaved();
  expect(await library.lastWork(true)).toBeNull();
  expect((await library.lastWork()).slot.id).toMatch(/^lesson-/);
});

test("work that another tab has changed since it was listed opens as it now is", async () => {
  const { browser, tab } = await withFile();
  await tab.library.openSample("seattle");
  const [{ id }] = await tab.autosaver.list();
  const second = await browser.openTab();
  await second.library.openSaved(id);
  second.setRate(5555);
  await second.autosaver.whenSaved();
  second.loseLocks();
  await tab.library.openSaved(id);
  expect(tab.rate()).toBe(5555);
});
