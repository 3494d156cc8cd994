import { range } from "d3-array";
import { copy } from "../../../math/heap";
import { allRows, type Matrix, type Rows } from "../../../math/matrix";
import type { Span } from "../../objectives/objective";
import type { RunSettings } from "../../run-settings";
import { startingWeights } from "../../start";
import { BAND, type Model, type NetworkSettings, type OutputScale } from "../model";
import { ACTIVATIONS, type Activation } from "./activations";
import { Layer } from "./layer";

/** A multilayer perceptron: hidden layers that sum and bend, and a last layer that only sums. */
export class Network implements Model {
  readonly shape: number[];
  readonly size: number;
  readonly outputs: number;
  readonly penalised: Span[];
  private readonly layers: Layer[] = [];
  private readonly last: Layer;
  private readonly activation: Activation;

  constructor(
    readonly settings: NetworkSettings,
    private readonly inputNames: string[],
    readonly outputScale: OutputScale,
    /** For each output: the best constant, and its name. */
    private readonly baselines: number[],
    private readonly outputNames = ["output"],
  ) {
    const { layers } = this;
    this.outputs = baselines.length;
    this.shape = [inputNames.length, ...settings.hidden, this.outputs];
    for (const [k, units] of this.shape.slice(1).entries())
      layers.push(new Layer(this.shape[k], units, layers.at(-1)?.end ?? 0));
    this.last = layers[layers.length - 1];
    this.size = this.last.end;
    this.penalised = layers.flatMap(({ start, end, width }) =>
      range(start, end, width).map((bias): Span => [bias + 1, bias + width]),
    );
    this.activation = ACTIVATIONS[settings.activation];
  }

  forward(x: Matrix, rows: Rows, weights: Float64Array, outputs: Float64Array): void {
    const { layers, last, activation, outputScale } = this;
    const count = rows.to - rows.from;
    this.takeIn(x, rows);
    for (let depth = 0; depth < layers.length - 1; depth++) {
      const { sums, units } = layers[depth];
      const { inputs } = layers[depth + 1];
      layers[depth].sum(count, weights);
      activation.apply(sums, inputs, count, units);
    }
    last.sum(count, weights);
    for (let k = 0; k < count * last.units; k++)
      outputs[k] = outputScale.centre + outputScale.spread * last.sums[k];
  }

  /** Backpropagation: the chain rule, from the last layer to the first. */
  backward(
    _x: Matrix,
    rows: Rows,
    weights: Float64Array,
    outputSlopes: Float64Array,
    gradient: Float64Array,
  ): void {
    const { layers, last, activation, outputScale } = this;
    const count = rows.to - rows.from;
    for (let k = 0; k < count * last.units; k++) last.slopes[k] = outputScale.spread * outputSlopes[k];
    for (let depth = layers.length - 1; depth > 0; depth--) {
      const { inputs } = layers[depth];
      const { slopes, units } = layers[depth - 1];
      layers[depth].addGradient(count, gradient);
      layers[depth].passBack(count, weights, slopes);
      activation.passBack(inputs, slopes, count, units);
    }
    layers[0].addGradient(count, gradient);
  }

  /** A random weight is smaller where there are more to add up, so that every sum starts at about the same size. */
  start(init: RunSettings["init"], seed: number): Float64Array {
    const weights = startingWeights({ init }, this.size, seed);
    const { centre, spread } = this.outputScale;
    if (init === "baseline")
      for (const [k, baseline] of this.baselines.entries())
        weights[this.last.start + k * this.last.width] = spread && (baseline - centre) / spread;
    if (init === "random")
      for (const { start, end, inputCount } of this.layers)
        for (let j = start; j < end; j++) weights[j] /= Math.sqrt(inputCount);
    return weights;
  }

  responses(x: Matrix, weights: Float64Array): Float64Array[][] {
    const found = this.settings.hidden.map((units) => range(units).map(() => new Float64Array(x.height)));
    const outputs = new Float64Array(BAND * this.last.units);
    for (const band = allRows(x.height); band.from < x.height; band.from = band.to) {
      band.to = Math.min(x.height, band.from + BAND);
      this.forward(x, band, weights, outputs);
      for (const [depth, { inputs, width }] of this.layers.slice(1).entries())
        for (const [unit, values] of found[depth].entries())
          for (let k = band.from; k < band.to; k++) values[k] = inputs[(k - band.from) * width + 1 + unit];
    }
    return found;
  }

  weightNames(): string[] {
    const hidden = this.settings.hidden.map((units, depth) =>
      range(units).map((unit) => `unit ${depth + 1}.${unit + 1}`),
    );
    const names = [this.inputNames, ...hidden, this.outputNames];
    return names
      .slice(1)
      .flatMap((units, depth) =>
        units.flatMap((unit) => [`bias of ${unit}`, ...names[depth].map((input) => `${input} → ${unit}`)]),
      );
  }

  /** The inputs are the design matrix's last columns, with or without a column of ones before them. */
  private takeIn({ data, width: stride }: Matrix, { order, from, to }: Rows): void {
    const { inputs, inputCount, width } = this.layers[0];
    for (let k = from, count = 1; k < to; k += count) {
      // With that column, rows that follow one another can be copied as one.
      for (count = 1; stride === width && k + count < to && order[k + count] === order[k] + count; ) count++;
      copy(data, (order[k] + 1) * stride - inputCount, count * width - 1, inputs, (k - from) * width + 1);
    }
  }
}
