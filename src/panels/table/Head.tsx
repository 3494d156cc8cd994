import { memo, type ReactNode } from "react";
import { SET_LABELS } from "../../problem/describe";
import { Term } from "../../ui/overlays/Term";
import type { Columns } from "./ScoreCells";

export const Head = memo(function Head({ columns, lossLabel }: Columns): ReactNode {
  const loss = lossLabel ? [{ key: "loss", label: lossLabel, set: "train" } as const] : [];
  return (
    <thead>
      <tr>
        <th scope="col" className="name-column">
          Run
        </th>
        <th scope="col" className="words finish-column">
          <Term of="finish">Finish line</Term>
        </th>
        <th scope="col" className="words status-column">
          Status
        </th>
        {[...loss, ...columns].map(({ key, label, set }) => (
          <th scope="col" className="score" key={key + set}>
            <Term of={key}>{label[0].toUpperCase() + label.slice(1)}</Term>
            {columns.length > 0 && <span className="of-set"> {SET_LABELS[set].toLowerCase()}</span>}
          </th>
        ))}
        <th scope="col" className="pin-column">
          <span className="unseen">Pin</span>
        </th>
      </tr>
    </thead>
  );
});
