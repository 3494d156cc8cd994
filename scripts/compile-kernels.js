// Compiles src/math/kernels into a module that holds the bytes, so that the page, Node and the tests load it alike.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import asc from "assemblyscript/asc";

const math = fileURLToPath(new URL("../src/math/", import.meta.url));
const options = "-O3 --enable simd --runtime stub --importMemory --noExportMemory --disableWarning 112";

const { error } = await asc.main(
  ["kernels/index.ts", "--baseDir", math, "-o", "wasm", ...options.split(" ")],
  {
    stderr: process.stderr,
    writeFile(_name, bytes) {
      const code = `export const KERNELS = new Uint8Array([${bytes}]);`;
      writeFileSync(`${math}compiled-kernels.ts`, `// Written by \`npm run kernels\`.\n${code}\n`);
    },
  },
);
if (error) throw error;
