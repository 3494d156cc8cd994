import { expect, test } from "vitest";
import { fileAddress, respelt } from "./address";

const RAW = "https://raw.githubusercontent.com/ml/course";
const SHEETS = "https://docs.google.com/spreadsheets";

test.each([
  [
    "https://github.com/ml/course/blob/main/data/my%20data.csv",
    `${RAW}/main/data/my%20data.csv`,
    "my data.csv",
  ],
  ["https://github.com/ml/course/blob/main/a.csv?plain=1#L3", `${RAW}/main/a.csv`, "a.csv"],
  ["http://www.github.com/ml/course/raw/refs/heads/main/a.zip", `${RAW}/refs/heads/main/a.zip`, "a.zip"],
  ["https://gist.github.com/ml/0a1b", "https://gist.githubusercontent.com/ml/0a1b/raw", "Gist"],
  [
    "https://gist.github.com/ml/0a#file-red-wine-csv-L2-L4",
    "https://gist.githubusercontent.com/ml/0a/raw/red-wine.csv",
    "red-wine.csv",
  ],
  [
    "https://gist.github.com/ml/0a/raw/9f/a.csv",
    "https://gist.githubusercontent.com/ml/0a/raw/9f/a.csv",
    "a.csv",
  ],
  [
    "https://www.dropbox.com/scl/fi/x1/caf%C3%A9.csv?rlkey=k&dl=0",
    "https://dl.dropboxusercontent.com/scl/fi/x1/caf%C3%A9.csv?rlkey=k&dl=0",
    "café.csv",
  ],
  ["https://dropbox.com/s/x1/a.csv", "https://dl.dropboxusercontent.com/s/x1/a.csv", "a.csv"],
  [`${SHEETS}/d/e/2PACX-1v/pubhtml`, `${SHEETS}/d/e/2PACX-1v/pub?output=csv`, "Google Sheet.csv"],
  [
    `${SHEETS}/u/1/d/e/2PACX-1v/pubhtml?gid=7&single=true`,
    `${SHEETS}/d/e/2PACX-1v/pub?gid=7&single=true&output=csv`,
    "Google Sheet.csv",
  ],
  [`${SHEETS}/d/e/2PACX-1v/pub?output=xlsx`, `${SHEETS}/d/e/2PACX-1v/pub?output=xlsx`, "Google Sheet.xlsx"],
  [
    `${SHEETS}/d/1Ab/edit?gid=0#gid=7`,
    `${SHEETS}/d/1Ab/export?gid=7&single=true&format=csv`,
    "Google Sheet.csv",
  ],
  [" https://example.org/100%.csv?key=1 ", "https://example.org/100%.csv?key=1", "100%.csv"],
  ["https://example.org/github.com/a/b/blob/c", "https://example.org/github.com/a/b/blob/c", "c"],
  ["https://example.org", "https://example.org/", "example.org"],
])("%s", (link, href, name) => {
  for (const given of [link, href]) {
    const found = fileAddress(given);
    expect([found.url.href, found.name]).toEqual([href, name]);
  }
});

test("a gist's list of files gives back the capitals and signs that its link lost", async () => {
  const files = { "Notes.md": {}, "Red Wine.v2.CSV": {} };
  const list = async (address: string) => (address === "https://api.github.com/gists/0a" ? { files } : {});
  const { url } = fileAddress("https://gist.github.com/ml/0a#file-red-wine-v2-csv");
  const found = await respelt(url, list);
  expect(fileAddress(found).name).toBe("Red Wine.v2.CSV");
  expect(await respelt(new URL(found), list)).toBeNull();
  expect(await respelt(url, () => Promise.reject(new Error("Offline")))).toBeNull();
  expect(await respelt(new URL(`${RAW}/main/a.csv`), list)).toBeNull();
});

test.each(["", "data.csv", "file:///data.csv", "javascript:alert(1)"])("“%s” is no web address", (text) => {
  expect(() => fileAddress(text)).toThrow("not a web address");
});
