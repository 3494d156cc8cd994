import {
  type ComponentProps,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
} from "react";
import { useMotion } from "./motion";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  value: number;
  min: number;
  max: number;
  onChange(value: number): void;
}

/** A native range input. The browser alone moves a held thumb, and a drag is reported once a frame. */
export function Slider({ value, onChange, ...props }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const isHeld = useRef(false);
  const { isDragging, beginDrag } = useMotion();
  useLayoutEffect(() => {
    isHeld.current &&= isDragging;
    if (input.current && !isHeld.current) input.current.valueAsNumber = value;
  });

  const report = useEffectEvent(onChange);
  useEffect(() => {
    const element = input.current as HTMLInputElement;
    const listening = new AbortController();
    const options = { signal: listening.signal };
    let frame = 0;
    const flush = (): void => {
      cancelAnimationFrame(frame);
      frame = 0;
      report(element.valueAsNumber);
    };
    const onInput = (): void => {
      if (isHeld.current) frame ||= requestAnimationFrame(flush);
      else flush();
    };
    element.addEventListener("input", onInput, options);
    // The last move belongs to the drag, and must be in before that ends.
    for (const type of ["pointerup", "pointercancel"])
      element.addEventListener(type, () => frame && flush(), options);
    return () => {
      listening.abort();
      cancelAnimationFrame(frame);
    };
  }, []);

  const hold = (): void => {
    beginDrag();
    isHeld.current = true;
  };
  return <input ref={input} type="range" className="slider" onPointerDown={hold} {...props} />;
}
