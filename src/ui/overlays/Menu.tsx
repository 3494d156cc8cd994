import { Ellipsis, type LucideIcon } from "lucide-react";
import { lazy, type ReactNode, Suspense, useDeferredValue, useRef, useState } from "react";
import { IconButton } from "../fields/controls";
import { useDismiss } from "./use-dismiss";

const Floating = lazy(() => import("./Floating"));

interface Props {
  label: string;
  /** The name by which a lesson points at the menu. */
  guide?: string;
  icon?: LucideIcon;
  /** What is set inside, shown before the button. */
  text?: string;
  children: ReactNode;
}

/** Controls that are seldom needed, behind one button. It stays open while they are used, but for those marked `data-closes`. */
export function Menu({ label, guide, icon = Ellipsis, text, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  // Deferred, it opens as soon as its code is in. Through a fallback, React would wait 300 ms.
  const isShown = useDeferredValue(isOpen) && isOpen;
  const menu = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    if (menu.current?.contains(document.activeElement)) button.current?.focus({ preventScroll: true });
    setOpen(false);
  };
  useDismiss(isOpen, menu, close);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears that the focus has moved on
    <div
      className="menu"
      ref={menu}
      onBlur={({ currentTarget, relatedTarget }) => {
        if (relatedTarget && !currentTarget.contains(relatedTarget) && !relatedTarget.contains(currentTarget))
          setOpen(false);
      }}
    >
      {text && <span>{text}</span>}
      <IconButton
        ref={button}
        icon={icon}
        label={label}
        aria-expanded={isOpen}
        data-guide={guide}
        onClick={() => setOpen(!isOpen)}
      />
      <Suspense>
        {isShown && button.current && (
          <Floating
            className="menu-panel"
            anchor={button.current}
            placement="bottom-end"
            onClick={({ target }) => (target as Element).closest("[data-closes]") && close()}
          >
            {children}
          </Floating>
        )}
      </Suspense>
    </div>
  );
}
