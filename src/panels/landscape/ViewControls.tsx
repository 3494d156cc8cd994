import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, type LucideIcon, ZoomIn, ZoomOut } from "lucide-react";
import type { ReactNode } from "react";
import type { Point } from "../../training/studies/plane";
import { IconButton } from "../../ui/fields/controls";
import type { Steering } from "./use-steering";

const WAYS: [string, LucideIcon, Point][] = [
  ["left", ArrowLeft, [-1, 0]],
  ["up", ArrowUp, [0, 1]],
  ["down", ArrowDown, [0, -1]],
  ["right", ArrowRight, [1, 0]],
];
/** One press: times as close, a share of the map, and pixels of a drag. */
const PRESS = { zoom: 2, move: 0.25, turn: 30 };

/** For the keyboard, all that a pointer does on the map. It zooms `about` a spot. */
export function ViewControls({
  steering,
  about,
  isTilted,
}: {
  steering: Steering;
  about(): Point;
  isTilted: boolean;
}): ReactNode {
  const { move, turn } = steering;
  const row = (verb: string, go: (way: Point) => void): ReactNode => (
    <span className="menu-row">
      <span>{verb}</span>
      {WAYS.map(([name, icon, way]) => (
        <IconButton key={name} icon={icon} label={`${verb} ${name}`} onClick={() => go(way)} />
      ))}
    </span>
  );
  return (
    <>
      {isTilted && row("Turn", ([right, up]) => turn([PRESS.turn * right, -PRESS.turn * up]))}
      {row("Move", ([right, up]) => move(1, about(), [-PRESS.move * right, -PRESS.move * up]))}
      <span className="menu-row">
        <span>Zoom</span>
        <IconButton
          icon={ZoomIn}
          label="Zoom in (or click the map and scroll)"
          onClick={() => move(PRESS.zoom, about())}
        />
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => move(1 / PRESS.zoom, about())} />
      </span>
    </>
  );
}
