import type { ReactNode } from "react";
import { formatFigure, formatShare } from "../../math/format";
import type { SetScores } from "../../problem/model";
import type { SetName } from "../../problem/problem";
import type { Metric } from "../../training/targets/target";

export interface Column extends Metric {
  set: SetName;
}

export interface Columns {
  columns: Column[];
  /** What the loss is called; null where it would only repeat the training log loss. */
  lossLabel: string | null;
}

function formatScore(score: number | null | undefined, { key, isShare }: Metric): string {
  if (typeof score !== "number") return formatFigure(score);
  if (isShare) return formatShare(score);
  if (key !== "r2") return formatFigure(score);
  return score > -10 ? (Math.round(1000 * score) / 1000).toFixed(3) : formatFigure(score, 3);
}

export function ScoreCells({
  loss,
  scores,
  columns,
  lossLabel,
}: Columns & { loss: number | null; scores: SetScores | null }): ReactNode {
  const texts = columns.map((column) => formatScore(scores?.[column.set]?.[column.key], column));
  return (lossLabel ? [formatFigure(loss), ...texts] : texts).map((text, k) => (
    <td key={k} className="score" translate="no">
      {text}
    </td>
  ));
}
