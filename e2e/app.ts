import { readFile } from "node:fs/promises";
import {
  test as base,
  type ConsoleMessage,
  expect,
  type Locator,
  type Page,
  type Request,
} from "@playwright/test";
import { putAside, reopen } from "./kept-tab";
import { FIRST_SCREEN, NINE_HOURS, NO_RUNS, opensAtOnce, SEATTLE } from "./links";

export { expect };

/** The playground as a user handles it. */
export class App {
  /** `isUsed`: the tab still shows an earlier test's work. */
  constructor(
    readonly page: Page,
    private isUsed = false,
  ) {}

  async open(address = "./") {
    const link = address === "./" ? FIRST_SCREEN : address;
    if (this.isUsed) await reopen(this.page, opensAtOnce(link) ? link : NO_RUNS);
    if (!this.isUsed || !opensAtOnce(link)) await this.page.goto(address);
    this.isUsed = false;
    await this.settled();
  }

  openNineHours = () => this.open(NINE_HOURS);
  openSeattle = () => this.open(SEATTLE);
  openEmpty = () => this.open(NO_RUNS);

  async openWith(...files: TestFile[]) {
    await this.openEmpty();
    await this.upload(...files);
  }

  async settled() {
    // Two frames let a change that was just made be noticed. Waiting in the page ends as soon as it can.
    await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      while (!document.querySelector("[data-settled=true]"))
        await new Promise((done) => setTimeout(done, 20));
    });
  }

  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });
  slider = (run: string) => this.page.getByRole("slider", { name: `Learning rate ${run}`, exact: true });
  rate = (run: string) => this.page.getByRole("textbox", { name: `Rate of ${run}`, exact: true });
  card = (run: string) => this.page.getByRole("group", { name: run, exact: true });
  figure = (name: string | RegExp) => this.page.getByRole("figure", { name, exact: true });
  curve = (run: string, figure = "Loss") => this.figure(figure).locator(`path[data-series="${run}"]`);
  table = () => this.page.getByRole("table", { name: "Runs" });
  row = (name: string) =>
    this.table()
      .getByRole("row")
      .filter({ has: this.page.getByRole("rowheader", { name, exact: true }) });
  problem = () => this.page.getByRole("region", { name: "Problem" });
  verdict = () => this.page.locator(".model-verdict");
  dataset = () => this.button(/^Dataset: /);
  dialog = () => this.page.getByRole("dialog");
  box = (name: string) => this.page.getByRole("textbox", { name, exact: true });
  menu = (name: string) => this.page.getByRole("combobox", { name, exact: true });

  async type(box: Locator, text: string) {
    await box.fill(text);
    await box.press("Enter");
    await this.settled();
  }

  async choose(menu: string, label: string) {
    await this.menu(menu).selectOption({ label });
    await this.settled();
  }

  /** Opens the ⋯ menu of a figure or a run. */
  async options(of: string) {
    const button = this.button(`Options for ${of}`);
    if ((await button.getAttribute("aria-expanded")) === "false") await button.click();
    await expect(this.page.locator(".menu-panel")).toBeVisible();
  }

  /** Chooses from a list in a figure's menu, and closes that again. */
  async chooseIn(figure: string, menu: string, label: string) {
    await this.options(figure);
    await this.choose(menu, label);
    await this.page.keyboard.press("Escape");
  }

  async rename(run: string, name: string) {
    await this.options(run);
    await this.type(this.box("Run name"), name);
    await this.page.keyboard.press("Escape");
  }

  async onRun(action: "Duplicate" | "Remove", run: string) {
    await this.options(run);
    await this.button(`${action} ${run}`).click();
  }

  async fork(how: "Continue at another rate" | "Branch into a new run") {
    await this.button(how).first().click();
  }

  async fromGallery(name: string) {
    await this.dataset().click();
    const gallery = this.page.getByRole("dialog", { name: "Gallery" });
    await gallery.getByRole("button", { name, exact: true }).first().click();
    await expect(gallery).toBeHidden();
  }

  async seattle() {
    await this.fromGallery("Seattle weather");
    await expect(this.problem()).toContainText("maximum temperature");
    await this.settled();
  }

  async tab(name: string) {
    await this.page.getByRole("tab", { name }).click();
  }

  async unfold(run: string) {
    await this.card(run).locator("summary").click();
    await expect(this.card(run).getByRole("combobox", { name: "Batch" })).toBeVisible();
  }

  async pick(...files: TestFile[]) {
    await this.page.getByLabel("Open CSV files").setInputFiles(files);
  }

  async accept() {
    await this.close("Use this data");
    await this.settled();
  }

  /** A dialog goes a moment after the click. Until then the page behind it is inert, and would lose what is typed. */
  async close(button = "Close") {
    await this.button(button).click();
    await expect(this.dialog()).toBeHidden();
  }

  async upload(...files: TestFile[]) {
    await this.pick(...files);
    await this.accept();
  }

  /** Presses on a slider's thumb and moves it, without letting go. */
  async grab(slider: Locator, pixels: number) {
    await slider.scrollIntoViewIfNeeded();
    const box = await slider.boundingBox();
    if (!box) throw new Error("The slider is not on screen.");
    const share = await slider.evaluate(
      (input: HTMLInputElement) => (+input.value - +input.min) / (+input.max - +input.min),
    );
    const [x, y] = [box.x + 9 + share * (box.width - 18), box.y + box.height / 2];
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + pixels, y, { steps: 8 });
  }

  async download(button: Locator) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async link() {
    await this.button("Share").click();
    const link = await this.box("Link").inputValue();
    await this.close();
    return link;
  }

  /** What the browser has stored so far. */
  stored() {
    return this.page.evaluate(async () => {
      const result = <T>(request: IDBRequest<T>) =>
        new Promise<T>((done) => request.addEventListener("success", () => done(request.result)));
      const db = await result(indexedDB.open("downhill"));
      const [projects, files] = await Promise.all(
        ["projects", "files"].map((store) => result(db.transaction(store).objectStore(store).getAll())),
      );
      db.close();
      return { projects: projects.map(({ json }) => json as string), files: files.length };
    });
  }

  /** Keeps the browser's storage busy, as a slow disk or another tab's large file does, until the result is called. */
  async stallStorage() {
    const stall = await this.page.evaluateHandle(async () => {
      const opening = indexedDB.open("downhill");
      await new Promise((done) => opening.addEventListener("success", done));
      const projects = opening.result.transaction("projects", "readwrite").objectStore("projects");
      const stall = { isOver: false };
      const keepBusy = () => stall.isOver || projects.count().addEventListener("success", keepBusy);
      keepBusy();
      return stall;
    });
    return () => stall.evaluate((state) => Object.assign(state, { isOver: true }));
  }

  async saved(text: string) {
    await expect.poll(async () => (await this.stored()).projects.join()).toContain(text);
  }
}

