import { useEffect, useRef, useState } from "preact/hooks";

/** Where the style sets `--caption-lines`, a longer caption is cut, and opens over the picture. */
export function Caption({ text, hint }: { text: string; hint?: string }) {
  const whole = useRef<HTMLSpanElement>(null);
  const [isCut, setCut] = useState(false);
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const [inner, outer] = [whole.current, whole.current?.parentElement];
    if (!inner || !outer) return;
    const heights = new Map<Element, number>();
    const observer = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) heights.set(target, contentRect.height);
      setCut((heights.get(inner) ?? 0) > (heights.get(outer) ?? 0) + 2);
    });
    observer.observe(inner);
    observer.observe(outer);
    return () => observer.disconnect();
  }, []);
  return (
    <figcaption class={isCut && isOpen ? "caption open" : "caption"}>
      <span ref={whole}>
        {text}
        {hint && <span class="invitation">{text ? ` ${hint}` : hint}</span>}
      </span>
      {isCut && (
        <button type="button" class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Less" : "More"}
        </button>
      )}
    </figcaption>
  );
}
