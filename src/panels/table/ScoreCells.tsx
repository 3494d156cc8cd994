import type { ReactNode } from "react";
import { formatFigure } from "../../math/format";
import type { SetScores } from "../../problem/model";
import { SET_NAMES, type SetName } from "../../problem/problem";

export interface Columns {
  /** The sets with an RMSE column, joined into one string so that unchanged rows need not render. */
  sets: string;
  /** The set that MAE and R² are given for. */
  detailed: SetName;
}

export function ScoreCells({
  loss,
  scores,
  sets,
  detailed,
}: Columns & { loss: number | null; scores: SetScores | null }): ReactNode {
  return (
    <>
      <Score>{formatFigure(loss)}</Score>
      {SET_NAMES.filter((set) => sets.includes(set)).map((set) => (
        <Score key={set}>{formatFigure(scores?.[set]?.rmse)}</Score>
      ))}
      <Score>{formatFigure(scores?.[detailed]?.mae)}</Score>
      <Score>{formatShare(scores?.[detailed]?.r2)}</Score>
    </>
  );
}

const formatShare = (share: number | null | undefined): string =>
  typeof share === "number" && share > -10
    ? (Math.round(1000 * share) / 1000).toFixed(3)
    : formatFigure(share, 3);

const Score = ({ children }: { children: string }): ReactNode => (
  <td className="score" translate="no">
    {children}
  </td>
);
