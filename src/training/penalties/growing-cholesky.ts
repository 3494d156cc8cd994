/** Added to the diagonal, so that a column that the others explain still has a pivot. */
const JITTER = 1e-12;

/** Cholesky's factor L of a symmetric matrix with ones on its diagonal, kept up to date as columns come and go. */
export class GrowingCholesky {
  /** Row k of L, as far as the diagonal. */
  private readonly rows: Float64Array[] = [];

  /** Adds a last column, given its entries against the columns so far. */
  append(entries: Float64Array): void {
    const row = new Float64Array(entries.length + 1);
    row.set(entries);
    this.forward(row);
    const explained = sumOfProducts(row, row, entries.length);
    row[entries.length] = Math.sqrt(Math.max(0, 1 - explained) + JITTER);
    this.rows.push(row);
  }

  /** Each later row then reaches one place past the diagonal, which a rotation clears. */
  remove(place: number): void {
    const { rows } = this;
    rows.splice(place, 1);
    for (let k = place; k < rows.length; k++) {
      const [a, b] = [rows[k][k], rows[k][k + 1]];
      const length = Math.sqrt(a * a + b * b);
      const [cos, sin] = [a / length, b / length];
      for (let i = k; i < rows.length; i++) {
        const row = rows[i];
        const left = row[k];
        row[k] = cos * left + sin * row[k + 1];
        row[k + 1] = cos * row[k + 1] - sin * left;
      }
    }
  }

  /** Turns `vector` into the x with L · Lᵀ · x = vector. */
  solve(vector: Float64Array): Float64Array {
    this.forward(vector);
    for (let k = this.rows.length - 1; k >= 0; k--) {
      const row = this.rows[k];
      const value = vector[k] / row[k];
      vector[k] = value;
      for (let j = 0; j < k; j++) vector[j] -= value * row[j];
    }
    return vector;
  }

  private forward(vector: Float64Array): void {
    const { rows } = this;
    for (let k = 0; k < rows.length; k++)
      vector[k] = (vector[k] - sumOfProducts(rows[k], vector, k)) / rows[k][k];
  }
}

/** Two sums, which the processor can work on side by side. */
function sumOfProducts(a: Float64Array, b: Float64Array, count: number): number {
  let [even, odd] = [0, count % 2 === 1 ? a[count - 1] * b[count - 1] : 0];
  for (let j = 1; j < count; j += 2) {
    even += a[j - 1] * b[j - 1];
    odd += a[j] * b[j];
  }
  return even + odd;
}
