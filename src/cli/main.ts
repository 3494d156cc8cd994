#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { InputError } from "../data/input-error";
import { fit } from "./fit";
import { DEFAULT_PORT, serve } from "./serve";

const USAGE = `downhill [--port N]
  Serves the playground on this computer (default port ${DEFAULT_PORT}; 0 picks a free one).

downhill fit FILE... [--settings JSON] [--export DIR]
  Trains without the page and prints one JSON object. With a "surface" in the settings, it takes no file.`;

async function main(): Promise<string> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      settings: { type: "string", default: "{}" },
      export: { type: "string" },
      port: { type: "string", default: String(DEFAULT_PORT) },
      help: { type: "boolean", short: "h" },
    },
  });
  const [command, ...paths] = positionals;
  if (values.help) return USAGE;
  if (command === "fit") return JSON.stringify(await fit(paths, values.settings, values.export));
  if (command) throw new InputError(`There is no command “${command}”. See downhill --help.`);
  if (!/^\d+$/.test(values.port) || Number(values.port) > 65535)
    throw new InputError("--port takes a number up to 65535.");
  // Relative to the bundle, bin/downhill.js.
  const app = fileURLToPath(new URL("../dist", import.meta.url));
  return `Downhill is at ${await serve(app, Number(values.port))}`;
}

main().then(console.log, (error: Error) => {
  console.error(`downhill: ${error.message.replace(/\s*\n\s*/g, " ")}`);
  process.exitCode = 1;
});
