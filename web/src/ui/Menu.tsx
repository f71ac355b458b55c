import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  label: ComponentChildren;
  /** Names a menu whose label is only an icon. */
  title?: string;
  onToggle?(isOpen: boolean): void;
  children: ComponentChildren;
}

/** A button with a panel below it, which closes on Escape, on a click outside, and on any of its buttons. */
export function Menu({ label, title, onToggle, children }: Props) {
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const close = (event: Event) => {
      const target = event.target as Element;
      const isDone =
        event instanceof KeyboardEvent
          ? event.key === "Escape"
          : !menu.current?.contains(target) || target.closest("button, a");
      if (isDone && menu.current) menu.current.open = false;
    };
    for (const type of ["click", "keydown"]) addEventListener(type, close);
    return () => {
      for (const type of ["click", "keydown"]) removeEventListener(type, close);
    };
  }, []);
  return (
    <details ref={menu} class="menu" onToggle={(event) => onToggle?.(event.currentTarget.open)}>
      <summary class="button quiet" aria-label={title} title={title}>
        {label}
      </summary>
      <div class="menu-panel">{children}</div>
    </details>
  );
}
