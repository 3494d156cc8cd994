import type { ReactNode } from "react";
import type { Printed } from "../../check/printed/columns";
import { formatCount } from "../../math/format";
import { shorten } from "../../ui/chart/axis";
import { asOptions, Select } from "../../ui/fields/controls";

interface Props {
  columns: Printed[];
  printed: Printed;
  onChoose(name: string): void;
}

const FIRST_FEW = 3;

/** Which numbers were taken for the losses, and the other columns that could be. */
export function TakenNumbers({ columns, printed, onChoose }: Props): ReactNode {
  const { name, texts, epochs } = printed;
  const last = texts.length - 1;
  const shown = [...texts.slice(0, Math.min(FIRST_FEW, last)).keys(), last];
  return (
    <section className="taken" aria-label="Numbers taken">
      <div className="row">
        {formatCount(texts.length)} {last === 0 ? "loss" : "losses"} taken
        {columns.length > 1 && (
          <>
            {" from "}
            <Select
              aria-label="Column of losses"
              translate="no"
              value={name}
              options={asOptions(columns.map((column) => column.name))}
              onChange={onChoose}
            />
          </>
        )}
      </div>
      <table>
        <thead>
          <tr>
            <th scope="col">{epochs ? "Epoch" : "Place"}</th>
            <th scope="col">Loss</th>
          </tr>
        </thead>
        <tbody translate="no">
          {shown.map((k) => (
            <tr key={k} className={k > FIRST_FEW ? "after-gap" : undefined}>
              <td>{formatCount(epochs?.[k] ?? k + 1)}</td>
              <td>{shorten(texts[k], 24)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
