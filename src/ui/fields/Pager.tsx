import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "../../math/format";
import { IconButton } from "./controls";

interface Props {
  /** The first row in view, from 0. */
  from: number;
  size: number;
  count: number;
  onPage(page: number): void;
}

/** Turns the pages of a table's rows. */
export const Pager = ({ from, size, count, onPage }: Props): ReactNode => (
  <div className="row muted">
    <span className="push">{`${formatCount(from + 1)}–${formatCount(Math.min(count, from + size))} of ${formatCount(count)}`}</span>
    <IconButton
      icon={ChevronLeft}
      label="Previous rows"
      disabled={from === 0}
      onClick={() => onPage(from / size - 1)}
    />
    <IconButton
      icon={ChevronRight}
      label="Next rows"
      disabled={from + size >= count}
      onClick={() => onPage(from / size + 1)}
    />
  </div>
);