export interface TestFile {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export const file = (name: string, content: string | Uint8Array): TestFile => ({
  name,
  mimeType: "text/csv",
  buffer: Buffer.from(content),
});

const appOn = (page: Page) => new App(page, page.url() !== "about:blank");

interface Fixtures {
  app: App;
  /** Someone else, in a browser profile of their own. */
  stranger: () => Promise<App>;
  /** The errors and the addresses on other hosts that a test expects. */
  allowed: RegExp;
  takeTab: (user: string) => Promise<Page>;
}

export const test = base.extend<Fixtures, { keptTabs: Map<string, Page> }>({
  // This skips the first visit's race.
  reducedMotion: "reduce",
  allowed: [/$^/, { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  keptTabs: [({}, use) => use(new Map()), { scope: "worker" }],

  /** A test tagged @cold starts in an empty profile, and so does any outside Chromium. The others must `open` first. */
  takeTab: async ({ browser, browserName, keptTabs, viewport, colorScheme }, use, { tags }) => {
    const isCold = tags.includes("@cold") || browserName !== "chromium";
    const taken = new Map<string, Page>();
    await use(async (user) => {
      const kept = isCold ? undefined : keptTabs.get(user);
      await kept?.setViewportSize(viewport);
      await kept?.emulateMedia({ colorScheme });
      taken.set(user, kept ?? (await (await browser.newContext()).newPage()));
      return taken.get(user);
    });
    for (const [user, page] of taken) {
      if (isCold) await page.context().close();
      else keptTabs.set(user, await putAside(page));
    }
  },
  page: async ({ takeTab }, use) => use(await takeTab("owner")),
  context: ({ page }, use) => use(page.context()),
  stranger: ({ takeTab }, use) => use(async () => appOn(await takeTab("stranger"))),

  /** Every test also checks that the page logged no error, asked nothing of other hosts, and shows no NaN. */
  app: async ({ page, baseURL, allowed }, use) => {
    const faults: string[] = [];
    const onConsole = (message: ConsoleMessage) => message.type() === "error" && faults.push(message.text());
    const onError = (error: Error) => faults.push(String(error));
    const onRequest = (request: Request) =>
      /^http/.test(request.url()) && !request.url().startsWith(String(baseURL)) && faults.push(request.url());
    page.on("console", onConsole).on("pageerror", onError).on("request", onRequest);
    await use(appOn(page));
    page.off("console", onConsole).off("pageerror", onError).off("request", onRequest);
    expect(faults.filter((fault) => !allowed.test(fault))).toEqual([]);
    expect(await page.locator("body").innerText()).not.toMatch(
      /\bNaN\b|undefined|Infinity|could not be shown/,
    );
  },
});
