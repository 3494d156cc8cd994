import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { test as base, expect } from "@playwright/test";

const BINARY = process.env.DOWNHILL_WEBKIT ?? "/usr/lib/x86_64-linux-gnu/webkit2gtk-4.1/MiniBrowser";
const ENTER = "\uE007";
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

async function ask(url: string, body?: object, method = body ? "POST" : "GET") {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${url}: ${value.error}. ${value.message}`);
  return value;
}

const named = (name: string) =>
  `//*[@aria-label="${name}"] | //button[normalize-space()="${name}"] | //label[normalize-space()="${name}"]//input`;

/** A private window, handled over WebDriver by accessible names. */
class Window {
  constructor(private readonly session: string) {}

  send = (command: string, body?: object) => ask(`${this.session}/${command}`, body);
  open = (address = "") => this.send("url", { url: new URL(address, process.env.DOWNHILL_URL).href });
  run = (script: string) => this.send("execute/sync", { script, args: [] });

  private async find(xpath: string) {
    return `element/${Object.values(await this.send("element", { using: "xpath", value: xpath }))[0]}`;
  }

  async click(name: string) {
    await this.send(`${await this.find(`(${named(name)})[not(@disabled)]`)}/click`, {});
  }

  async keys(name: string, text: string) {
    await this.send(`${await this.find(named(name))}/value`, { text });
  }

  async type(name: string, text: string) {
    const { [ELEMENT]: id } = await this.send("element", { using: "xpath", value: named(name) });
    await this.send("execute/sync", {
      script: "arguments[0].focus(); arguments[0].select()",
      args: [{ [ELEMENT]: id }],
    });
    const actions = [...text, ENTER].flatMap((value) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value })),
    );
    await this.send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** Waits on what a table or a box shows. */
  expect = (name: string) =>
    expect.poll(async () => {
      const element = await this.find(`${named(name)} | //table[caption="${name}"]`);
      return (await this.send(`${element}/property/value`)) ?? this.send(`${element}/property/innerText`);
    });
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export const test = base.extend<{ webkit: Window }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  webkit: async ({}, use) => {
    const port = await freePort();
    const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
      env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
      detached: true,
      stdio: "ignore",
    });
    await once(driver, "spawn");
    try {
      const root = `http://127.0.0.1:${port}`;
      await expect(() => ask(`${root}/status`)).toPass();
      const alwaysMatch = {
        "webkitgtk:browserOptions": { binary: BINARY, args: ["--automation"] },
        timeouts: { implicit: 20_000 },
      };
      const { sessionId } = await ask(`${root}/session`, { capabilities: { alwaysMatch } });
      await use(new Window(`${root}/session/${sessionId}`));
      await ask(`${root}/session/${sessionId}`, undefined, "DELETE");
    } finally {
      process.kill(-Number(driver.pid));
    }
  },
});
