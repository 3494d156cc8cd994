import { expect, test } from "vitest";
import { range, table } from "../../data/testing/read-text";
import { workbook, zip } from "../../data/unpack/testing/pack";
import { migrated } from "../../experiment/migrations";
import { testBrowser } from "../testing/browser";
import { without, withRole } from "./joining";

const rows = (name, header, count, from = 0) =>
  new File(
    [
      table(header, count, (row) => {
        const k = from + row;
        const cells = {
          Id: k + 1,
          rent: 300 + ((k * 53) % 97),
          area: 40 + ((k * 37) % 61),
          age: (k * 11) % 29,
        };
        return header
          .split(",")
          .map((column) => cells[column] ?? "")
          .join();
      }),
    ],
    name,
  );
const ALL = "Id,rent,area,age";
const FILES = {
  train: rows("train.csv", ALL, 40),
  valid: rows("valid.csv", ALL, 9, 40),
  test: rows("test.csv", "Id,area,age", 7, 50),
  form: rows("sample_submission.csv", "Id,rent", 7, 50),
};

const rolesIn = ({ summary }) =>
  Object.fromEntries(summary.report.files.map(({ name, role }) => [name, role]));
const shown = (tab) => tab.owner.useProject.getState().data;
const notices = (tab) => JSON.stringify(tab.messages.useMessages.getState());

async function tabWith(...files) {
  const tab = await testBrowser().openTab();
  await tab.previewer.open(files);
  await tab.previewer.choose({ target: "rent" });
  await tab.previewer.accept();
  return tab;
}

const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item) => orders(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));

test.each(
  orders(Object.keys(FILES)).flatMap((order) => [
    [order, false],
    [order, true],
  ]),
)("files opened as %j find their roles, accepted in turn: %s", async (order, isAccepted) => {
  const tab = await testBrowser().openTab();
  for (const key of order) {
    await tab.previewer.open([FILES[key]]);
    if (isAccepted) await tab.previewer.accept();
  }
  await tab.previewer.accept();
  expect(rolesIn(shown(tab))).toEqual({
    "train.csv": "train",
    "valid.csv": "validation",
    "test.csv": "test",
    "sample_submission.csv": "submission",
  });
  expect(tab.engines.filter(({ isClosed }) => !isClosed)).toHaveLength(1);
});

test("a test file joins the work without changing it, and an unrelated one starts afresh", async () => {
  const tab = await tabWith(rows("flats.csv", ALL, 40));
  tab.owner.edit({ problem: { ...tab.owner.edition.experiment.problem, target: "age", features: ["area"] } });
  tab.setRate(0.123);
  const { problem, runs } = tab.owner.edition.experiment;
  await tab.previewer.open([rows("new.csv", "Id,rent,area,age ", 5)]);
  await tab.previewer.accept();
  expect(rolesIn(shown(tab))).toEqual({ "flats.csv": "train", "new.csv": "test" });
  expect(tab.owner.edition.experiment).toMatchObject({ problem, runs });

  await tab.previewer.open([new File(["u,v\n1,2\n3,5\n4,9"], "test.csv")]);
  expect(rolesIn(tab.preview().data)).toEqual({ "test.csv": "train" });
});

test("a role can be changed, and a file removed", async () => {
  const tab = await testBrowser().openTab();
  await tab.previewer.open([rows("2014.csv", ALL, 40)]);
  await tab.previewer.open([rows("2015.csv", ALL, 9, 40)]);
  expect(tab.preview().data.summary.rowCount).toBe(49);
  await tab.previewer.rearrange((open) => withRole(open, "2014.csv", "test"));
  await tab.previewer.rearrange((open) => withRole(open, "2015.csv", "validation"));
  expect(tab.preview().error).toMatch(/nothing to train on/);
  await tab.previewer.rearrange((open) => withRole(open, "2014.csv", "train"));
  expect(rolesIn(tab.preview().data)).toEqual({ "2014.csv": "train", "2015.csv": "validation" });
  await tab.previewer.rearrange((open) => without(open, ["2015.csv"]));
  expect(tab.preview().files).toHaveLength(1);
});

test("predicting for another file is one step, which keeps the problem, the runs and the pins", async () => {
  const tab = await tabWith(FILES.train, FILES.test);
  tab.pin("before");
  const { experiment, pins } = tab.owner.edition;
  await tab.previewer.predictFor([rows("train.csv", "age,area", 3)]);
  expect(tab.preview()).toBeNull();
  expect(rolesIn(shown(tab))).toEqual({ "train.csv": "train", "new train.csv": "test" });
  expect({ ...tab.owner.edition.experiment, read: experiment.read }).toEqual(experiment);
  expect(tab.owner.edition.pins).toEqual(pins);
  await tab.autosaver.whenSaved();
  await tab.owner.undo();
  expect(shown(tab).summary.testTable.files).toEqual(["test.csv"]);
  await tab.owner.redo();
  await tab.autosaver.whenSaved();
  expect(shown(await tab.reload()).summary.testTable.count).toBe(3);
});

test("a file that lacks a feature is refused by name, and changes nothing", async () => {
  const tab = await tabWith(FILES.train, FILES.test);
  const { edition } = tab.owner;
  await tab.previewer.predictFor([rows("new.csv", "Id,area", 3)]);
  expect(notices(tab)).toContain("“new.csv” lacks the column “age”");
  expect(tab.owner.edition).toBe(edition);
  expect(tab.engines.filter(({ isClosed }) => !isClosed)).toHaveLength(1);
});

