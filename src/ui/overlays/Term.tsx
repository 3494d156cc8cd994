import { lazy, memo, type ReactNode, Suspense, useDeferredValue, useId, useRef, useState } from "react";
import type { GLOSSARY } from "./glossary";
import { useDismiss } from "./use-dismiss";

const Explanation = lazy(() => import("./Explanation"));

/** A term of art that explains itself on hover, focus or tap. A second tap, or one elsewhere, closes it. */
export const Term = memo(function Term({
  of,
  children,
}: {
  of: keyof typeof GLOSSARY;
  children: string;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isShown = useDeferredValue(isOpen) && isOpen;
  const button = useRef<HTMLButtonElement>(null);
  const isHovered = useRef(false);
  const id = useId();
  useDismiss(isOpen, button, () => setOpen(false));
  const hover = (isOver: boolean): void => {
    isHovered.current = isOver;
    setOpen(isOver);
  };
  return (
    <>
      <button
        ref={button}
        type="button"
        className="term"
        aria-describedby={isShown ? id : undefined}
        onPointerEnter={({ pointerType, buttons }) => pointerType === "mouse" && buttons === 0 && hover(true)}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && hover(false)}
        onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && setOpen(true)}
        onBlur={() => setOpen(false)}
        onClick={() => setOpen(isHovered.current || !isOpen)}
      >
        {children}
      </button>
      <Suspense>
        {isShown && button.current && <Explanation id={id} of={of} anchor={button.current} />}
      </Suspense>
    </>
  );
});
