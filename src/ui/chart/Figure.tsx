import { memo, type ReactNode, type RefObject, useRef } from "react";
import { ErrorText } from "../controls";
import { type Mark, Swatch } from "../Swatch";
import type { Stroke } from "../strokes";
import { useAttempt } from "../use-attempt";
import "./chart.css";

export interface LegendItem {
  name: string;
  stroke: Stroke;
  mark?: Mark;
}

interface Props {
  title: string;
  controls?: ReactNode;
  legend?: LegendItem[];
  /** What the picture leaves out, or how to read it. */
  note?: ReactNode;
  /** Null when there is nothing to wait for. */
  progress?: number | null;
  zoom?: ReactNode;
  className?: string;
  guide?: string;
  children: ReactNode;
}

/** A chart with its title, controls, legend and note, which can be saved as a picture. */
export function Figure({
  title,
  controls,
  legend = [],
  note,
  progress = null,
  zoom,
  className = "",
  guide,
  children,
}: Props): ReactNode {
  const figure = useRef<HTMLElement>(null);
  return (
    <figure ref={figure} className={`figure ${className}`} aria-label={title} data-guide={guide}>
      <div className="figure-head">
        <h2>{title}</h2>
        {progress !== null && <progress aria-label={`Computing ${title}`} value={progress} />}
        <div className="figure-controls">{controls}</div>
      </div>
      {children}
      <ul className="legend">
        {legend.map((item) => (
          <LegendEntry key={item.name + item.stroke.color} {...item} />
        ))}
      </ul>
      <div className="figure-foot">
        <p className="figure-note">{note}</p>
        <span className="figure-tools">
          {zoom}
          <SaveButtons figure={figure} title={title} />
        </span>
      </div>
    </figure>
  );
}

const LegendEntry = memo(function LegendEntry({ name, stroke, mark }: LegendItem): ReactNode {
  return (
    <li>
      <Swatch stroke={stroke} mark={mark} />
      {name}
    </li>
  );
});

const SaveButtons = memo(function SaveButtons({
  figure,
  title,
}: {
  figure: RefObject<HTMLElement | null>;
  title: string;
}): ReactNode {
  const { attempt, error } = useAttempt();
  const save = (format: "svg" | "png"): Promise<void> =>
    attempt(async () => {
      const { saveFigure } = await import("./save-figure");
      if (figure.current) await saveFigure(figure.current, title, format);
    });
  const buttons = (["svg", "png"] as const).map((format) => (
    <button
      key={format}
      type="button"
      className="save-figure"
      aria-label={`Save as ${format.toUpperCase()}`}
      title={`Save as ${format.toUpperCase()}`}
      onClick={() => save(format)}
    >
      {format.toUpperCase()}
    </button>
  ));
  return (
    <>
      {buttons}
      <ErrorText>{error}</ErrorText>
    </>
  );
});

/** Stands where a plot would, when there is none to draw. */
export const NoPlot = ({ children }: { children: ReactNode }): ReactNode => (
  <p className="plot no-plot muted">{children}</p>
);

/** A line of a tooltip. */
export const Reading = ({ name, stroke, values }: LegendItem & { values: string[] }): ReactNode => (
  <tr>
    <th>
      <Swatch stroke={stroke} /> {name}
    </th>
    <td>{values[0]}</td>
    {values.length > 1 && <td>{values[1]}</td>}
  </tr>
);
