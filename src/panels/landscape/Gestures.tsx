import { mean } from "d3-array";
import { type PointerEvent, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { Point } from "../../training/studies/plane";
import { pointerAt, useFrame } from "../../ui/chart/frame";
import type { Pixel } from "../../ui/chart/placement";
import { useLens } from "./OnGround";
import type { Steering } from "./use-steering";

/** So many pixels of a wheel's scrolling bring the map twice as close. A pinch on a trackpad reports far fewer. */
const WHEEL = { scroll: 300, pinch: 100, most: 60 };

/** In pixels: a shorter move is a click, or the beginning of a scroll. */
const SLOP = { mouse: 3, finger: 16 };

const middleOf = (pixels: Pixel[]): Pixel => [0, 1].map((k) => mean(pixels, (each) => each[k])) as Pixel;
const spreadOf = ([a, b]: Pixel[]): number => (b ? Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 : 1);

/** A drag slides a flat map and turns a tilted one. A pinch zooms, and so does the wheel once the map is clicked. */
export function Gestures({ steering: { move, turn, reset } }: { steering: Steering }): ReactNode {
  const lens = useLens();
  const { left, top, width, height } = useFrame();
  const area = useRef<SVGRectElement>(null);
  const pointers = useRef(new Map<number, Pixel>()).current;
  const isDrag = useRef(false);
  const spotAt = (pixel: Pixel): Point => lens.pick(pixel) ?? [0.5, 0.5];

  const onWheel = useEffectEvent((event: WheelEvent) => {
    // Otherwise the page is being scrolled past the map.
    if (!event.ctrlKey && document.activeElement !== area.current) return;
    event.preventDefault();
    const box = area.current?.getBoundingClientRect() ?? { x: 0, y: 0 };
    const scrolled = Math.max(-WHEEL.most, Math.min(WHEEL.most, event.deltaY * (event.deltaMode ? 20 : 1)));
    const times = 2 ** (-scrolled / (event.ctrlKey ? WHEEL.pinch : WHEEL.scroll));
    move(times, spotAt([left + event.clientX - box.x, top + event.clientY - box.y]));
  });
  useEffect(() => {
    const listening = new AbortController();
    area.current?.addEventListener("wheel", (event) => onWheel(event), {
      passive: false,
      signal: listening.signal,
    });
    return () => listening.abort();
  }, []);

  const onPointerMove = (event: PointerEvent<SVGElement>): void => {
    if (!pointers.has(event.pointerId)) return;
    const before = [...pointers.values()];
    isDrag.current ||=
      spreadOf([before[0], pointerAt(event)]) > (event.pointerType === "touch" ? SLOP.finger : SLOP.mouse);
    if (!isDrag.current) return;
    const now = [...pointers.set(event.pointerId, pointerAt(event)).values()];
    const [from, to] = [middleOf(before), middleOf(now)];
    const by: Pixel = [to[0] - from[0], to[1] - from[1]];
    const times = spreadOf(now) / spreadOf(before);
    if (!lens.isHidden) move(times, spotAt(from), [by[0] / width, -by[1] / height]);
    else if (now.length > 1) move(times, spotAt(from));
    else turn(by);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the pointer; the keyboard has the menu
    <rect
      ref={area}
      className="map-area"
      data-screen-only
      tabIndex={-1}
      x={left}
      y={top}
      width={width}
      height={height}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        pointers.set(event.pointerId, pointerAt(event));
        isDrag.current = false;
      }}
      onPointerMove={onPointerMove}
      onLostPointerCapture={({ pointerId }) => pointers.delete(pointerId)}
      onPointerLeave={({ currentTarget }) => currentTarget.blur()}
      onDoubleClick={reset}
    />
  );
}
