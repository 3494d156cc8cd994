import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import send from "send";
import { InputError } from "../data/input-error";

/** Saved work belongs to an address, so the default port never changes. */
export const DEFAULT_PORT = 4817;

/** Serves the built app on loopback and returns its address. */
export async function serve(folder: string, port: number): Promise<string> {
  if (!existsSync(join(folder, "index.html")))
    throw new InputError("The app is not built. Run: npm run build");
  const server = createServer((request, response) => {
    send(request, request.url?.split("?")[0] ?? "/", { root: folder }).pipe(response);
  }).listen(port, "127.0.0.1");
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE"
      ? new InputError(`Port ${port} is in use. Choose another with --port.`)
      : error;
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
