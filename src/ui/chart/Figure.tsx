import { Maximize2, Minimize2 } from "lucide-react";
import { memo, type ReactNode, type RefObject, useId, useRef } from "react";
import { Button, ErrorText, IconButton } from "../fields/controls";
import { Menu } from "../overlays/Menu";
import { type Mark, Swatch } from "../Swatch";
import type { Stroke } from "../strokes";
import { useAttempt } from "../use-attempt";
import { Verbatim } from "../Verbatim";
import { enlarge, useIsEnlarged } from "./enlarged";
import "./chart.css";

export interface LegendItem {
  name: string;
  stroke: Stroke;
  mark?: Mark;
}

interface Props {
  title: string;
  /** A few words after the title, such as which examples are drawn. */
  subtitle?: string;
  /** These and `zoom` go in the figure's menu. */
  controls?: ReactNode;
  zoom?: ReactNode;
  legend?: LegendItem[];
  /** The plot names its own curves, so only a saved picture has the legend. */
  labelled?: boolean;
  /** What the picture leaves out, or how to read it. */
  note?: ReactNode;
  /** Links that follow the note, on screen only. */
  actions?: ReactNode;
  /** Null when there is nothing to wait for. */
  progress?: number | null;
  className?: string;
  guide?: string;
  children: ReactNode;
}

/** A chart with its title, menu, legend and note, which can be enlarged or saved as a picture. */
export function Figure({
  title,
  subtitle,
  controls,
  zoom,
  legend = [],
  labelled,
  note,
  actions,
  progress = null,
  className = "",
  guide,
  children,
}: Props): ReactNode {
  const figure = useRef<HTMLElement>(null);
  const id = useId();
  const isEnlarged = useIsEnlarged(guide ?? id);
  return (
    <figure
      ref={figure}
      className={`figure ${className} ${isEnlarged ? "enlarged" : ""}`}
      aria-label={title}
      data-guide={guide}
    >
      <div className="figure-head">
        <h2>{title}</h2>
        {subtitle && <span className="figure-subtitle">{subtitle}</span>}
        {progress !== null && <progress aria-label={`Computing ${title}`} value={progress} />}
        <div className="figure-tools">
          <Menu label={`Options for ${title}`} guide={guide && `${guide}-menu`}>
            {controls}
            {zoom && (
              <span className="menu-row">
                <span>Zoom</span>
                {zoom}
              </span>
            )}
            <SaveButtons figure={figure} title={subtitle ? `${title}, ${subtitle}` : title} name={title} />
          </Menu>
          <IconButton
            className="enlarge"
            icon={isEnlarged ? Minimize2 : Maximize2}
            label={`${isEnlarged ? "Shrink" : "Enlarge"} ${title}`}
            onClick={() => enlarge(isEnlarged ? null : (guide ?? id))}
          />
        </div>
      </div>
      {children}
      <div className="figure-foot">
        <ul className="legend" hidden={labelled || legend.length === 0}>
          {legend.map((item) => (
            <LegendEntry key={item.name + item.stroke.color} {...item} />
          ))}
        </ul>
        <p className="figure-note">
          {note} {actions && <span data-screen-only>{actions}</span>}
        </p>
      </div>
    </figure>
  );
}

const LegendEntry = memo(function LegendEntry({ name, stroke, mark }: LegendItem): ReactNode {
  return (
    <li>
      <Swatch stroke={stroke} mark={mark} />
      <Verbatim>{name}</Verbatim>
    </li>
  );
});

interface SaveProps {
  figure: RefObject<HTMLElement | null>;
  title: string;
  /** Of the file. */
  name: string;
}

function SaveButtons({ figure, title, name }: SaveProps): ReactNode {
  const { attempt, error } = useAttempt();
  const save = (format: "svg" | "png"): Promise<void> =>
    attempt(async () => {
      const { saveFigure } = await import("./save-figure");
      if (figure.current) await saveFigure(figure.current, title, name, format);
    });
  return (
    <>
      <span className="menu-row">
        <span>Save as</span>
        {(["svg", "png"] as const).map((format) => (
          <Button key={format} aria-label={`Save as ${format.toUpperCase()}`} onClick={() => save(format)}>
            {format.toUpperCase()}
          </Button>
        ))}
      </span>
      <ErrorText>{error}</ErrorText>
    </>
  );
}

/** Stands where a plot would, when there is none to draw. */
export const NoPlot = ({ children }: { children: ReactNode }): ReactNode => (
  <p className="plot no-plot muted">{children}</p>
);

/** A line of a tooltip. */
export const Reading = ({ name, stroke, values }: LegendItem & { values: string[] }): ReactNode => (
  <tr>
    <th>
      <Swatch stroke={stroke} /> <Verbatim>{name}</Verbatim>
    </th>
    <td translate="no">{values[0]}</td>
    {values.length > 1 && <td translate="no">{values[1]}</td>}
  </tr>
);
