import "@tensorflow/tfjs-backend-cpu";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import plain from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm.wasm?url";
import simd from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url";
import threaded from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-threaded-simd.wasm?url";
import * as tf from "@tensorflow/tfjs-core";
import { range } from "d3-array";
import type { Examples } from "../../src/problem/problem";
import type { Task } from "../../src/training/task";
import { time } from "../browser/stopwatch";
import type { Timing, Workload } from "../data/workload";

setWasmPaths({
  "tfjs-backend-wasm.wasm": plain,
  "tfjs-backend-wasm-simd.wasm": simd,
  "tfjs-backend-wasm-threaded-simd.wasm": threaded,
});
tf.enableProdMode();

type Batch = { x: tf.Tensor; transposed: tf.Tensor; y: tf.Tensor };
type Tensors = { whole: Batch; batches: Batch[] };

/** Batches are cut and transposed ahead of time, which a run without shuffling allows. */
function upload({ x: { data, height, width }, y }: Examples, size: Workload["batch"]): Tensors {
  const cut = (from: number, count: number): Batch => {
    const to = Math.min(height, from + count);
    const x = tf.tensor(new Float32Array(data.subarray(from * width, to * width)), [to - from, width]);
    return {
      x,
      transposed: tf.transpose(x),
      y: tf.tensor(new Float32Array(y.subarray(from, to)), [1, to - from]),
    };
  };
  const whole = cut(0, height);
  return {
    whole,
    batches: size === "full" ? [whole] : range(0, height, size).map((from) => cut(from, size)),
  };
}

/** Vectors are rows, so the data is always a product's right-hand side, which the WASM backend keeps packed. */
const residualsOf = ({ transposed, y }: Batch, weights: tf.Tensor): tf.Tensor =>
  tf.sub(tf.matMul(weights, transposed), y);

const lossOf = (residuals: tf.Tensor): number => tf.mean(tf.square(residuals)).dataSync()[0];

/** With the gradient written by hand, which is several times faster than automatic differentiation. */
function train({ whole, batches }: Tensors, { optimizer, rate, epochs }: Workload): number {
  let state: tf.Tensor[] = range(2).map(() => tf.zeros([1, whole.transposed.shape[0]]));
  const step = (batch: Batch, [weights, squares]: tf.Tensor[]): tf.Tensor[] => {
    const residuals = residualsOf(batch, weights);
    // A full batch has the epoch's loss at hand. Smaller ones are spared the extra pass that Downhill makes.
    if (batch === whole) lossOf(residuals);
    const pull = tf.matMul(residuals, batch.x);
    const share = 2 / batch.y.size;
    if (optimizer === "gd") return [tf.sub(weights, tf.mul(pull, rate * share))];
    const gradient = tf.mul(pull, share);
    const summed = tf.add(squares, tf.square(gradient));
    return [tf.sub(weights, tf.div(tf.mul(gradient, rate), tf.add(tf.sqrt(summed), 1e-10))), summed];
  };
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const batch of batches) {
      const before = state;
      state = tf.tidy(() => step(batch, before));
      tf.dispose(before);
    }
  }
  const loss = tf.tidy(() => lossOf(residualsOf(whole, state[0])));
  tf.dispose(state);
  return loss;
}

