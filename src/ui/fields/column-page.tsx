import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCount } from "../../math/format";
import { IconButton } from "./controls";

/** A page of a table's columns, as thousands would take seconds to draw, and the control that turns it. */
export function useColumnPage<Item>(items: Item[], size: number): { page: Item[]; pager: ReactNode } {
  const [wanted, setStart] = useState(0);
  const start = wanted < items.length ? wanted : 0;
  const page = items.slice(start, start + size);
  const end = start + page.length;
  const pager = items.length > size && (
    <span className="row muted">
      <IconButton
        icon={ChevronLeft}
        label="Earlier columns"
        disabled={start === 0}
        onClick={() => setStart(start - size)}
      />
      {`Columns ${formatCount(start + 1)} to ${formatCount(end)} of ${formatCount(items.length)}`}
      <IconButton
        icon={ChevronRight}
        label="Later columns"
        disabled={end === items.length}
        onClick={() => setStart(end)}
      />
    </span>
  );
  return { page, pager };
}
