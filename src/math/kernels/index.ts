// The files of this folder are AssemblyScript, which `npm run kernels` compiles to WebAssembly. Addresses and
// distances are in bytes, and a `v128` is a pair of numbers. Each kernel makes the same roundings, in the same order,
// as the plain loop that defines it in the folder above.

export { addProduct } from "./product";
export { addRows, addRowThenMultiply, multiplyRows } from "./rows";
export { multiplySymmetric } from "./symmetric";