/** Likewise for one hidden layer, from Downhill's own start, with fused operations. The column of ones carries its biases. */
function trainNetwork({ whole, batches }: Tensors, { rate, epochs }: Workload, { model }: Task): number {
  const [inputs, units] = model.shape ?? [];
  const { centre = 0, spread = 1 } = model.outputScale ?? {};
  const start = new Float32Array(model.start("random", 0));
  let state = tf.tidy(() => {
    const first = tf.transpose(tf.tensor(start.subarray(0, units * (1 + inputs)), [units, 1 + inputs]));
    const last = start.subarray(units * (1 + inputs));
    return [first, tf.tensor(last.slice(1), [units, 1]), tf.tensor(last.slice(0, 1))];
  });
  const scaled = new Map(
    [whole, ...batches].map((batch) => [
      batch,
      tf.tidy(() => tf.div(tf.sub(tf.transpose(batch.y), centre), spread)),
    ]),
  );
  const forward = (batch: Batch, [w, v, c]: tf.Tensor[]): tf.Tensor[] => {
    const hidden = tf.fused.matMul({ a: batch.x, b: w, activation: "relu" });
    return [hidden, tf.sub(tf.fused.matMul({ a: hidden, b: v, bias: c }), scaled.get(batch) ?? 0)];
  };
  const step = (batch: Batch, before: tf.Tensor[]): tf.Tensor[] => {
    const [hidden, residuals] = forward(batch, before);
    const outer = tf.mul(residuals, (2 * rate * spread * spread) / batch.y.size);
    const inner = tf.mul(tf.matMul(outer, tf.reshape(before[1], [1, units])), tf.step(hidden));
    const moves = [
      tf.matMul(batch.transposed, inner),
      tf.reshape(tf.matMul(tf.reshape(outer, [1, -1]), hidden), [units, 1]),
      tf.sum(outer, 0),
    ];
    return before.map((part, k) => tf.sub(part, moves[k]));
  };
  let loss = NaN;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const batch of batches) {
      const before = state;
      state = tf.tidy(() => step(batch, before));
      tf.dispose(before);
    }
    // Both sides give the loss over all rows after every epoch. A full batch has found it on the way.
    if (batches.length > 1 || epoch === epochs - 1)
      loss = tf.tidy(() => spread * spread * lossOf(forward(whole, state)[1]));
  }
  tf.dispose([...state, ...scaled.values()]);
  return loss;
}

/** Likewise for softmax regression. Both sides give the loss over all rows after every epoch. */
function trainSoftmax({ whole, batches }: Tensors, { rate, epochs }: Workload, { model }: Task): number {
  const oneHot = ({ y }: Batch): tf.Tensor =>
    tf.cast(tf.oneHot(tf.cast(tf.reshape(y, [-1]), "int32"), model.outputs), "float32");
  const answers = new Map([whole, ...batches].map((batch) => [batch, tf.tidy(() => oneHot(batch))]));
  let weights: tf.Tensor = tf.zeros([whole.transposed.shape[0], model.outputs]);
  let loss = NaN;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const batch of batches) {
      const before = weights;
      weights = tf.tidy(() => {
        const misses = tf.sub(tf.softmax(tf.matMul(batch.x, before)), answers.get(batch) ?? 0);
        return tf.sub(before, tf.matMul(batch.transposed, tf.mul(misses, rate / batch.y.size)));
      });
      before.dispose();
    }
    const logs = (): tf.Tensor =>
      tf.mul(tf.log(tf.softmax(tf.matMul(whole.x, weights))), answers.get(whole) ?? 0);
    loss = tf.tidy(() => -tf.sum(logs()).dataSync()[0] / whole.y.size);
  }
  tf.dispose([weights, ...answers.values()]);
  return loss;
}

async function timeOn(backend: string, task: Task, workload: Workload): Promise<Timing> {
  const examples = task.problem.sets.train;
  if (!(await tf.setBackend(backend)))
    throw new Error(`TensorFlow.js could not start its ${backend} backend.`);
  const ready = upload(examples, workload.batch);
  const timing = time(`TensorFlow.js ${tf.version_core}, ${backend}`, () => {
    const tensors = workload.withSetUp ? upload(examples, workload.batch) : ready;
    const trainer = workload.units ? trainNetwork : task.model.outputs > 1 ? trainSoftmax : train;
    const loss = trainer(tensors, workload, task);
    if (tensors !== ready) tf.dispose(tensors);
    return loss;
  });
  tf.dispose(ready);
  return timing;
}

/** On whichever backend does a hundredth of the work faster. */
export async function timeTensorflow(task: Task, workload: Workload): Promise<Timing> {
  const trial = { ...workload, epochs: Math.ceil(workload.epochs / 100), withSetUp: false };
  const wasm = await timeOn("wasm", task, trial);
  const cpu = await timeOn("cpu", task, trial);
  return timeOn(wasm.ms < cpu.ms ? "wasm" : "cpu", task, workload);
}