test("a test file in a zip can be replaced, by another zip too", async () => {
  const zipped = async (name, ...files) => {
    const entries = await Promise.all(files.map(async (file) => [file.name, await file.text()]));
    return new File([zip(Object.fromEntries(entries))], name);
  };
  const tab = await tabWith(await zipped("all.zip", FILES.train, FILES.test));
  for (const count of [3, 4]) {
    await tab.previewer.predictFor([await zipped("more.zip", rows("train.csv", ALL, count))]);
    expect(shown(tab).summary).toMatchObject({ rowCount: 40, testTable: { count, files: ["more.zip"] } });
  }
});

test("work of version 1 that joined train and test still does, and can then be given a test file", async () => {
  const files = [FILES.train, rows("test.csv", ALL, 9, 40)];
  const source = { kind: "files", files: files.map(({ name }) => ({ name })) };
  const { read } = migrated({ version: 1, source, experiment: {} }).experiment;
  const tab = await testBrowser().openTab();
  await tab.previewer.open(files);
  expect(tab.preview().data.summary.rowCount).toBe(40);
  await tab.previewer.reread(read);
  await tab.previewer.accept();
  await tab.previewer.predictFor([rows("test.csv", ALL, 3)]);
  expect(shown(tab).summary).toMatchObject({ rowCount: 49, testTable: { count: 3 } });
});

test("other data with a test's name opens alone", async () => {
  const tab = await tabWith(rows("flats.csv", "Id,rent,area,age,floor", 40));
  await tab.previewer.open([new File(["Id,area,age,glucose\n1,2,3,4\n2,4,1,5\n3,1,1,7"], "blood_test.csv")]);
  expect(rolesIn(tab.preview().data)).toEqual({ "blood_test.csv": "train" });
});

test.each([
  ["removed", (open) => without(open, ["flats.csv"])],
  [
    "set aside",
    (open) => withRole({ ...open, read: withRole(open, "flats.csv", "unused").read }, "test.csv", "train"),
  ],
])("work whose training file is %s in the preview stays saved as it was", async (_, change) => {
  const tab = await tabWith(rows("flats.csv", ALL, 40));
  const [before] = await tab.autosaver.list();
  await tab.previewer.open([rows("test.csv", ALL, 20, 40)]);
  expect(rolesIn(tab.preview().data)).toEqual({ "flats.csv": "train", "test.csv": "test" });
  await tab.previewer.rearrange(change);
  await tab.previewer.accept();
  expect(shown(tab).summary.rowCount).toBe(20);
  expect(await tab.autosaver.list()).toHaveLength(2);
  expect((await tab.autosaver.list()).find(({ id }) => id === before.id).json).toBe(before.json);
});

test.each(orders(["X_train", "y_train", "X_test"]))(
  "labels find their rows: %s, %s, %s",
  async (...order) => {
    const files = {
      X_train: rows("X_train.csv", "area,age", 40),
      y_train: rows("y_train.csv", "rent", 40),
      X_test: rows("X_test.csv", "area,age", 7, 40),
    };
    const tab = await testBrowser().openTab();
    for (const key of order) await tab.previewer.open([files[key]]);
    await tab.previewer.accept();
    expect(shown(tab).summary).toMatchObject({ rowCount: 40, testTable: { count: 7 } });
    expect(tab.owner.edition.experiment.problem.target).toBe("rent");
  },
);

test("accepting stores what was decided, and the work opens with it", async () => {
  const tab = await tabWith(...Object.values(FILES));
  const { decided } = tab.owner.edition.experiment.read;
  expect(decided).toMatchObject({ roles: rolesIn(shown(tab)), separator: ",", headerRow: 1 });
  await tab.autosaver.whenSaved();
  expect(shown(await tab.reload()).summary).toEqual(shown(tab).summary);
});

test("a change of sheet keeps the settings that still apply", async () => {
  const sheet = (...names) => [
    names,
    ...range(12).map((k) => names.map((_, column) => (k * (column + 3)) % 7)),
  ];
  const book = new File([workbook({ Old: sheet("a", "b", "y"), New: sheet("a", "c", "y") })], "book.xlsx");
  const tab = await testBrowser().openTab();
  await tab.previewer.open([book]);
  const columns = ["a", "b"].map((column) => ({ column, type: "category" }));
  await tab.previewer.reread({ columns, missing: ["6"], headerRow: 1 });
  await tab.previewer.changeSheet("New");
  expect(tab.preview().read).toEqual({ sheet: "New", columns: [columns[0]], missing: ["6"] });
  expect(tab.preview().data.summary.columns[0].role).toBe("category");
});

test("making the target a category changes the question", async () => {
  const tab = await testBrowser().openTab();
  await tab.previewer.open([
    new File([table("x,z,grade", 60, (k) => `${k % 11},${k % 7},${k % 3}`)], "a.csv"),
  ]);
  await tab.previewer.choose({ target: "grade" });
  await tab.previewer.accept();
  await tab.previewer.openCurrent();
  for (const [type, isAsked] of [
    ["category", true],
    ["number", false],
  ]) {
    await tab.previewer.reread({ columns: [{ column: "grade", type }] });
    const { obstacle, problem } = tab.preview().proposal;
    expect([obstacle, problem.target, problem.classes]).toEqual([null, "grade", isAsked]);
  }
});

test("a held file that joins older work is not trained on", async () => {
  const tab = await testBrowser().openTab();
  await tab.previewer.open([FILES.train]);
  await tab.previewer.reread({ legacyRules: true });
  await tab.previewer.accept();
  await tab.previewer.open([rows("holdout.csv", ALL, 9, 40)]);
  expect(rolesIn(tab.preview().data)).toEqual({ "train.csv": "train", "holdout.csv": "test" });
});
