import { groups } from "d3-array";
import type { Outline } from "./pipeline";

type Outlined = Outline["inputs"][number];

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const raised = (name: string, power: number): string =>
  power === 1 ? name : name + String(power).replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);

/** How many products of two to `degree` factors some numbers have. */
export function countProducts(numbers: number, degree: number): number {
  let upToDegree = 1;
  for (let d = 1; d <= degree; d++) upToDegree = (upToDegree * (numbers + d)) / d;
  return upToDegree - 1 - numbers;
}

/** Every product of the numeric inputs, in the order of scikit-learn's `PolynomialFeatures`: a², ab, b², a³… */
export function productsOf(inputs: Outlined[], degree: number): Outlined[] {
  const numbers = inputs.flatMap(({ term }, j) => (term.kind === "value" ? j : []));
  const products: number[][] = [];
  let layer = numbers.map((j) => [j]);
  for (let d = 2; d <= degree; d++) {
    layer = layer.flatMap((factors) =>
      numbers.filter((j) => j >= factors[d - 2]).map((j) => [...factors, j]),
    );
    products.push(...layer);
  }
  const isDerived = ([a, b, c]: number[]): boolean =>
    a === b &&
    c === undefined &&
    inputs.some(({ term, source }) => term.kind === "square" && source === inputs[a].source);
  return products
    .filter((factors) => !isDerived(factors))
    .map((factors) => {
      const label = groups(factors, (j) => j)
        .map(([j, same]) => raised(inputs[j].label, same.length))
        .join(" × ");
      const { source } = inputs[factors[0]];
      return { feature: label, source, lag: 0, term: { kind: "product", factors }, once: true, label };
    });
}
